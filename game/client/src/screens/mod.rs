//! Which screen is up, and what each button does there. Live play, `sim` and `shot` all enter here.
//!
//! Dialogs stack over the title or the room. The room is held while any is open.

mod bomb;
mod browser;
mod calibration;
mod choosing;
mod dialog;
mod feeding;
mod hud_page;
mod learning;
mod map;
mod menu;
mod music;
mod music_room;
mod outside;
mod pages;
mod plans;
mod playing;
mod quick;
mod rebinding;
mod rummage;
mod runs;
mod seating;
mod seed;
mod songs;
mod talk;
mod tester;
#[cfg(test)]
mod tests;
mod watching;

use hecatia_engine::input::{Button, EventKind};

pub use bomb::BombPrompt;
pub use browser::{Browser, Shelf as SongShelf};
pub use calibration::{Calibration, Measured, Sense};
pub use dialog::Dialog;
pub use hud_page::HudPage;
pub use learning::Learning;
pub use map::Map;
pub use menu::Menu;
pub use music::{Arrangement, PIECES, SONG};
pub use music_room::MusicRoom;
pub use outside::{Chime, Request};
pub use pages::{Item, Page};
pub use plans::{Plans, Sort};
pub use quick::Quick;
pub use rebinding::Rebinding;
pub use rummage::{Cell, Figure, InventoryScreen, Tab};
pub use runs::{GameMode, Run, Setup};
pub use seating::Seating;
pub use seed::SeedEntry;
pub use talk::Talk;
pub use tester::{Raw, Tester};
pub use watching::Watching;

use crate::controls::{Action, Cluster, Context, Device, Devices, Input, Label, Scheme, Seat, Steering};
use crate::settings::{Settings, TempoPercent};
use hecatia_sim::session::{Phase, Session};
use hecatia_sim::units::{Assists, Beats, Body, Micros, RuleOptions, SongSpeed, Ticks, Trio};

use crate::saves::SaveIndex;
use crate::songs::SongState;

const MOST_NOTICES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    Room,
    Closed,
}

/// A line that shows for a while and asks for nothing.
#[derive(Debug)]
pub struct Notice {
    pub text: String,
    pub until: Micros,
}

#[derive(Debug)]
pub struct Game {
    pub screen: Screen,
    /// The last is on top.
    pub dialogs: Vec<Dialog>,
    pub session: Session,
    /// Counts the tries, so that whoever shows them can tell a new one.
    pub attempt: u64,
    /// None unless the session is one to be saved and recorded.
    pub run: Option<Run>,
    /// The last such, once it has been left, until whoever keeps the saves takes it.
    pub parted: Option<(Run, Session)>,
    pub watching: Option<Watching>,
    pub shelf: SaveIndex,
    pub songs: SongState,
    pub plans: Plans,
    pub settings: Settings,
    /// The slider. It is the settings' unless the command line has asked for an exact tempo.
    pub tempo: TempoPercent,
    /// Whether every piece is played at the pulse's tempo rather than its own.
    pub has_exact_tempo: bool,
    pub devices: Devices,
    /// What the player last touched, whose buttons the screen names.
    pub device: Device,
    pub steering: Steering,
    /// Every button that is down, oldest first.
    pub down: Vec<Button>,
    /// Oldest first.
    pub notices: Vec<Notice>,
    /// Grows until whoever runs the game takes them.
    pub requests: Vec<Request>,
    /// Grows until whoever shows the game clears it.
    pub chimes: Vec<Chime>,
    pub hud_page: HudPage,
    pub shows_stats: bool,
    /// Whether the player is in another window.
    pub is_away: bool,
    pub is_hidden: bool,
    pub has_sound: bool,
    /// What last steered. While that is a mat, the dancer's allowances hold.
    steerer: Device,
    speed: SongSpeed,
    has_declined_correction: bool,
    /// The end of the last room whose steps were weighed for a correction.
    weighed: Option<Ticks>,
    /// The names of the scenes that this try has shown.
    pub told: Vec<&'static str>,
    /// When they came into the last place that the records have, and whether those have the run's end.
    noted: Option<(Ticks, bool)>,
    setup: Setup,
}

impl Game {
    pub fn in_room(setup: Setup, now: Micros) -> Self {
        let settings = Settings::default();
        let mut game = Self {
            screen: Screen::Room,
            dialogs: Vec::with_capacity(8),
            session: setup.begin(now, 0),
            attempt: 0,
            run: setup.origin.map(|origin| Run { origin, slot: None }),
            parted: None,
            watching: None,
            shelf: SaveIndex::default(),
            songs: SongState::default(),
            plans: Plans::new(setup.fresh_seed),
            noted: None,
            tempo: settings.tempo_percent,
            has_exact_tempo: false,
            settings,
            devices: Devices::default(),
            device: Device::default(),
            steering: Steering::default(),
            notices: Vec::new(),
            requests: Vec::with_capacity(8),
            chimes: Vec::with_capacity(16),
            hud_page: HudPage::default(),
            shows_stats: false,
            is_away: false,
            is_hidden: false,
            has_sound: true,
            steerer: Device::default(),
            speed: SongSpeed::NORMAL,
            has_declined_correction: false,
            weighed: None,
            told: Vec::new(),
            setup,
            down: Vec::with_capacity(32),
        };
        game.configure_devices();
        game
    }

    pub fn at_title(setup: Setup, now: Micros) -> Self {
        let mut game = Self { screen: Screen::Title, run: None, ..Self::in_room(setup, now) };
        game.open(Page::Title);
        game
    }

    pub fn with_settings(mut self, settings: Settings) -> Self {
        (self.tempo, self.settings) = (settings.tempo_percent, settings);
        self.configure_devices();
        self.settle();
        self
    }

    pub fn advance(&mut self, now: Micros) {
        match &mut self.watching {
            Some(watching) => watching.playback.advance(&mut self.session, now),
            None => self.session.advance(now),
        }
        self.notices.retain(|notice| notice.until > now);
        self.on_top(Dialog::advance);
        self.weigh_taps();
        if self.screen == Screen::Room && self.watching.is_none() {
            self.follow_run();
            self.tell_story();
            self.offer_boon();
        }
    }

    /// Something happened at `time` in the song.
    pub fn handle(&mut self, time: Micros, event: EventKind) {
        self.advance(time);
        let is_heard = match event {
            // Pads report whatever window is in front, and these presses are for another program.
            EventKind::Pressed(Button::Pad(..)) | EventKind::Contact { is_down: true, .. }
                if self.is_hidden =>
            {
                false
            }
            EventKind::Pressed(button) => !self.down.contains(&button),
            _ => true,
        };
        if !is_heard {
            return;
        }
        self.note(event);
        match event {
            _ if !self.dialogs.is_empty() => {
                self.on_top(|dialog, game| dialog.handle(time, event, game));
                self.hold_chord_early(event);
            }
            EventKind::Pressed(button) if self.watching.is_some() => self.press_in_replay(button),
            EventKind::Pressed(button) => self.press_in_play(button),
            _ => {}
        }
        self.settle();
    }

    /// Whoever shows the game calls this once it has seen and sounded the frame.
    pub fn clear_events(&mut self) {
        self.session.clear_events();
        self.chimes.clear();
    }

    /// Whether the room ended long enough ago for a key to start it again.
    pub fn is_over(&self) -> bool {
        self.session.outcome().is_some_and(|(_, ended)| self.session.tick >= ended + Beats::ONE.ticks())
    }

    /// The scheme of whatever last steered.
    pub fn scheme(&self) -> Scheme {
        self.scheme_of(self.steerer)
    }

    /// Whether she is the one, or among those, that the player is about to steer.
    pub fn is_chosen(&self, body: Body) -> bool {
        self.session.is_steered(body) || self.scheme().latches() && self.steering.selected[body]
    }

    /// What to press for `action`, on the device that was last touched.
    pub fn label(&self, action: Action) -> Label<'_> {
        self.devices.label_of(self.device, action).unwrap_or(Label::UNBOUND)
    }

    /// What steers or selects `body`. On a mat with no corner for her, that is the button that cycles.
    pub fn body_key(&self, body: Body) -> Label<'_> {
        let usual = Seat { device: self.device, cluster: Cluster(body as usize) };
        match self.scheme_of(self.device) {
            Scheme::Direct => {
                self.devices.label_of_seat(self.steering.seats.map_or(usual, |seats| seats[body]))
            }
            Scheme::Chord => self.label(Action::Body(body)),
            _ => self.devices.label_of(self.device, Action::Body(body)).unwrap_or(self.label(Action::Cycle)),
        }
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        let text = text.into();
        let reading_time = Micros::from_millis(2500 + 40 * text.len() as i64);
        self.notices.retain(|notice| notice.text != text);
        if self.notices.len() == MOST_NOTICES {
            // Long ones last longest, and matter most.
            let soonest = (0..MOST_NOTICES).min_by_key(|&index| self.notices[index].until);
            self.notices.remove(soonest.unwrap_or(0));
        }
        self.notices.push(Notice { until: self.after(reading_time), text });
    }

    fn refuse(&mut self, cause: impl Into<String>) {
        self.chimes.push(Chime::Refused);
        self.notify(cause);
    }

    pub fn scheme_of(&self, device: Device) -> Scheme {
        match self.steering.seats {
            Some(_) => Scheme::Direct,
            None if self.devices.is_mat(device) => Scheme::DancePad,
            None => self.settings.scheme,
        }
    }

    fn action(&self, button: Button, context: Context) -> Option<Action> {
        self.devices.bindings(Device::of(button)).action(Input::of(button)?, context)
    }

    /// The song's time once `wait` has passed by the wall clock.
    fn after(&self, wait: Micros) -> Micros {
        self.session.now + self.session.options().real(wait)
    }

    fn configure_devices(&mut self) {
        self.devices.configure(&self.settings.keyboard, &self.settings.pads);
    }

    /// Brings the session into line with the dialogs, the options and what is held.
    fn settle(&mut self) {
        match (
            self.dialogs.is_empty() && !self.watching.as_ref().is_some_and(|it| it.is_paused),
            self.session.phase,
        ) {
            (true, Phase::Paused) => self.session.resume(),
            (false, _) => self.session.pause(),
            _ => {}
        }
        let is_dancer = |body| match self.steering.seats {
            Some(seats) => self.devices.is_mat(seats[body].device),
            None => self.scheme() == Scheme::DancePad,
        };
        let dancers = Trio::from_fn(is_dancer);
        self.session.set_options(RuleOptions {
            diagonals: self.settings.diagonals,
            half_steps: self.settings.half_steps,
            is_free: self.settings.free_mode,
            follows_leader: self.scheme().latches(),
            is_assisted: dancers.0.contains(&true),
            aims_herself: if self.settings.auto_aim { Trio([true; 3]) } else { dancers },
            assists: Assists {
                mercy: 100 - self.settings.damage_percent.get() as u8,
                has_no_hunger: !self.settings.hunger,
            },
            speed: self.speed,
        });
        self.session.hold(self.steering.controls());
    }
}
