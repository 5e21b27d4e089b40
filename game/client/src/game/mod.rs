//! The game: it holds the owners of all state, and routes time and events to them.
//!
//! Live play, bots, `sim` and `shot` all enter through [`Game::handle`] and [`Game::advance`].

mod mats;
mod mouse;
mod runs;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use hecatia_data::WorldSource;
use hecatia_engine::input::{Button, EventKind, PadId, PadInfo};
use hecatia_engine::music::Tempo;
use hecatia_save::RunInfo;
use hecatia_sim::units::{Micros, MusicPlaybackRate};
use hecatia_sim::world::Room;
use hecatia_songs::Library;

use crate::input::{Device, Input, Pad, StepMode};
use crate::outbox::{Outbox, WindowRequest};
use crate::parade::follow_song_in_hallway;
use crate::profile::Profile;
use crate::profile::settings::Settings;
use crate::run::{Run, RunSetup};
use crate::screens::lag_correction::LagCorrectionOffer;
use crate::screens::options::controls::mat_setup::MatSetupScreen;
use crate::screens::play::pause::PauseMenu;
use crate::screens::sound_lost::SoundLostMenu;
use crate::screens::title::TitleMenu;
use crate::screens::title::extras::replay_menu::ReplayMenu;
use crate::screens::title::parade::ParadeScreen;
use crate::screens::title::songs::SongBrowser;
use crate::screens::{Context, Menu, Next, RunCommand, Screen, ScreenStack, beat, play, replay_controls};
use crate::words::phrase;
use crate::{Assets, Error, GameState};

pub struct Game {
    pub assets: Arc<Assets>,
    pub run: Run,
    pub screens: ScreenStack,
    pub input: Input,
    pub profile: Profile,
    pub outbox: Outbox,
}

impl Game {
    /// Begins in play, with the default settings and nothing saved.
    pub fn new(assets: Arc<Assets>, setup: RunSetup, now: Micros) -> Self {
        let mut profile = Profile { today: setup.seed, ..Profile::default() };
        profile.next_world.seed = setup.seed;
        let mut game = Self {
            assets,
            run: Run::new(setup, now),
            screens: ScreenStack::default(),
            input: Input::default(),
            profile,
            outbox: Outbox::default(),
        };
        game.context().configure_devices();
        game
    }

    /// Begins at the title screen.
    pub fn at_title(assets: Arc<Assets>, setup: RunSetup, now: Micros) -> Self {
        let mut game = Self::new(assets, setup, now);
        game.run.is_at_title = true;
        game.open(TitleMenu::menu());
        game
    }

    pub fn with_settings(mut self, settings: Settings) -> Self {
        self.profile.settings = settings;
        self.apply_settings();
        self
    }

    /// Gives the devices and the session the profile's settings, after they have been replaced.
    pub fn apply_settings(&mut self) {
        self.context().configure_devices();
        self.sync_session();
    }

    /// Borrows the game for reading.
    pub fn state(&self) -> GameState<'_> {
        let Self { assets, run, screens, input, profile, outbox } = self;
        GameState { assets, run, input, profile, outbox, open_screens: screens.len() }
    }

    /// Borrows the game as a screen sees it.
    pub fn context(&mut self) -> Context<'_> {
        self.split().1
    }

    /// Brings the game to `now` in the song.
    pub fn advance(&mut self, now: Micros) {
        self.run.advance(now);
        self.outbox.notices.retain(|notice| notice.until > now);
        self.follow_steps(now);
        self.follow_mouse(now);
        let (screens, mut cx) = self.split();
        if let Some(top) = screens.top_mut() {
            let next = top.update(&mut cx);
            self.apply(next);
        }
        beat::finish_tapping(&mut self.context());
        if !self.run.is_at_title && !self.outbox.wants_quit && self.run.replay.is_none() {
            crate::race::follow(self);
            runs::follow_progress(self);
            follow_song_in_hallway(self);
        }
    }

    /// Handles an event that happened at `time` in the song.
    pub fn handle(&mut self, time: Micros, event: EventKind) {
        self.advance(time);
        if matches!(event, EventKind::Typed(_) | EventKind::Repeated(_)) && self.input.is_key_spent {
            return;
        }
        let changes = self.screens.changes();
        self.read_mouse(time, event);
        self.read_steps(time, event);
        match event {
            EventKind::Pressed(Button::Key(key)) => {
                self.input.is_key_spent = self.screens.changes() != changes || self.input.is_a_control(key)
            }
            EventKind::Released(Button::Key(_)) => self.input.is_key_spent = false,
            _ => {}
        }
    }

    /// Gives an event to the top screen, or to play.
    fn dispatch(&mut self, time: Micros, event: EventKind) {
        self.input.track(event);
        match event {
            EventKind::Contact { pad, is_down: true, .. } => self.offer_mat_setup(pad),
            EventKind::FocusLost | EventKind::Hidden => self.interrupt(),
            EventKind::Disconnected(id) => self.unplug(Device::Pad(id)),
            _ => {}
        }
        let (screens, mut cx) = self.split();
        match (screens.top_mut(), event) {
            (Some(top), _) => {
                let next = top.handle(time, event, &mut cx);
                self.apply(next);
                play::hold_body_key(event, &mut self.context());
                self.sync_session();
            }
            (None, EventKind::Pressed(button)) => {
                let press = if cx.run.replay.is_some() { replay_controls::press } else { play::press };
                let next = press(button, &mut cx);
                self.apply(next);
            }
            (None, _) => self.sync_session(),
        }
    }

    /// Has the present session saved in a free slot, recorded and scored from now on. It must be of a world from `source`.
    pub fn record_run(&mut self, source: WorldSource) {
        let info = RunInfo {
            source,
            mods: self.assets.data.files.mod_names(),
            songs: self.profile.songs.chosen.clone(),
        };
        runs::record(self, info, self.profile.saves.free_slot());
    }

    /// Saves the run as it is, and ends its replay.
    pub fn end_run(&mut self) {
        crate::progress::leave(self);
        self.profile.saves.set_songs(self.profile.songs.chosen_in_turn());
        self.profile.saves.end(&self.run.session);
    }

    /// Records this frame's events and forgets them. Call it once they have been drawn and sounded.
    pub fn clear_events(&mut self) {
        self.profile.saves.set_songs(self.profile.songs.chosen_in_turn());
        self.profile.saves.follow(&self.run.session);
        // What the progress sounds is heard on the next frame.
        self.outbox.chimes.clear();
        crate::progress::follow(self);
        self.run.session.clear_events();
        if let Some(parade) = &mut self.run.parade {
            parade.clear_events();
        }
    }

    pub fn open(&mut self, screen: impl Screen) {
        self.apply(Next::open(screen));
    }

    /// Begins, resumes or leaves a run.
    pub fn execute(&mut self, command: RunCommand) {
        runs::execute(self, command);
    }

    /// Takes up changed rules from the assets. `room` is the room that is played by itself, if any, read again.
    pub fn reload_run(&mut self, room: Option<Room>) -> Result<(), Error> {
        runs::reload(self, room)
    }

    pub fn notify(&mut self, text: impl Display) {
        self.outbox.notify(text, &self.run);
    }

    /// Returns whether a game is being played or watched. A run's own screens count, but not a pause or its results.
    pub fn is_in_play(&self) -> bool {
        let is_running = match (self.screens.top_info(), &self.run.replay) {
            (Some(info), _) if matches!(info.steps, StepMode::Notes | StepMode::HeldNote) => true,
            _ if self.run.is_at_title || self.screens.is_paused() => false,
            (_, Some(viewer)) => !viewer.is_paused && !viewer.playback.is_over(),
            (_, None) => !self.run.is_over(),
        };
        is_running && !self.input.is_hidden
    }

    /// Stops play until the player says to go on.
    pub fn interrupt(&mut self) {
        if let Some(viewer) = &mut self.run.replay {
            viewer.is_paused = true;
        } else if let Some(parade) = self.screens.find_mut::<ParadeScreen>() {
            parade.interrupt();
        } else if !self.run.is_at_title {
            self.screens.ensure_pause(Menu::new(PauseMenu));
        }
    }

    /// Notes the tempo that is being heard.
    pub fn hear(&mut self, tempo: Tempo) {
        let speed =
            MusicPlaybackRate((tempo.bpm() * 1e6 / self.run.session.grid.milli_bpm() as f64).round() as i64);
        if self.run.song_speed != speed {
            self.run.song_speed = speed;
            self.sync_session();
        }
    }

    /// After a room, offers to make up for steps that were steadily early or late.
    pub fn offer_correction(&mut self) {
        if self.screens.is_empty()
            && let Some(lag) = self.run.take_steady_lag()
        {
            // It counts as declined until the player accepts it.
            self.run.has_declined_correction = true;
            let millis = (lag.0 as f64 / 1000.0).round() as i64;
            self.open(Menu::unexpected(LagCorrectionOffer { millis }, &self.run));
        }
    }

    pub fn plug(&mut self, id: PadId, info: PadInfo) {
        self.input.plug(id, info);
        let mut cx = self.context();
        cx.configure_devices();
        cx.outbox.requests.push(WindowRequest::Layout(id));
        if !cx.input.is_unknown(id) {
            let words = cx.words();
            let name = cx.input.devices.name(Device::Pad(id), words).to_owned();
            cx.notify(phrase!(words, "{id} is connected", id = name));
            if cx.run.is_at_title && cx.input.devices.pad(Device::Pad(id)).is_some_and(Pad::may_be_a_mat) {
                cx.notify(words.tr("If it is a dance mat, stand on one arrow for three seconds"));
            }
        } else if cx.run.is_at_title || cx.run.session.now.0 > 0 {
            // An unknown pad that was there when play began is not asked about until it is touched.
            self.offer_mat_setup(id);
        }
    }

    /// Holds play until the sound is back, or the player goes on without it.
    pub fn lose_sound(&mut self) {
        self.input.has_sound = false;
        if let Some(parade) = self.screens.find_mut::<ParadeScreen>() {
            parade.interrupt();
        }
        self.screens.retain(|screen| !screen.info().closes_without_sound);
        if self.screens.is_empty() {
            self.open(Menu::new(SoundLostMenu));
        } else {
            self.outbox.notify(self.assets.words.tr("The sound device has gone"), &self.run);
        }
    }

    pub fn find_sound(&mut self, device: &str) {
        self.input.has_sound = true;
        self.screens.retain(|screen| !screen.is::<Menu<SoundLostMenu>>());
        self.outbox.notify(phrase!(&self.assets.words, "Sound is playing on {device}", device), &self.run);
        self.sync_session();
    }

    /// Takes a dropped folder as a song folder. A dropped song is played at once, in a new expedition if need be.
    /// A dropped replay is offered, to watch or to race.
    pub fn drop_file(&mut self, path: PathBuf, is_a_folder: bool) {
        if is_a_folder {
            let words = &self.assets.words;
            self.outbox.notify(
                phrase!(words, "{path} is now one of your song folders", path = path.display()),
                &self.run,
            );
            self.profile.songs.add_folder(path);
            if self.run.is_at_title && self.screens.find::<SongBrowser>().is_none() {
                let browser = SongBrowser::new(&mut self.profile, &self.assets);
                self.open(browser);
            }
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("replay")) {
            self.interrupt();
            let next = ReplayMenu::open(&path, &mut self.context());
            self.apply(next);
        } else if self.run.is_at_title {
            runs::set_out(self, self.profile.next_world, vec![path]);
        } else {
            self.profile.songs.choose(vec![path]);
        }
    }

    /// Takes up the result of scanning the song folders.
    pub fn use_library(&mut self, library: Library) {
        let library = Arc::new(library);
        self.profile.songs.library = Some(library.clone());
        if let Some(browser) = self.screens.find_mut::<SongBrowser>() {
            browser.use_library(library, &self.profile);
        }
    }

    fn unplug(&mut self, device: Device) {
        let words = &self.assets.words;
        let name = self.input.devices.name(device, words);
        self.outbox.notify(phrase!(words, "{device} is unplugged", device = name), &self.run);
        // A pad that lay unused and switched itself off is no reason to stop.
        if self.input.unplug(device) {
            self.interrupt();
        }
        self.screens.unplug(device);
    }

    fn offer_mat_setup(&mut self, id: PadId) {
        if !self.screens.top_info().is_some_and(|info| info.takes_every_button)
            && MatSetupScreen::is_needed(id, &self.state())
        {
            self.open(MatSetupScreen::of(Device::Pad(id), &self.state()));
        }
    }

    fn split(&mut self) -> (&mut ScreenStack, Context<'_>) {
        let Self { assets, run, screens, input, profile, outbox } = self;
        let open_screens = screens.len();
        (screens, Context { assets, run, input, profile, outbox, open_screens })
    }

    /// Does what a screen has asked for.
    pub fn apply(&mut self, next: Next) {
        if let Some(command) = self.screens.apply(next) {
            self.execute(command);
        }
        self.notice_new_screens();
        self.run.parade.take_if(|_| self.screens.find::<ParadeScreen>().is_none());
        self.sync_session();
    }

    /// Brings the session into line with the screens, the settings and the buttons that are held.
    fn sync_session(&mut self) {
        self.run.hold(!self.screens.is_empty());
        self.input.devices.step_mode = self.step_mode();
        let options = self.state().rule_options();
        self.run.session.set_options(options);
        self.run.session.hold(self.input.steering.controls());
    }
}
