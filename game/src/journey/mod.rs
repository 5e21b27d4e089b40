//! The way from place to place: where the party is, what is behind it, and when it moves on.
//!
//! It always moves on at a bar line, so a hallway's 32 beats are one phrase of the music.

mod route;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use route::{Place, Route, Stop};

use crate::hallway::{March, Setting, Tally};
use crate::rules::{Beats, Ticks};
use crate::sim::{Outcome, Sim};
use crate::world::Door;

/// The least time between reaching a way out and being somewhere else, or falling and waking.
const LEAVING: Ticks = Ticks::QUARTER_BEAT;
const GATHERING: Ticks = Ticks::BEAT;
const FAINTING: Ticks = Beats(5).ticks();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Onward,
    Back,
    /// At the last camp or the start, with every heart.
    Waking,
}

/// A change of place, and its tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub way: Way,
    pub at: Ticks,
}

#[derive(Debug)]
pub struct Journey {
    pub route: Arc<Route>,
    pub seed: u64,
    /// The present stop's place in the route.
    pub at: usize,
    pub arrival: Passage,
    pub departure: Option<Passage>,
    /// Rooms left and quarters of hallways crossed, either way: what hunger will grow by.
    pub segments: u32,
    pub clean_runs: u32,
    pub falls: u32,
    /// How the hallway that they have just left went, if it had hazards.
    pub last_run: Option<Tally>,
    cleared: Vec<bool>,
    camp: usize,
}

impl Journey {
    pub fn new(route: Arc<Route>, seed: u64, now: Ticks) -> Self {
        Self {
            cleared: vec![false; route.stops.len()],
            at: 0,
            arrival: Passage { way: Way::Waking, at: now },
            departure: None,
            segments: 0,
            clean_runs: 0,
            falls: 0,
            last_run: None,
            camp: 0,
            route,
            seed,
        }
    }

    pub fn stop(&self) -> &Stop {
        &self.route.stops[self.at]
    }

    pub fn is_cleared(&self) -> bool {
        self.cleared[self.at]
    }

    /// Whether they have ever left the start.
    pub fn has_begun(&self) -> bool {
        self.cleared[0]
    }

    pub fn is_at_the_end(&self) -> bool {
        self.at + 1 == self.route.stops.len()
    }

    /// Foes choose anew after each fall.
    pub fn room_seed(&self) -> u64 {
        self.seed.wrapping_add(self.falls.into())
    }

    /// A hallway is the same each time until it is cleared.
    pub fn stop_seed(&self) -> u64 {
        self.seed.wrapping_mul(self.route.stops.len() as u64).wrapping_add(self.at as u64)
    }

    /// Settles when they leave a side view, once they have walked off its end or fallen.
    pub fn watch_march(&mut self, march: &March, now: Ticks) {
        if march.party.has_fallen() {
            self.depart(Way::Waking, now + FAINTING);
        } else if march.is_over() {
            self.depart(if march.is_going_back() { Way::Back } else { Way::Onward }, now + LEAVING);
        }
    }

    /// Settles when they leave a room, once one has reached a door or all have fallen.
    pub fn watch_room(&mut self, sim: &Sim) {
        if let Some((Outcome::Lost, _)) = sim.outcome {
            self.depart(Way::Waking, sim.now + FAINTING);
        } else if let Some(door) = sim.door_reached().filter(|_| !self.is_at_the_end()) {
            self.depart(if door == Door::Back { Way::Back } else { Way::Onward }, sim.now + GATHERING);
        }
    }

    fn depart(&mut self, way: Way, soonest: Ticks) {
        let bar = Beats::BAR.ticks().0;
        let at = Ticks((soonest.0 + bar - 1).div_euclid(bar) * bar);
        self.departure.get_or_insert(Passage { way, at });
    }

    /// Goes to another stop, from the side view's `march` or from a room.
    pub fn travel(&mut self, passage: Passage, march: Option<&March>) {
        let has_fallen = passage.way == Way::Waking;
        self.last_run = march.filter(|march| !march.is_safe() && !has_fallen).map(|march| march.tally);
        self.clean_runs += u32::from(self.last_run.is_some_and(Tally::is_clean));
        let is_hallway = |march: &&March| march.course.setting == Setting::Hallway;
        self.segments += march.filter(is_hallway).map_or(1, |march| march.tally.segments);
        self.falls += u32::from(has_fallen);
        self.cleared[self.at] |= !has_fallen;
        self.skip_to(match passage.way {
            Way::Onward => self.at + 1,
            Way::Back => self.at.saturating_sub(1),
            Way::Waking => self.camp,
        });
        self.arrival = passage;
    }

    /// Whatever lies before `stop` counts as cleared.
    pub fn skip_to(&mut self, stop: usize) {
        (self.at, self.departure) = (stop.min(self.route.stops.len() - 1), None);
        self.cleared[..self.at].fill(true);
        if matches!(self.stop().place, Place::Start | Place::Camp) {
            self.camp = self.at;
        }
    }
}
