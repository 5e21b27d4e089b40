//! One try at a room: keeps the stroke reader and the simulation in step with the song.
//!
//! The song never stops. A pause holds the room, which then falls behind the song by whole bars, so
//! that it picks up at the same place in the bar.

use crate::rhythm::{Accuracy, CHORD_WINDOW, Control, Footfall, Intent, Pulse, Reader, Style};
use crate::rules::{Beats, Body, Micros, Ticks};
use crate::sim::Sim;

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
    pub sim: Sim,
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

    pub fn style(&self) -> Style {
        self.style
    }

    pub fn set_style(&mut self, style: Style) {
        self.style = style;
        self.reader.set_style(style);
        self.sim.set_style(style);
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
        if self.sim.outcome.is_none() {
            self.played = self.played + self.style.by_the_wall(self.pulse.time_of(Ticks(1)));
        }
        self.sim.tick();
        for body in Body::ALL.into_iter().filter(|&body| self.style.aims_herself[body]) {
            self.reader.face(body, self.sim.bodies[body].facing);
        }
    }

    fn read_until(&mut self, room_time: Micros) {
        self.room_time = room_time;
        self.reader.advance(room_time, &mut |body, order| self.sim.obey(body, order));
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
        self.reader.key(self.room_time, control, is_down, &mut |body, order| self.sim.obey(body, order));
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
