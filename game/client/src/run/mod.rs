//! The run that is being played or watched: its session, and how it was set up.

mod dash;
mod replay;
mod setup;

use hecatia_sim::content::Story;
use hecatia_sim::journey::Journey;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::session::{Session, SessionPhase};
use hecatia_sim::story::scene_due;
use hecatia_sim::units::{Beats, Micros, MusicPlaybackRate, Ticks};

use crate::parade::Parade;
use crate::race::Race;
pub use dash::DashDoor;
pub use replay::ReplayViewer;
pub use setup::{GameMode, RunSetup};

/// The end of a room is left in view for this long before a correction is offered.
const WAIT_BEFORE_CORRECTION: Ticks = Beats(3).ticks();

/// There is always a run. Behind the title it is held still, and not shown.
#[derive(Debug)]
pub struct Run {
    pub session: Session,
    pub setup: RunSetup,
    pub is_at_title: bool,
    /// Rises whenever the session is replaced or jumps, so that the views know to start afresh.
    pub attempt: u64,

    /// Set while the session is a replay that is being watched.
    pub replay: Option<ReplayViewer>,
    /// Set while a ghost is raced.
    pub race: Option<Race>,
    /// Set while a parade is danced, or its results are shown. The session waits behind it, as behind the title.
    pub parade: Option<Parade>,
    /// The names of the story's scenes that this attempt has shown.
    pub scenes_told: Vec<String>,
    /// The tempo that is being heard, as a share of the grid's.
    pub song_speed: MusicPlaybackRate,
    /// The player has turned down a correction of the lag, so no other is offered.
    pub has_declined_correction: bool,
    /// When the last room ended whose steps were checked for a lag.
    lag_checked_at: Option<Ticks>,
    has_shown_results: bool,
    door_pick: Option<dash::DoorPick>,
}

impl Run {
    pub fn new(setup: RunSetup, now: Micros) -> Self {
        Self {
            session: setup.begin(now, 0),
            setup,
            is_at_title: false,
            attempt: 0,

            replay: None,
            race: None,
            parade: None,
            scenes_told: Vec::new(),
            song_speed: MusicPlaybackRate::NORMAL,
            has_declined_correction: false,
            lag_checked_at: None,
            has_shown_results: false,
            door_pick: None,
        }
    }

    /// Replaces the session.
    pub fn enter(&mut self, session: Session) {
        let [old, new] = [self.session.grid, session.grid].map(BeatGrid::milli_bpm);
        self.song_speed = MusicPlaybackRate(self.song_speed.0 * old / new);
        self.session = session;
        self.attempt += 1;
        self.is_at_title = false;
        self.replay = None;
        self.race = None;
        self.parade = None;
        self.has_shown_results = false;
        self.door_pick = None;
        self.scenes_told.clear();
    }

    pub fn advance(&mut self, now: Micros) {
        match &mut self.replay {
            Some(viewer) => viewer.playback.advance(&mut self.session, now),
            None => self.session.advance(now),
        }
    }

    /// Pauses the session while a screen is open or a replay is paused, and otherwise lets it go on.
    pub fn hold(&mut self, has_open_screen: bool) {
        if has_open_screen || self.replay.as_ref().is_some_and(|viewer| viewer.is_paused) {
            self.session.pause();
        } else if self.session.phase == SessionPhase::Paused {
            self.session.resume();
        }
    }

    /// Returns the song's time once `wait` has passed by the wall clock.
    pub fn after(&self, wait: Micros) -> Micros {
        self.session.now + self.session.options().to_song_time(wait)
    }

    /// Returns whether the run ended long enough ago for a key to start it again.
    pub fn is_over(&self) -> bool {
        self.session.outcome().is_some_and(|(_, ended)| self.session.tick >= ended + Beats::ONE.ticks())
    }

    /// Returns whether starting again would lose anything.
    pub fn has_progress(&self) -> bool {
        self.session.outcome().is_none() && self.session.journey.as_ref().is_some_and(Journey::has_begun)
    }

    pub fn is_at_a_shop(&self) -> bool {
        self.session.journey.as_ref().is_some_and(Journey::has_shop)
    }

    pub fn shop_seed(&self) -> u64 {
        self.session.journey.as_ref().map_or(0, Journey::shop_seed)
    }

    /// Returns true once, when the run is over.
    pub fn take_results(&mut self) -> bool {
        self.is_over() && !std::mem::replace(&mut self.has_shown_results, true)
    }

    /// Returns the present time, as a session on `grid` counts it.
    pub fn now_on(&self, grid: BeatGrid) -> Micros {
        self.session.grid.convert(self.session.now, grid)
    }

    /// Returns how late the player's steps steadily were, once after each room. Early is negative.
    pub fn take_steady_lag(&mut self) -> Option<Micros> {
        let (_, ended) = self.session.sim()?.outcome.filter(|_| self.replay.is_none())?;
        if self.session.tick < ended + WAIT_BEFORE_CORRECTION
            || self.lag_checked_at.replace(ended) == Some(ended)
        {
            return None;
        }
        self.session.accuracy.take_bias().filter(|_| !self.has_declined_correction)
    }

    /// Marks every scene of `story` as told.
    pub fn skip_story(&mut self, story: &Story) {
        self.scenes_told.extend(story.scenes.iter().map(|scene| scene.name.clone()));
    }

    /// Returns the index of the scene that is due and not yet told, and marks it as told.
    pub fn take_scene(&mut self, story: &Story) -> Option<usize> {
        let name = &scene_due(&self.session, story)?.name;
        if self.scenes_told.contains(name) {
            return None;
        }
        self.scenes_told.push(name.clone());
        story.scenes.iter().position(|scene| scene.name == *name)
    }
}
