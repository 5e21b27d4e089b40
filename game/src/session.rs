//! One try at a room or a route: keeps the place that is being played in step with the song.
//!
//! The song never stops. A pause holds the room, which then falls behind the song by whole bars, so
//! that it picks up at the same place in the bar.

use crate::hallway::{March, Party};
use crate::journey::{Journey, Place, Way};
use crate::rhythm::{Accuracy, CHORD_WINDOW, Control, Footfall, Intent, Pulse, Reader, Style};
use crate::rules::{Beats, Body, Direction, Micros, Ticks};
use crate::sim::{Outcome, Sim};
use crate::world::Door;

/// The least time between leaving a pause and the room's moving again.
const COUNT_IN: Ticks = Beats(2).ticks();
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
    /// In a side view it is the last room, of which only the clock goes on.
    pub sim: Sim,
    /// The side view, while they are in one.
    pub march: Option<March>,
    /// None in a room that is played by itself.
    pub journey: Option<Journey>,
    pub pulse: Pulse,
    pub phase: Phase,
    /// The song's time.
    pub now: Micros,
    /// The time of the reader and the simulation, which stands still in a pause.
    pub room_time: Micros,
    /// How far the room's beats are behind the song's.
    pub lag: Beats,
    /// How long it has taken so far, by the wall clock and without pauses.
    pub played: Micros,
    pub accuracy: Accuracy,
    style: Style,
    reader: Reader,
    /// What the player is really holding, oldest first.
    held: Vec<Control>,
    /// What was held when the room last ran.
    told: Vec<Control>,
}

impl Session {
    /// `sim` must be at the tick that `now` is in.
    pub fn new(sim: Sim, pulse: Pulse, now: Micros) -> Self {
        Self {
            sim,
            march: None,
            journey: None,
            pulse,
            phase: Phase::Running,
            now,
            room_time: now,
            lag: Beats(0),
            played: Micros(0),
            accuracy: Accuracy::default(),
            style: Style::default(),
            reader: Reader::new(pulse),
            held: Vec::with_capacity(MOST_HELD),
            told: Vec::with_capacity(MOST_HELD),
        }
    }

    /// Puts them at `journey`'s present stop, as they are.
    pub fn set_out(&mut self, journey: Journey) {
        self.journey = Some(journey);
        self.arrive();
    }

    pub fn party(&self) -> Party {
        self.march.as_ref().map_or_else(|| self.sim.party(), |march| march.party)
    }

    /// How the whole try ended, and when. A route is never lost, and is won in its last room.
    pub fn outcome(&self) -> Option<(Outcome, Ticks)> {
        let is_final =
            |outcome| self.journey.as_ref().is_none_or(|it| it.is_at_the_end() && outcome == Outcome::Won);
        self.sim.outcome.filter(|&(outcome, _)| is_final(outcome))
    }

    /// The door that all three are making for, since one has reached it.
    pub fn leaving_by(&self) -> Option<Door> {
        self.journey.as_ref()?.departure.and(self.sim.door_reached())
    }

    /// Whoever shows the game calls this once it has seen the frame's happenings and events.
    pub fn forget_happenings(&mut self) {
        self.sim.happenings.clear();
        self.march.iter_mut().for_each(|march| march.events.clear());
    }

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn set_style(&mut self, style: Style) {
        self.style = style;
        self.reader.set_style(style);
        self.sim.set_style(style);
        self.march.iter_mut().for_each(|march| march.manner = style.into());
    }

    /// Plays everything up to `now`, in order of time, however long ago the last call was.
    pub fn advance(&mut self, now: Micros) {
        self.now = now.max(self.now);
        let until = self.now - self.pulse.time_of(self.lag.ticks());
        if matches!(self.phase, Phase::CountingIn(_)) && until >= self.room_time {
            self.phase = Phase::Running;
            // A dancer who has been standing on an arrow has not just stepped on it.
            for &control in self.held.iter().filter(|control| control.is_once()) {
                self.told.extend((!self.told.contains(&control)).then_some(control));
            }
            self.tell_changes();
        }
        if self.phase == Phase::Running {
            while self.sim.now < self.pulse.tick_at(until) {
                self.read_until(self.pulse.time_of(self.sim.now + Ticks(1)));
                self.tick();
            }
            self.read_until(until);
        }
    }

    /// These controls, oldest first, are all that is down as of the time last advanced to.
    pub fn hold(&mut self, controls: impl IntoIterator<Item = Control>) {
        self.held.clear();
        for control in controls {
            self.held.extend((!self.held.contains(&control)).then_some(control));
        }
        if self.phase == Phase::Running {
            if self.is_new_stroke() {
                self.record_footfall();
            }
            self.tell_changes();
        }
    }

    /// Whether her key, or a direction of her own, is down.
    pub fn is_steered(&self, body: Body) -> bool {
        self.held.iter().any(|&held| held == Control::Body(body) || held.direction_for(body, false).is_some())
    }

    /// Its time is the room's.
    pub fn intent(&self, body: Body) -> Option<Intent> {
        self.reader.intent(body)
    }

    pub fn pause(&mut self) {
        self.phase = Phase::Paused;
    }

    pub fn resume(&mut self) {
        let soonest = self.pulse.tick_at(self.now) + COUNT_IN;
        while self.sim.now + self.lag.ticks() < soonest {
            self.lag = self.lag + Beats::BAR;
        }
        self.phase = Phase::CountingIn(self.sim.now + self.lag.ticks());
    }

    fn tick(&mut self) {
        if self.outcome().is_none() {
            self.played = self.played + self.style.by_the_wall(self.pulse.time_of(Ticks(1)));
        }
        if self.march.is_some() {
            self.sim.now = self.sim.now + Ticks(1);
        } else {
            self.sim.tick();
            for body in Body::ALL.into_iter().filter(|&body| self.style.aims_herself[body]) {
                self.reader.face(body, self.sim.bodies[body].facing);
            }
        }
        let Some(journey) = &mut self.journey else { return };
        journey.watch(&self.sim, self.march.as_ref());
        if let Some(passage) = journey.departure.filter(|passage| passage.at <= self.sim.now) {
            journey.travel(passage, self.march.as_ref());
            self.arrive();
        }
    }

    /// Begins the journey's present stop.
    fn arrive(&mut self) {
        let mut party = self.party();
        let Some(journey) = &self.journey else { return };
        let way = journey.arrival.way;
        if way == Way::Waking {
            party.hearts = party.most;
        }
        let (heading, door) =
            if way == Way::Back { (Direction::Left, Door::Onward) } else { (Direction::Right, Door::Back) };
        self.march = journey.course().map(|course| {
            let beat = self.pulse.nearest_beat(self.room_time);
            let march = March::new(course, heading, party, self.style.into(), self.pulse, beat);
            if way == Way::Waking { march.at_rest() } else { march }
        });
        if let Place::Room(room) = &journey.stop().place {
            self.sim = Sim::new(self.sim.content.clone(), room.clone(), journey.room_seed(), self.sim.now);
            if journey.is_cleared() {
                self.sim.clear();
            }
            self.sim.admit(party.hearts, door);
        }
        self.reader = Reader::new(self.pulse);
        self.set_style(self.style);
        // An arrow that is still down from the last place is no new press.
        for index in 0..self.told.len() {
            match (&mut self.march, self.told[index]) {
                (Some(march), control) => march.hold(control),
                (None, Control::Direction(_) | Control::Own { .. }) => {}
                (None, control) => self.tell(control, true),
            }
        }
    }

    fn read_until(&mut self, room_time: Micros) {
        self.room_time = room_time;
        let is_leaving = self.leaving_by().is_some();
        match &mut self.march {
            Some(march) => march.advance(room_time),
            None if is_leaving => {}
            None => self.reader.advance(room_time, &mut |body, order| self.sim.obey(body, order)),
        }
    }

    /// Passes on what has gone up, and then down, since the room last heard.
    fn tell_changes(&mut self) {
        while let Some(index) = self.told.iter().position(|control| !self.held.contains(control)) {
            let control = self.told.remove(index);
            self.tell(control, false);
        }
        while let Some(&control) = self.held.iter().find(|control| !self.told.contains(control)) {
            self.told.push(control);
            self.tell(control, true);
        }
    }

    fn tell(&mut self, control: Control, is_down: bool) {
        let is_leaving = self.leaving_by().is_some();
        match &mut self.march {
            Some(march) => march.key(self.room_time, control, is_down),
            None if is_leaving => {}
            None => self
                .reader
                .key(self.room_time, control, is_down, &mut |body, order| self.sim.obey(body, order)),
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

    fn record_footfall(&mut self) {
        let chord_began = self.now - self.style.real(CHORD_WINDOW);
        if !self.style.is_free && self.accuracy.newest_first().next().is_none_or(|last| last.at < chord_began)
        {
            let grid = self.pulse.of_steps(self.style);
            let error = self.room_time - grid.time_of(grid.nearest_beat(self.room_time).ticks());
            self.accuracy.record(Footfall { at: self.now, error: self.style.by_the_wall(error) });
        }
    }
}
