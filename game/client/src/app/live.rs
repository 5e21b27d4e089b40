//! The loop of live play, which joins the window, the band and the game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::{Duration, Instant};

use hecatia_engine::app::Window;
use hecatia_engine::draw::stage::Stage;
use hecatia_engine::gpu::FrameStats;
use hecatia_engine::input::{Button, Event, EventKind, PadId, PadKind};

use super::music_director::MusicDirector;
use super::song_loader::SongLoader;
use super::watcher::Watcher;
use super::{check, crash, warn};
use crate::Error;
use crate::controls::Device;
use crate::home;
use crate::record::{SaveManager, Trace};
use crate::screens::{Game, GameMode, Request, Screen};
use crate::settings::Store;
use crate::storage::{self, Assets, Overlay};
use crate::views::Presenter;
use crate::words::tr;
use hecatia_sim::units::{Beats, Micros};

/// The game begins this long before beat 0, during the band's lead-in.
pub const BEFORE_THE_MUSIC: Micros = Micros::from_millis(-500);
/// A motor takes about this long to be felt, and is run for as long again.
const SPIN_UP: Duration = Duration::from_millis(30);

/// After a longer wait between frames the player was not watching, so the room is held where she last saw it.
const FREEZE: Duration = Duration::from_secs(2);

pub struct Live<'a> {
    pub window: &'a mut Window,
    pub game: Game,
    pub presenter: Presenter,
    pub store: Store,
    pub keeper: Option<SaveManager>,
    pub trace: Option<Trace>,
    /// The file of a room that is played by itself.
    pub room: Option<&'a Path>,
}

impl Live<'_> {
    /// However play ends, the game is saved as it is.
    pub fn run(mut self, song_loader: SongLoader) -> Result<(), Error> {
        crash::listen();
        let Ok(played) = catch_unwind(AssertUnwindSafe(|| self.play(song_loader))) else {
            let ending = AssertUnwindSafe(|| self.keeper.take()?.abandon(&mut self.game));
            let (replay, folder) =
                (catch_unwind(ending).ok().flatten(), home::data_folder().unwrap_or_else(std::env::temp_dir));
            return Err(crash::report(
                &folder,
                replay.as_deref(),
                &self.window.renderer().adapter().to_string(),
            ));
        };
        played.and(self.close_keeper())
    }

    fn play(&mut self, song_loader: SongLoader) -> Result<(), Error> {
        // The first frame compiles shaders and finds gamepads, which the music should not have to wait for.
        self.presenter.update(&self.game)?;
        self.window.draw_stage(&Stage::default(), &[])?;
        self.draw()?;
        while let Some(event) = self.window.next_event() {
            self.handle(BEFORE_THE_MUSIC, event);
        }

        let mut director = MusicDirector::start(&mut self.game, song_loader)?;
        let (mut frame_began, mut looked, mut rumbled) = (Instant::now(), Instant::now(), Beats(-1));
        let watcher = Watcher::start();
        while self.window.is_open() && self.game.screen != Screen::Closed {
            let now = director.now(&mut self.game);
            if std::mem::replace(&mut looked, Instant::now()).elapsed() > FREEZE {
                self.game.interrupt();
            }
            while let Some(event) = self.window.next_event() {
                self.handle(director.time_at(event.at, &self.game), event);
            }
            while let Some(path) = self.window.next_dropped_file() {
                self.game.drop_file(path.clone(), path.is_dir());
            }
            self.game.advance(now);
            self.game.offer_correction();
            self.grant_requests();
            self.save_settings();
            self.keeper.iter_mut().for_each(|keeper| keeper.keep(&mut self.game));
            self.apply_picture_options();

            director.follow(&mut self.game)?;
            self.rumble(&director, &mut rumbled);
            if let Some(trace) = &mut self.trace {
                trace.record(&self.game, |beat| director.heard_at(beat, &self.game))?;
            }
            if let Some(change) = watcher.as_ref().and_then(Watcher::change) {
                let news = change
                    .and_then(|files| self.reload(files, &mut director))
                    .map_or_else(|error| error.to_string(), |()| tr("Reloaded").to_owned());
                warn(&news);
                self.game.notify(news);
                looked = Instant::now();
            }
            self.relabel_keys();
            self.presenter.update(&self.game)?;
            self.game.clear_events();
            let stats = self.draw()?;
            if let cap @ 1.. = self.game.settings.frame_cap.get() {
                std::thread::sleep(
                    (Duration::from_secs(1) / cap as u32).saturating_sub(frame_began.elapsed()),
                );
            }
            let frame_ended = Instant::now();
            self.presenter
                .record_frame(frame_ended - std::mem::replace(&mut frame_began, frame_ended), stats);
        }
        Ok(())
    }

    /// If anything in `files` is wrong, all stays as it was.
    fn reload(&mut self, files: Overlay, director: &mut MusicDirector) -> Result<(), Error> {
        let is_the_same_game = files.plays_as(storage::files());
        let former = Assets::of(files)?.take_up();
        let mut load = || {
            check::everything()?;
            let (content, room) = (storage::content()?, self.room.map(storage::read_room).transpose()?);
            let presenter = Presenter::with_content(&self.game, &content)?;
            self.window.reopen(&check::gpu_settings(), &presenter.atlas)?;
            Ok::<_, Error>((presenter, room))
        };
        let room;
        (self.presenter, room) = load().inspect_err(|_| _ = former.take_up())?;
        director.forget_scores();
        if is_the_same_game {
            return Ok(());
        }
        // The saves are read again, since each holds on to the content that it was read with.
        let closed = self.close_keeper();
        if let Some((keeper, shelf, news)) = home::data_folder().map(SaveManager::open) {
            (self.keeper, self.game.shelf) = (Some(keeper), shelf);
            news.into_iter().for_each(|news| self.game.notify(news));
        }
        self.game.reload(room.map(|room| GameMode::Room(room.into()))).and(closed)
    }

    fn close_keeper(&mut self) -> Result<(), Error> {
        self.keeper.take().map_or(Ok(()), |keeper| keeper.close(&mut self.game))
    }

    fn draw(&mut self) -> Result<FrameStats, Error> {
        Ok(match self.presenter.side_view() {
            Some((stage, overlay)) => self.window.draw_stage(stage, &[overlay])?,
            None => self.window.draw(&self.presenter.batches())?,
        })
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
                self.game.devices.relabel(key, self.window.key_label(key))
            }
            _ => {}
        }
        self.game.handle(time, event.kind);
    }

    fn relabel_keys(&mut self) {
        self.game.devices.relabel_bound(|key| self.window.key_label(key));
    }

    fn grant_requests(&mut self) {
        while let Some(Request::Layout(id)) = self.game.requests.pop() {
            self.apply_layout(id);
        }
    }

    fn apply_picture_options(&mut self) {
        self.window.set_fullscreen(self.game.settings.fullscreen);
        self.window.set_vsync(self.game.settings.vsync);
    }

    fn apply_layout(&mut self, id: PadId) {
        let Some(pad) = self.game.devices.pad(Device::Pad(id)) else { return };
        match self.game.settings.pads.get(&pad.info.model).filter(|_| pad.is_learned) {
            Some(learned) => self.window.set_pad_layout(id, pad.kind == PadKind::Mat, &learned.layout),
            None => self.window.reset_pad_layout(id),
        }
    }

    fn save_settings(&mut self) {
        if let Err(error) = self.store.save(&self.game.settings) {
            warn(&error);
            self.game.notify(error.to_string());
        }
    }

    /// Books each beat's rumble half a beat ahead, so that it does not wait for a frame.
    fn rumble(&mut self, director: &MusicDirector, rumbled: &mut Beats) {
        let session = &self.game.session;
        let beat = session.grid.nearest_beat(session.now);
        if std::mem::replace(rumbled, beat) < beat {
            let strength = if beat.0 % Beats::BAR.0 == 0 { 0.55 } else { 0.3 };
            let heard = director.heard_at(beat, &self.game);
            for pad in self.game.rumbling() {
                self.window.rumble(pad, heard.checked_sub(SPIN_UP).unwrap_or(heard), strength, SPIN_UP * 2);
            }
        }
    }
}
