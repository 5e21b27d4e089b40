//! One try at a room: keeps the stroke reader and the simulation in step with the song.
//!
//! The song never stops. A pause holds the room, which then falls behind the song by whole bars, so
//! that it picks up at the same place in the bar.

use crate::rhythm::{Control, Intent, Pulse, Reader};
use crate::rules::{Beats, Body, Direction, Micros, Ticks};
use crate::sim::Sim;

/// The least time between leaving a pause and the room's moving again.
const COUNT_IN: Ticks = Beats(2).ticks();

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
    reader: Reader,
    /// What the player is really holding, oldest first. The reader hears of it only while running.
    held: Vec<Control>,
}

impl Session {
    pub const CONTROLS: [Control; 7] = [
        Control::Body(Body::Hell),
        Control::Body(Body::Earth),
        Control::Body(Body::Moon),
        Control::Direction(Direction::Up),
        Control::Direction(Direction::Down),
        Control::Direction(Direction::Left),
        Control::Direction(Direction::Right),
    ];

    /// `sim` must be at the tick that `now` is in.
    pub fn new(sim: Sim, pulse: Pulse, now: Micros) -> Self {
        let (reader, held) = (Reader::new(pulse), Vec::with_capacity(Self::CONTROLS.len()));
        Self { sim, pulse, phase: Phase::Running, now, room_time: now, lag: Beats(0), reader, held }
    }

    /// Plays everything up to `now`, in order of time, however long ago the last call was.
    pub fn advance(&mut self, now: Micros) {
        self.now = now.max(self.now);
        let until = self.now - self.pulse.time_of(self.lag.ticks());
        if matches!(self.phase, Phase::CountingIn(_)) && until >= self.room_time {
            self.phase = Phase::Running;
            self.tell_reader();
        }
        if self.phase == Phase::Running {
            while self.sim.now < self.pulse.tick_at(until) {
                self.read_until(self.pulse.time_of(self.sim.now + Ticks(1)));
                self.sim.tick();
            }
            self.read_until(until);
        }
    }

    /// A control goes down or up, at the time last advanced to.
    pub fn set(&mut self, control: Control, is_down: bool) {
        if self.is_held(control) != is_down {
            self.held.retain(|&held| held != control);
            self.held.extend(is_down.then_some(control));
            if self.phase == Phase::Running {
                self.tell_reader();
            }
        }
    }

    pub fn is_held(&self, control: Control) -> bool {
        self.held.contains(&control)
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

    fn read_until(&mut self, room_time: Micros) {
        self.room_time = room_time;
        self.reader.advance(room_time, &mut |body, order| self.sim.obey(body, order));
    }

    /// Brings the reader's keys into line with the player's.
    fn tell_reader(&mut self) {
        let released = Self::CONTROLS.into_iter().filter(|control| !self.held.contains(control));
        let changes =
            released.map(|control| (control, false)).chain(self.held.iter().map(|&control| (control, true)));
        for (control, is_down) in changes {
            self.reader.key(self.room_time, control, is_down, &mut |body, order| self.sim.obey(body, order));
        }
    }
}
