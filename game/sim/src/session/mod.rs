//! One try at a room or a world: keeps the place that is being played in step with the song.
//!
//! The song never stops. A pause holds the room, which then falls behind the song by whole bars, so
//! that it picks up at the same place in the bar.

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
use crate::rhythm::{Accuracy, BeatGrid, CHORD_WINDOW, Control, StepTiming};
use crate::room::{Outcome, RoomSim};
use crate::units::{Beats, Body, Micros, RuleOptions, Ticks};
use crate::world::Room;

/// The least time between leaving a pause and the room's moving again.
const COUNT_IN: Ticks = Beats(2).ticks();
/// A stroke that begins this near a beat keeps the groove.
const ON_THE_BEAT: Micros = Micros::from_millis(90);
/// More than there are controls.
const MOST_HELD: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Running,
    Paused,
    /// The room moves again at this tick of the song.
    CountingIn(Ticks),
}

#[derive(Debug)]
pub struct Session {
    pub content: Arc<Content>,
    pub place: ActivePlace,
    /// None in a room that is played by itself.
    pub journey: Option<Journey>,
    /// None where there is no journey.
    pub journal: Option<Journal>,
    pub grid: BeatGrid,
    pub phase: Phase,
    /// The song's time.
    pub now: Micros,
    /// The site's time, which stands still in a pause, and the last tick that it has played.
    pub room_time: Micros,
    pub tick: Ticks,
    /// How far the room's beats are behind the song's.
    pub lag: Beats,
    /// How long it has taken so far, by the wall clock and without pauses.
    pub played: Micros,
    pub accuracy: Accuracy,
    options: RuleOptions,
    stroked_at: Option<Micros>,
    /// What the player is really holding, oldest first.
    held: Vec<Control>,
    /// What was held when the room last ran.
    told: Vec<Control>,
    /// The last checksum.
    checked: Option<JournalEntry>,
    /// Whether a recording plays it, and no player.
    is_replayed: bool,
}

impl Session {
    pub fn in_room(content: Arc<Content>, room: Room, seed: u64, grid: BeatGrid, now: Micros) -> Self {
        let sim = RoomSim::new(Party::new(&content, seed), room, seed, grid.tick_at(now));
        Self::new(content, ActivePlace::room(sim, grid), None, grid, now)
    }

    /// At `journey`'s present place, where it must have arrived in the tick that `now` is in.
    pub fn on_journey(content: Arc<Content>, journey: Journey, grid: BeatGrid, now: Micros) -> Self {
        Self::with_party(Party::new(&content, journey.seed), journey, grid, now)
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

    /// The song's time is the room's, until it [rejoins](Self::rejoin) a song.
    pub fn restore(checkpoint: Checkpoint) -> Self {
        let Checkpoint { journey, party, grid, time, played, options, held } = checkpoint.clone();
        let (content, place) = (party.content.clone(), ActivePlace::place_of(&journey, party, grid));
        let mut session = Self {
            played,
            options,
            journal: Some(Journal::new(checkpoint)),
            ..Self::new(content, place, Some(journey), grid, time)
        };
        session.told.extend(held);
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
            phase: Phase::Running,
            now,
            room_time: now,
            lag: Beats(0),
            played: Micros(0),
            accuracy: Accuracy::default(),
            options: RuleOptions::default(),
            stroked_at: None,
            held: Vec::with_capacity(MOST_HELD),
            told: Vec::with_capacity(MOST_HELD),
            journal: None,
            checked: None,
            is_replayed: false,
        }
    }

    /// The top-down room, while they are in one.
    pub fn sim(&self) -> Option<&RoomSim> {
        if let ActivePlace::Room(active) = &self.place { Some(&active.sim) } else { None }
    }

    pub fn party(&self) -> &Party {
        self.place.party()
    }

    /// The side view, while they are in one.
    pub fn march(&self) -> Option<&March> {
        if let ActivePlace::SideView(march) = &self.place { Some(march) } else { None }
    }

    /// How the whole try ended, and when.
    pub fn outcome(&self) -> Option<(Outcome, Ticks)> {
        self.journey.as_ref().map_or_else(|| self.sim()?.outcome, |journey| journey.outcome)
    }

    /// Whoever shows the game calls this once it has seen the frame's happenings, events and news.
    pub fn clear_events(&mut self) {
        match &mut self.place {
            ActivePlace::Room(active) => active.sim.events.clear(),
            ActivePlace::SideView(march) => march.events.clear(),
        }
        self.place.party_mut().events.clear();
        self.journal.iter_mut().for_each(|journal| journal.fresh.clear());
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

    /// Gives the time that the room is due to reach, unless it is held.
    fn keep_time(&mut self, now: Micros) -> Option<Micros> {
        self.now = now.max(self.now);
        let until = self.now - self.grid.time_of(self.lag.ticks());
        if matches!(self.phase, Phase::CountingIn(_)) && until >= self.room_time {
            self.phase = Phase::Running;
            // A dancer who has been standing on an arrow has not just stepped on it.
            while let Some(&control) = self.held.iter().find(|it| it.is_once() && !self.told.contains(it)) {
                self.apply(SessionInput::Resting(control));
            }
            self.tell_changes();
        }
        (self.phase == Phase::Running).then_some(until)
    }

    fn run_until(&mut self, until: Micros) {
        while self.tick < self.grid.tick_at(until) {
            self.read_until(self.grid.time_of(self.tick + Ticks(1)));
            self.play_tick();
        }
        self.read_until(until);
    }

    /// These controls, oldest first, are all that is down as of the time last advanced to.
    pub fn hold(&mut self, controls: impl IntoIterator<Item = Control>) {
        self.held.clear();
        for control in controls.into_iter().filter(|_| !self.is_replayed) {
            self.held.extend((!self.held.contains(&control)).then_some(control));
        }
        if self.phase == Phase::Running {
            if self.is_new_stroke() {
                self.record_footfall();
            }
            self.tell_changes();
        }
    }

    /// Whether her key is down.
    pub fn is_held(&self, body: Body) -> bool {
        self.held.contains(&Control::Body(body))
    }

    /// Whether her key, or a direction of her own, is down.
    pub fn is_steered(&self, body: Body) -> bool {
        self.held.iter().any(|&held| held == Control::Body(body) || held.direction_for(body, false).is_some())
    }

    pub fn pause(&mut self) {
        self.phase = Phase::Paused;
    }

    pub fn resume(&mut self) {
        let soonest = self.grid.tick_at(self.now) + COUNT_IN;
        while self.tick + self.lag.ticks() < soonest {
            self.lag = self.lag + Beats::BAR;
        }
        self.phase = Phase::CountingIn(self.tick + self.lag.ticks());
    }

    /// Takes up a song that is at `now`, from its next place in the bar that is the room's own.
    pub fn rejoin(&mut self, now: Micros) {
        let (behind, bar) = ((self.grid.tick_at(now) - self.tick).0, Beats::BAR.ticks().0);
        (self.now, self.lag) = (now, Beats((behind + bar - 1).div_euclid(bar) * Beats::BAR.0));
        self.phase = Phase::CountingIn(self.tick + self.lag.ticks());
    }

    fn play_tick(&mut self) {
        if self.outcome().is_none() {
            self.played = self.played + self.options.by_the_wall(self.grid.time_of(Ticks(1)));
        }
        self.tick = self.tick + Ticks(1);
        self.place.tick(self.options);
        self.check();
        self.follow_journey();
    }

    fn follow_journey(&mut self) {
        let Some(journey) = &mut self.journey else { return };
        match &mut self.place {
            ActivePlace::SideView(march) => journey.watch_march(march, self.tick),
            ActivePlace::Room(active) => {
                journey.watch_room(&active.sim);
                active.leaving_by = active.sim.door_reached();
            }
        }
        journey.hear_scouts(self.place.party_mut());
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
            let (grid, time, played, options) = (self.grid, self.room_time, self.played, self.options);
            let checkpoint = Checkpoint {
                journey: journey.clone(),
                party: party.clone(),
                held: self.told.clone(),
                grid,
                time,
                played,
                options,
            };
            self.journal.iter_mut().for_each(|journal| journal.begin_again(checkpoint.clone()));
            self.place = ActivePlace::place_of(journey, party, grid);
            self.settle_in();
        }
    }

    fn settle_in(&mut self) {
        self.place.set_options(self.options);
        self.told.iter().for_each(|&control| self.place.carry_over(self.room_time, control));
    }

    fn read_until(&mut self, room_time: Micros) {
        self.room_time = room_time;
        self.place.read_until(room_time);
    }

    /// Passes on what has gone up, and then down, since the room last heard.
    fn tell_changes(&mut self) {
        while let Some(&control) =
            self.told.iter().find(|control| !self.is_replayed && !self.held.contains(control))
        {
            self.apply(SessionInput::Up(control));
        }
        while let Some(&control) = self.held.iter().find(|control| !self.told.contains(control)) {
            self.apply(SessionInput::Down(control));
        }
    }

    fn is_new_stroke(&self) -> bool {
        let sends = |held: &[Control], control: Control, body| {
            held.contains(&control)
                && control.direction_for(body, held.contains(&Control::Body(body))).is_some()
        };
        Body::ALL.into_iter().filter(|&body| !self.held.contains(&Control::Turn(body))).any(|body| {
            self.held
                .iter()
                .any(|&control| sends(&self.held, control, body) && !sends(&self.told, control, body))
        })
    }

    /// With no beat to keep, every stroke is on it.
    fn record_footfall(&mut self) {
        if self.stroked_at.is_some_and(|last| last >= self.now - self.options.real(CHORD_WINDOW)) {
            return;
        }
        self.stroked_at = Some(self.now);
        let grid = self.grid.of_steps(self.options);
        let error = self.room_time - grid.time_of(grid.nearest_beat(self.room_time).ticks());
        let error = self.options.by_the_wall(error);
        if !self.options.is_free {
            self.accuracy.record(StepTiming { at: self.now, error });
        }
        if self.sim().is_some() {
            self.apply(if self.options.is_free || error.0.abs() <= ON_THE_BEAT.0 {
                SessionInput::OnTheBeat
            } else {
                SessionInput::OffTheBeat
            });
        }
    }
}
