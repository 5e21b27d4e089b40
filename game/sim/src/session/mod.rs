//! A session plays a room or a world, and keeps the present place in step with the song.
//!
//! The song never stops. A pause holds the room, which then falls behind the song by whole bars, so
//! that it picks up at the same place in the bar.

mod controls;
mod groove;
mod journal;
mod place;
mod playback;

use std::sync::Arc;

pub use journal::{Checkpoint, Journal, JournalEntry, MenuCommand, SessionInput};
pub use place::{ActivePlace, ActiveRoom};
pub use playback::{Playback, Recording};

use crate::content::Content;
use crate::hallway::March;
use crate::journey::{Journey, TravelKind};
use crate::party::Party;
use crate::rhythm::{BeatGrid, BeatReader, Control, TimingAccuracy};
use crate::room::{Outcome, RoomSim};
use crate::units::{Beats, Micros, RuleOptions, Ticks};
use crate::world::Room;

/// The room kept for held controls, which is more than there are.
const MOST_HELD: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionPhase {
    Running,
    Paused,
    /// The room moves again at this tick of the song.
    CountingIn(Ticks),
}

#[derive(Debug)]
pub struct Session {
    pub content: Arc<Content>,
    pub place: ActivePlace,
    /// The journey, or `None` in a room that is played by itself.
    pub journey: Option<Journey>,
    /// The journal, or `None` where there is no journey.
    pub journal: Option<Journal>,
    pub grid: BeatGrid,
    pub phase: SessionPhase,
    /// The song's time.
    pub now: Micros,
    /// The place's own time, which stands still in a pause. `tick` is the last tick that it has played.
    pub room_time: Micros,
    pub tick: Ticks,
    /// How far the room's beats are behind the song's.
    pub lag: Beats,
    /// How long it has taken so far, by the wall clock and without pauses.
    pub played: Micros,
    pub accuracy: TimingAccuracy,
    options: RuleOptions,
    stroked_at: Option<Micros>,
    beat_reader: BeatReader,
    /// What the player is really holding, oldest first.
    held: Vec<Control>,
    /// The controls that the place was last given as held.
    applied: Vec<Control>,
    /// The last checksum.
    checked: Option<JournalEntry>,
    /// Whether a recording plays the session, rather than a player.
    is_replayed: bool,
}

impl Session {
    pub fn in_room(content: Arc<Content>, room: Room, seed: u64, grid: BeatGrid, now: Micros) -> Self {
        let sim = RoomSim::new(Party::new(&content, seed), room, seed, grid.tick_at(now));
        Self::new(content, ActivePlace::room(sim, grid), None, grid, now)
    }

    /// Starts at `journey`'s present place, where it must have arrived in the tick that `now` is in.
    pub fn on_journey(content: Arc<Content>, journey: Journey, grid: BeatGrid, now: Micros) -> Self {
        Self::with_party(
            Party::setting_out(&content, journey.seed, journey.world.variant),
            journey,
            grid,
            now,
        )
    }

    pub fn with_party(party: Party, journey: Journey, grid: BeatGrid, now: Micros) -> Self {
        Self::restore(Checkpoint {
            journey,
            party,
            grid,
            time: now,
            played: Micros(0),
            options: RuleOptions::default(),
            held: Vec::new(),
        })
    }

    /// Starts from a checkpoint. The song's time is the room's until it [rejoins](Self::rejoin) a song.
    pub fn restore(checkpoint: Checkpoint) -> Self {
        let Checkpoint { journey, party, grid, time, played, options, held } = checkpoint.clone();
        let content = party.content.clone();
        let place = ActivePlace::place_of(&journey, party, grid);
        let mut session = Self {
            played,
            options,
            journal: Some(Journal::new(checkpoint)),
            ..Self::new(content, place, Some(journey), grid, time)
        };
        session.applied.extend(held);
        session.settle_in();
        session
    }

    fn new(
        content: Arc<Content>,
        place: ActivePlace,
        journey: Option<Journey>,
        grid: BeatGrid,
        now: Micros,
    ) -> Self {
        Self {
            content,
            place,
            journey,
            tick: grid.tick_at(now),
            grid,
            phase: SessionPhase::Running,
            now,
            room_time: now,
            lag: Beats(0),
            played: Micros(0),
            accuracy: TimingAccuracy::default(),
            options: RuleOptions::default(),
            stroked_at: None,
            beat_reader: BeatReader::new(grid),
            held: Vec::with_capacity(MOST_HELD),
            applied: Vec::with_capacity(MOST_HELD),
            journal: None,
            checked: None,
            is_replayed: false,
        }
    }

    /// Returns the top-down room, while they are in one.
    pub fn sim(&self) -> Option<&RoomSim> {
        if let ActivePlace::Room(active) = &self.place { Some(&active.sim) } else { None }
    }

    pub fn party(&self) -> &Party {
        self.place.party()
    }

    /// Returns the side view, while they are in one.
    pub fn march(&self) -> Option<&March> {
        if let ActivePlace::SideView(march) = &self.place { Some(march) } else { None }
    }

    /// Returns how the room or the journey ended, and when.
    pub fn outcome(&self) -> Option<(Outcome, Ticks)> {
        self.journey.as_ref().map_or_else(|| self.sim()?.outcome, |journey| journey.outcome)
    }

    /// Clears the frame's events. The client calls this once it has shown them.
    pub fn clear_events(&mut self) {
        match &mut self.place {
            ActivePlace::Room(active) => active.sim.events.clear(),
            ActivePlace::SideView(march) => march.events.clear(),
        }
        self.place.party_mut().events.clear();
        self.place.party_mut().groove_events.clear();
        if let Some(journal) = &mut self.journal {
            journal.fresh.clear();
        }
    }

    /// Whether the player should now be asked to choose a boon.
    pub fn is_boon_due(&self) -> bool {
        self.journey.as_ref().is_some_and(|journey| {
            self.tick >= journey.arrival.at + self.content.rules.boons.delay.ticks()
                && journey.has_shop()
                && self.party().boons_offered(journey.world.seed).next().is_some()
        })
    }

    /// Whether the player should now be asked to pick a charm. That waits a moment after the win, unless they are leaving.
    pub fn is_charm_due(&self) -> bool {
        let Some((journey, sim)) = self.journey.as_ref().zip(self.sim()) else { return false };
        let Some((Outcome::Won, won_at)) = sim.outcome else { return false };
        (self.tick >= won_at + self.content.rules.charms.delay || journey.departure.is_some())
            && journey.outcome.is_none()
            && sim.party.charms.due > 0
            && sim.party.charms_offered(journey.world.seed).next().is_some()
    }

    /// Whether a boss with cards is still falling. No screen opens over her, unless the party is leaving.
    pub fn is_boss_falling(&self) -> bool {
        let is_leaving = self.journey.as_ref().is_some_and(|journey| journey.departure.is_some());
        let fight = self.sim().and_then(|sim| sim.cards.as_ref()).filter(|_| !is_leaving);
        fight.is_some_and(|fight| fight.is_falling(&self.content, self.tick))
    }

    pub fn is_encounter_due(&self) -> bool {
        self.journey.as_ref().zip(self.sim()).is_some_and(|(journey, sim)| journey.is_encounter_due(sim))
    }

    pub fn options(&self) -> RuleOptions {
        self.options
    }

    pub fn set_options(&mut self, options: RuleOptions) {
        if options != self.options && !self.is_replayed {
            self.apply(SessionInput::Style(options));
        }
    }

    /// Plays everything up to `now`, in order of time, however long ago the last call was.
    pub fn advance(&mut self, now: Micros) {
        if let Some(until) = self.keep_time(now) {
            self.run_until(until);
        }
    }

    /// Moves the song's time to `now`. Returns the time that the room should reach, or `None` while it is held.
    fn keep_time(&mut self, now: Micros) -> Option<Micros> {
        self.now = now.max(self.now);
        let until = self.now - self.grid.time_of(self.lag.ticks());
        if matches!(self.phase, SessionPhase::CountingIn(_)) && until >= self.room_time {
            self.phase = SessionPhase::Running;
            // A dancer who has been standing on an arrow has not just stepped on it.
            while let Some(&control) = self.held.iter().find(|it| it.is_once() && !self.applied.contains(it))
            {
                self.apply(SessionInput::Resting(control));
            }
            self.apply_changes();
        }
        (self.phase == SessionPhase::Running).then_some(until)
    }

    fn run_until(&mut self, until: Micros) {
        while self.tick < self.grid.tick_at(until) {
            self.read_until(self.grid.time_of(self.tick + Ticks(1)));
            self.play_tick();
        }
        self.read_until(until);
    }

    pub fn pause(&mut self) {
        self.phase = SessionPhase::Paused;
    }

    /// Whether the party stands still in a side view that has no hazards.
    pub fn is_at_ease(&self) -> bool {
        self.march().is_some_and(|march| march.is_safe() && !march.is_marching) && self.outcome().is_none()
    }

    pub fn resume(&mut self) {
        // No count-in is shown there, so the place catches up with the bar and takes the very next press.
        if self.is_at_ease() {
            let behind = self.grid.tick_at(self.now) - self.tick;
            self.lag = Beats(behind.0.div_euclid(Beats::BAR.ticks().0) * Beats::BAR.0);
            self.phase = SessionPhase::CountingIn(self.tick + self.lag.ticks());
            return;
        }
        // Nothing has to be timed in a won room, so play goes on at the first chance.
        let is_won = self.sim().is_some_and(RoomSim::are_doors_open) && self.journey.is_some();
        let count_in = if is_won { Beats(0) } else { self.content.rules.travel.count_in };
        let soonest = self.grid.tick_at(self.now) + count_in.ticks();
        while self.tick + self.lag.ticks() < soonest {
            self.lag = self.lag + Beats::BAR;
        }
        self.phase = SessionPhase::CountingIn(self.tick + self.lag.ticks());
    }

    /// Joins a song that is at `now`, and counts in to the next place in the bar that matches the room's.
    pub fn rejoin(&mut self, now: Micros) {
        let behind = (self.grid.tick_at(now) - self.tick).0;
        let bar = Beats::BAR.ticks().0;
        self.now = now;
        self.lag = Beats((behind + bar - 1).div_euclid(bar) * Beats::BAR.0);
        self.phase = SessionPhase::CountingIn(self.tick + self.lag.ticks());
    }

    fn play_tick(&mut self) {
        if self.outcome().is_none() {
            self.played = self.played + self.options.to_wall_time(self.grid.time_of(Ticks(1)));
        }
        self.tick = self.tick + Ticks(1);
        self.place.tick(self.options);
        self.tick_groove();
        self.check();
        self.follow_journey();
    }

    fn follow_journey(&mut self) {
        let Some(journey) = &mut self.journey else { return };
        match &mut self.place {
            ActivePlace::SideView(march) => journey.watch_march(march, self.tick),
            ActivePlace::Room(active) => {
                journey.award_charms(&mut active.sim);
                journey.use_amenity(&mut active.sim);
                journey.watch_room(&active.sim);
                active.leaving_by = active.sim.door_reached();
            }
        }
        journey.apply_scouting(self.place.party_mut());
        if let Some(transition) = journey.departure.filter(|transition| transition.at <= self.tick) {
            let march = if let ActivePlace::SideView(march) = &self.place { Some(&**march) } else { None };
            let mut party = self.place.party().clone();
            match &self.journal {
                Some(Journal { checkpoint, .. }) if transition.way == TravelKind::Again => {
                    journey.try_again(&checkpoint.journey, transition.at);
                    party = checkpoint.party.clone();
                    party.refresh();
                }
                _ => journey.travel(transition, march, &mut party),
            }
            party.groove.leave_place();
            party.least_hp = 0;
            self.beat_reader = BeatReader::new(self.grid);
            let grid = self.grid;
            let time = self.room_time;
            let played = self.played;
            let options = self.options;
            let checkpoint = Checkpoint {
                journey: journey.clone(),
                party: party.clone(),
                held: self.applied.clone(),
                grid,
                time,
                played,
                options,
            };
            if let Some(journal) = &mut self.journal {
                journal.begin_again(checkpoint.clone());
            }
            self.place = ActivePlace::place_of(journey, party, grid);
            self.settle_in();
        }
    }

    fn settle_in(&mut self) {
        self.place.set_options(self.options);
        for &control in &self.applied {
            self.place.carry_over(self.room_time, control);
        }
    }

    fn read_until(&mut self, room_time: Micros) {
        self.room_time = room_time;
        self.place.read_until(room_time);
    }
}
