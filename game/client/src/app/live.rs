//! The loop of live play, which joins the window, the music and the game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::{Duration, Instant};

use hecatia_data::Files;
use hecatia_engine::app::Window;

use hecatia_engine::gpu::FrameStats;
use hecatia_engine::input::{Button, Event, EventKind, Hand, PadKind};
use hecatia_sim::units::{Beats, Micros};

use super::room_file::{self, RoomWatcher};
use super::signals::QuitSignal;
use super::trace::Trace;
use super::watcher::ModWatcher;
use super::{check, crash};
use crate::input::Device;
use crate::music::{MusicDirector, SongLoader};
use crate::outbox::WindowRequest;
use crate::profile::{ProfileStorage, home};
use crate::{Error, Game, LayersToDraw, Presenter, views, warn};

/// The game begins this long before beat 0, during the music's lead-in.
pub const BEFORE_THE_MUSIC: Micros = Micros::from_millis(-500);
/// A rumble motor takes about this long to be felt, and is run for as long again.
const SPIN_UP: Duration = Duration::from_millis(30);
/// A longer wait between two frames pauses the game, since the player could not see it.
const LONGEST_STALL: Duration = Duration::from_secs(2);

/// The title's music starts while the window opens. Play's must wait for the picture.
pub enum Music {
    Started(Box<MusicDirector>),
    Waiting(Box<SongLoader>),
}

/// A game in a window, with the files that it is kept in.
pub struct GameLoop<'a> {
    pub window: &'a mut Window,
    pub game: Game,
    pub presenter: Presenter,
    pub files: ProfileStorage,
    pub trace: Option<Trace>,
    /// The file of a room that is played by itself.
    pub room: Option<&'a Path>,
    pub is_warm: bool,
}

impl GameLoop<'_> {
    /// Plays until the window is closed, and saves the game. A crash leaves a log and a replay instead.
    pub fn run(mut self, music: Music) -> Result<(), Error> {
        crash::listen();
        match catch_unwind(AssertUnwindSafe(|| self.play(music))) {
            Ok(played) => played.and(self.save_and_wait()),
            Err(_) => Err(self.report_crash()),
        }
    }

    fn play(&mut self, music: Music) -> Result<(), Error> {
        let quit_signal = QuitSignal::listen();
        self.game.input.hides_untold = !self.window.tells_when_hidden();
        self.warm_up()?;
        let mut director = match music {
            Music::Started(director) => *director,
            Music::Waiting(song_loader) => MusicDirector::start(&mut self.game, *song_loader)?,
        };
        let watcher = ModWatcher::start(&self.game.assets.data.files);
        let room_watcher = self.room.map(RoomWatcher::start);
        let mut frame_began = Instant::now();
        let mut last_update = Instant::now();
        let mut last_rumble = Beats(-1);
        let mut last_reload = String::new();
        while self.window.is_open() && !self.game.outbox.wants_quit && !quit_signal.has_come() {
            let now = director.now(&mut self.game);
            if last_update.elapsed() > LONGEST_STALL {
                self.game.interrupt();
            }
            last_update = Instant::now();
            self.update(now, &director);
            director.follow(&mut self.game)?;
            self.rumble(&director, &mut last_rumble);
            if let Some(trace) = &mut self.trace {
                trace.record(&self.game, |beat| director.heard_at(beat, &self.game))?;
            }
            let reloaded = match (watcher.change(), self.room) {
                (Some(files), _) => Some(
                    files
                        .map_err(Error::from)
                        .and_then(|files| self.reload(files, &mut director))
                        .map(|()| None),
                ),
                (None, Some(path)) if room_watcher.as_ref().is_some_and(RoomWatcher::was_saved) => {
                    Some(self.reload_room(path))
                }
                _ => None,
            };
            if let Some(reloaded) = reloaded {
                let message = match reloaded {
                    Ok(warning) => {
                        warning.unwrap_or_else(|| self.game.assets.words.tr("Reloaded").to_owned())
                    }
                    Err(error) => error.to_string(),
                };
                warn(&message);
                self.game.outbox.notices.retain(|notice| notice.text != last_reload);
                self.game.notify(&message);
                last_reload = message;
                last_update = Instant::now();
            }
            self.game.input.devices.relabel_bound(|key| self.window.key_label(key));
            self.presenter.update(&self.game)?;
            self.game.clear_events();
            if self.warm_shaders()? {
                last_update = Instant::now();
            }
            let stats = self.draw()?;
            self.presenter.look_ahead(&self.game);
            if let cap @ 1.. = self.game.profile.settings.frame_cap.get() {
                std::thread::sleep(
                    (Duration::from_secs(1) / cap as u32).saturating_sub(frame_began.elapsed()),
                );
            }
            let frame_ended = Instant::now();
            self.presenter.record_frame(frame_ended - frame_began, stats);
            frame_began = frame_ended;
        }
        Ok(())
    }

    /// Compiles the shaders and finds the gamepads, so that the music does not have to wait for either.
    fn warm_up(&mut self) -> Result<(), Error> {
        self.presenter.update(&self.game)?;
        self.warm_shaders()?;
        self.draw()?;
        while let Some(event) = self.window.next_event() {
            self.handle(BEFORE_THE_MUSIC, event);
        }
        Ok(())
    }

    /// Compiles the shaders of play as a run begins, so that neither the title nor a fight waits for them.
    /// Returns whether it has just done so.
    fn warm_shaders(&mut self) -> Result<bool, Error> {
        if self.is_warm || self.game.run.is_at_title {
            return Ok(false);
        }
        self.is_warm = true;
        views::warm_up::draw(self.window, &self.presenter.art)?;
        Ok(true)
    }

    /// Gives the game the window's events, brings it to `now`, and saves what has changed.
    fn update(&mut self, now: Micros, director: &MusicDirector) {
        let grid = self.game.run.session.grid;
        while let Some(event) = self.window.next_event() {
            self.handle(director.time_at(event.at, &self.game), event);
        }
        // The game may be left open past midnight.
        if self.game.run.is_at_title {
            self.game.profile.today = super::launch::today();
        }
        self.game.input.right_stick = self.window.stick(Hand::Right);
        while let Some(path) = self.window.next_dropped_file() {
            let is_a_folder = path.is_dir() || hecatia_songs::is_zipped_pack(&path);
            self.game.drop_file(path, is_a_folder);
        }
        // An event may have brought a saved run that counts at another tempo.
        self.game.advance(grid.convert(now, self.game.run.session.grid));
        self.game.offer_correction();
        self.grant_requests();
        if let Some(failure) = self.files.save(&mut self.game.profile, &self.game.assets.words) {
            warn(&failure);
            self.game.notify(failure);
        }
        self.window.set_fullscreen(self.game.profile.settings.fullscreen);
        self.window.set_vsync(self.game.profile.settings.vsync);
        self.window.set_keep_awake(self.game.is_in_play());
        self.window.set_pointer_visible(self.game.shows_pointer());
        self.window.set_text_input(self.game.screens.top_info().is_some_and(|info| info.takes_words));
    }

    /// Swaps in the assets from `files`. If anything in them is wrong, everything stays as it was.
    fn reload(&mut self, files: Files, director: &mut MusicDirector) -> Result<(), Error> {
        let has_same_rules = files.plays_as(&self.game.assets.data.files);
        let assets = self.game.assets.reload(files)?;
        check::everything(&assets)?;
        let room = self.room.map(|path| assets.data.read_room(path)).transpose()?;
        let presenter = Presenter::load(assets.data.clone(), &self.game)?;
        let mut gpu = check::gpu_settings(&assets);
        gpu.preferred = Some(self.window.renderer().adapter().id());
        self.window.reopen(&gpu, &presenter.atlas)?;
        self.presenter = presenter;
        self.is_warm = false;
        self.game.assets = assets;
        director.forget_scores();
        if has_same_rules { Ok(()) } else { self.game.reload_run(room) }
    }

    /// Begins the room at `path` anew, and returns any warning about it. If its file is wrong, play goes on as it was.
    fn reload_room(&mut self, path: &Path) -> Result<Option<String>, Error> {
        let room = self.game.assets.data.read_room(path)?;
        let warning = room_file::warning(path, &room, &self.game.assets.data);
        self.game.reload_run(Some(room)).map(|()| warning)
    }

    fn save_and_wait(&mut self) -> Result<(), Error> {
        let settings = &mut self.game.profile.settings;
        settings.window = self.window.place().or(settings.window);
        self.game.end_run();
        Ok(self.files.flush(&mut self.game.profile)?)
    }

    fn report_crash(&mut self) -> Error {
        let end_replay = AssertUnwindSafe(|| self.game.profile.saves.abandon(&self.game.run.session));
        let replay = catch_unwind(end_replay).ok().flatten();
        if let Err(error) = self.files.flush(&mut self.game.profile) {
            warn(error);
        }
        let folder = home::data_folder(&self.game.assets.data.files).unwrap_or_else(std::env::temp_dir);
        crash::report(&folder, replay.as_deref(), &self.window.renderer().adapter().to_string())
    }

    fn draw(&mut self) -> Result<FrameStats, Error> {
        self.presenter.draw(self.window, LayersToDraw::All)
    }

    fn handle(&mut self, time: Micros, event: Event) {
        match event.kind {
            EventKind::Connected(id) => {
                if let Some(info) = self.window.pad(id) {
                    self.game.plug(id, info.clone());
                    self.grant_requests();
                }
            }
            EventKind::Pressed(Button::Key(key)) => {
                self.game.input.devices.relabel(key, self.window.key_label(key))
            }
            _ => {}
        }
        self.game.handle(time, event.kind);
    }

    fn grant_requests(&mut self) {
        while let Some(WindowRequest::Layout(id)) = self.game.outbox.requests.pop() {
            let Some(pad) = self.game.input.devices.pad(Device::Pad(id)) else { continue };
            match self.game.profile.settings.pads.get(&pad.info.model).filter(|_| pad.is_learned) {
                Some(learned) => self.window.set_pad_layout(id, pad.kind == PadKind::Mat, &learned.layout),
                None => self.window.reset_pad_layout(id),
            }
        }
    }

    /// Books each beat's rumble half a beat ahead, so that it does not wait for a frame.
    fn rumble(&mut self, director: &MusicDirector, last_rumble: &mut Beats) {
        let session = &self.game.run.session;
        let beat = session.grid.nearest_beat(session.now);
        if *last_rumble < beat {
            let strength = if beat.0 % Beats::BAR.0 == 0 { 0.55 } else { 0.3 };
            let heard = director.heard_at(beat, &self.game);
            for pad in self.game.state().rumbling_pads() {
                self.window.rumble(pad, heard.checked_sub(SPIN_UP).unwrap_or(heard), strength, SPIN_UP * 2);
            }
        }
        *last_rumble = beat;
    }
}
