//! What happens in a room, tick by tick. Orders go in and happenings come out.
//!
//! It is all whole numbers, so a seed and a list of orders give the same game on every machine.

mod bodies;
mod dice;
mod doors;
mod foes;
mod happening;
mod harm;
mod order;
mod routes;
mod shots;
mod stones;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use bodies::BodyState;
pub use foes::{Doing, Foe};
pub use happening::Happening;
pub use order::{Gait, Order, Step};
pub use shots::Shot;
pub use stones::Stone;

use crate::content::Content;
use crate::rhythm::Style;
use crate::rules::{Body, Ticks, Tile, Trio};
use crate::world::Room;
pub use dice::Dice;
use harm::Threat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Debug)]
pub struct Sim {
    pub content: Arc<Content>,
    pub room: Room,

    pub now: Ticks,
    pub bodies: Trio<BodyState>,
    pub foes: Vec<Foe>,
    pub stones: Vec<Stone>,
    pub shots: Vec<Shot>,
    /// How it ended, and when.
    pub outcome: Option<(Outcome, Ticks)>,
    /// Grows until whoever shows the game clears it.
    pub happenings: Vec<Happening>,
    style: Style,
    threats: Vec<Threat>,
    dice: Dice,
}

impl Sim {
    pub fn new(content: Arc<Content>, room: Room, seed: u64, now: Ticks) -> Self {
        let most_foes = room.planted.len() + room.stones.len() * content.stone.most_alive;
        let mut sim = Self {
            bodies: Trio::from_fn(|body| BodyState::new(room.starts[body], content.bodies[body].hp, now)),
            foes: Vec::with_capacity(most_foes),
            stones: Stone::place_all(&room, &content.stone, now.beat()),
            shots: Vec::with_capacity(16 + most_foes * 4),
            threats: Vec::with_capacity(16),
            happenings: Vec::with_capacity(256),
            dice: Dice::new(seed),
            style: Style::default(),
            outcome: None,

            now,
            content,
            room,
        };
        sim.plant_foes();
        sim
    }

    pub fn tick(&mut self) {
        self.now = self.now + Ticks(1);
        self.move_shots();
        if self.outcome.is_some() {
            return;
        }
        if self.now.within_beat() == Ticks(0) {
            self.hatch_stones();
            self.steer_foes();
            self.revive_fallen();
        }
        self.move_chargers();
        self.fire_bodies();
        self.land_threats();
        self.judge();
    }

    pub fn stones_left(&self) -> usize {
        self.stones.iter().filter(|stone| stone.is_whole()).count()
    }

    /// A room with no stones is for practice, and cannot be won.
    fn judge(&mut self) {
        let outcome = if !self.stones.is_empty() && self.stones_left() == 0 {
            Outcome::Won
        } else if self.bodies.iter().all(|(_, state)| !state.is_standing()) {
            Outcome::Lost
        } else {
            return;
        };
        self.outcome = Some((outcome, self.now));
        self.shots.clear();
        self.foes.iter_mut().for_each(|foe| foe.doing = Doing::Roaming);
        if outcome == Outcome::Won {
            self.happenings.extend(self.foes.drain(..).map(|foe| Happening::FoeFell { at: foe.tile }));
            Body::ALL
                .into_iter()
                .for_each(|body| self.heal(body, i32::from(!self.bodies[body].is_standing())));
        }
        self.happenings.push(Happening::Ended(outcome));
    }

    fn body_at(&self, tile: Tile) -> Option<Body> {
        Body::ALL.into_iter().find(|&body| self.bodies[body].spot().overlaps(tile))
    }

    /// Whether a wall, a prop or a stone is there.
    fn is_solid(&self, tile: Tile) -> bool {
        self.room.ground(tile).is_solid()
            || self.stones.iter().any(|stone| stone.tile == tile && stone.is_whole())
    }

    /// Whether a fairy could fly there.
    fn is_vacant(&self, tile: Tile) -> bool {
        !self.is_solid(tile) && self.body_at(tile).is_none() && self.foes.iter().all(|foe| foe.tile != tile)
    }
}
