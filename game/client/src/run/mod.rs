//! The run that is being played or watched: its session, how it was set up, and where it is saved.

mod replay;
mod setup;
mod story;

use hecatia_data::WorldSource;
use hecatia_sim::content::Story;
use hecatia_sim::journey::Journey;
use hecatia_sim::session::{Phase, Session};
use hecatia_sim::units::{Beats, Micros, SongSpeed, Ticks};

pub use replay::ReplayViewer;
pub use setup::{GameMode, Setup};
pub use story::scene_due;

/// The end of a room is left in view for this long before a correction is offered.
const WAIT_BEFORE_CORRECTION: Ticks = Beats(3).ticks();
/// The bodies have this long to come to rest at a camp before a boon is offered.
const WAIT_BEFORE_BOON: Ticks = Beats(3).ticks();

/// What a run is saved and recorded as.
#[derive(Clone, Copy, Debug)]
pub struct SaveTarget {
    pub source: WorldSource,
    /// A run with no slot is only recorded.
    pub slot: Option<usize>,
}

/// There is always a run. Behind the title it is held still, and not shown.
#[derive(Debug)]
pub struct Run {
    pub session: Session,
    pub setup: Setup,
    pub is_at_title: bool,
    /// Rises whenever the session is replaced or jumps, so that the views know to start afresh.
    pub attempt: u64,
    /// Practice, a lone room and a replay have none.
    pub save_target: Option<SaveTarget>,
    /// The run that was just left. It waits here until it has been saved.
    pub previous: Option<(SaveTarget, Session)>,
    /// Set while the session is a replay that is being watched.
    pub replay: Option<ReplayViewer>,
    /// The names of the story's scenes that this attempt has shown.
    pub scenes_told: Vec<String>,
    /// The tempo that is being heard, as a share of the grid's.
    pub song_speed: SongSpeed,
    /// The player has turned down a correction of the lag, so no other is offered.
    pub has_declined_correction: bool,
    /// When the last room ended whose steps were checked for a lag.
    lag_checked_at: Option<Ticks>,
    /// The arrival that the records last noted, and whether the run was over then.
    recorded: Option<(Ticks, bool)>,
}

impl Run {
    pub fn new(setup: Setup, now: Micros) -> Self {
        Self {
            session: setup.begin(now, 0),
            setup,
            is_at_title: false,
            attempt: 0,
            save_target: None,
            previous: None,
            replay: None,
            scenes_told: Vec::new(),
            song_speed: SongSpeed::NORMAL,
            has_declined_correction: false,
            lag_checked_at: None,
            recorded: None,
        }
    }

    /// Replaces the session, and keeps the old one for saving if it has a target.
    pub fn enter(&mut self, session: Session, save_target: Option<SaveTarget>) {
        let old_session = std::mem::replace(&mut self.session, session);
        let old_target = std::mem::replace(&mut self.save_target, save_target);
        if self.previous.is_none() {
            self.previous = old_target.map(|target| (target, old_session));
        }
        self.attempt += 1;
        self.is_at_title = false;
        self.replay = None;
        self.recorded = None;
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
        } else if self.session.phase == Phase::Paused {
            self.session.resume();
        }
    }

    /// Returns the song's time once `wait` has passed by the wall clock.
    pub fn after(&self, wait: Micros) -> Micros {
        self.session.now + self.session.options().real(wait)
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

    pub fn is_boon_due(&self) -> bool {
        self.session.journey.as_ref().is_some_and(|journey| {
            self.session.tick >= journey.arrival.at + WAIT_BEFORE_BOON
                && journey.has_shop()
                && self.session.party().boons_offered(journey.world.seed).next().is_some()
        })
    }

    /// Returns the world's source once at each arrival and once at the end, when the records need updating.
    pub fn take_record_update(&mut self) -> Option<WorldSource> {
        let source = self.save_target?.source;
        let progress = (self.session.journey.as_ref()?.arrival.at, self.is_over());
        (self.recorded.replace(progress) != Some(progress)).then_some(source)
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
        let index = scene_due(&self.session, story)?;
        let name = &story.scenes[index].name;
        if self.scenes_told.contains(name) {
            return None;
        }
        self.scenes_told.push(name.clone());
        Some(index)
    }
}
