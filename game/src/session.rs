//! One try at a room: keeps the stroke reader and the simulation in step with the song.
//!
//! The song never stops. A pause holds the room, which then falls behind the song by whole bars, so
//! that it picks up at the same place in the bar.

use crate::rhythm::{Control, Intent, Pulse, Reader};
use crate::rules::{Beats, Body, Direction, Micros, Ticks};
use crate::sim::{Order, Sim};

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
        let held = Vec::with_capacity(Self::CONTROLS.len());
        Self { sim, pulse, phase: Phase::Running, now, lag: Beats(0), reader: Reader::new(pulse), held }
    }

    /// Plays everything up to `now`, in order of time, however long ago the last call was.
    pub fn advance(&mut self, now: Micros) {
        let now = now.max(self.now);
        if let Phase::CountingIn(until) = self.phase
            && self.pulse.tick_at(now) >= until
        {
            self.read_until(self.pulse.time_of(until));
            self.phase = Phase::Running;
            (0..self.held.len()).for_each(|index| self.tell_reader(self.held[index], true));
        }
        while self.phase == Phase::Running && self.song_tick() < self.pulse.tick_at(now) {
            self.read_until(self.pulse.time_of(self.song_tick() + Ticks(1)));
            self.sim.tick();
        }
        self.read_until(now);
    }

    /// A control goes down or up, at the time last advanced to.
    pub fn set(&mut self, control: Control, is_down: bool) {
        if self.is_held(control) != is_down {
            self.held.retain(|&held| held != control);
            self.held.extend(is_down.then_some(control));
            if self.phase == Phase::Running {
                self.tell_reader(control, is_down);
            }
        }
    }

    pub fn is_held(&self, control: Control) -> bool {
        self.held.contains(&control)
    }

    pub fn intent(&self, body: Body) -> Option<Intent> {
        self.reader.intent(body)
    }

    pub fn pause(&mut self) {
        Self::CONTROLS.into_iter().for_each(|control| self.tell_reader(control, false));
        self.phase = Phase::Paused;
    }

    pub fn resume(&mut self) {
        let soonest = self.pulse.tick_at(self.now) + COUNT_IN;
        while self.song_tick() < soonest {
            self.lag = self.lag + Beats::BAR;
        }
        self.phase = Phase::CountingIn(self.song_tick());
    }

    /// The tick of the song that the room has reached.
    fn song_tick(&self) -> Ticks {
        self.sim.now + self.lag.ticks()
    }

    fn read_until(&mut self, now: Micros) {
        self.now = now;
        self.reader.advance(now, &mut obeying(&mut self.sim, self.lag));
    }

    fn tell_reader(&mut self, control: Control, is_down: bool) {
        self.reader.key(self.now, control, is_down, &mut obeying(&mut self.sim, self.lag));
    }
}

/// The reader counts the song's beats, and the simulation its own.
fn obeying(sim: &mut Sim, lag: Beats) -> impl FnMut(Body, Order) {
    move |body, order| match order {
        Order::Step(direction, beat) => sim.obey(body, Order::Step(direction, beat - lag)),
        _ => sim.obey(body, order),
    }
}
