//! The way from place to place: where the party is, what is behind it, and when it moves on.
//!
//! It always moves on at a bar line, so a hallway's 32 beats are one phrase of the music.

mod route;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use route::{Place, Route, Stop};

use crate::hallway::{Course, March, Setting, Tally};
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

    pub fn is_at_the_end(&self) -> bool {
        self.at + 1 == self.route.stops.len()
    }

    /// Foes choose anew after each fall.
    pub fn room_seed(&self) -> u64 {
        self.seed.wrapping_add(self.falls.into())
    }

    /// The present stop, unless it is a top-down room. A hallway is the same each time until it is cleared.
    pub fn course(&self) -> Option<Course> {
        let seed = self.seed.wrapping_mul(self.route.stops.len() as u64).wrapping_add(self.at as u64);
        match self.stop().place {
            Place::Start => Some(Course::empty(Setting::Start, seed)),
            Place::Camp => Some(Course::empty(Setting::Camp, seed)),
            Place::Hallway { .. } if self.is_cleared() => Some(Course::empty(Setting::Hallway, seed)),
            Place::Hallway { grade, offer, teaches } => {
                Some(Course { teaches, ..self.route.book.hallway(grade, offer, seed) })
            }
            Place::Room(_) => None,
        }
    }

    /// Settles when they leave, once they have reached a way out or fallen.
    pub fn watch(&mut self, sim: &Sim, march: Option<&March>) {
        let (way, soonest) = match (march, sim.outcome, sim.door_reached()) {
            _ if self.departure.is_some() => return,
            (Some(march), ..) if march.party.has_fallen() => (Way::Waking, FAINTING),
            (Some(march), ..) if march.is_over() => {
                (if march.is_going_back() { Way::Back } else { Way::Onward }, LEAVING)
            }
            (None, Some((Outcome::Lost, _)), _) => (Way::Waking, FAINTING),
            (None, _, Some(door)) if !self.is_at_the_end() => {
                (if door == Door::Back { Way::Back } else { Way::Onward }, GATHERING)
            }
            _ => return,
        };
        let bar = Beats::BAR.ticks().0;
        let at = Ticks(((sim.now + soonest).0 + bar - 1).div_euclid(bar) * bar);
        self.departure = Some(Passage { way, at });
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
