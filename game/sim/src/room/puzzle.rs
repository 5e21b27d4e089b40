//! Plates, gates, the chain and the bells. A puzzle's stone is warded until they are all satisfied at once.

use super::{RoomEvent, RoomSim};
use crate::units::{Body, Ground, HalfTile, Step, Ticks, Tile, Trio};
use crate::world::Puzzle;

#[derive(Clone, Copy, Debug, Default)]
pub struct PuzzleState {
    /// Whether each circuit's plates are held, or have latched.
    pub is_live: [bool; Puzzle::CIRCUITS],
    pub is_chained: bool,
    rung_at: Trio<Option<Ticks>>,
    /// The last step that the chain took for all three, which a chord must not take again.
    dragged: Option<(Tile, Ticks)>,
}

impl RoomSim {
    /// Returns the puzzle, until it is solved.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.room.puzzle.as_ref().filter(|_| self.outcome.is_none())
    }

    pub fn presser_of(&self, plate: Tile) -> Option<Body> {
        Body::ALL.into_iter().find(|&body| self.bodies[body].spot() == HalfTile::from(plate))
    }

    pub fn is_met(&self, (plate, whose): (Tile, Option<Body>)) -> bool {
        let counts =
            self.puzzle_state.is_chained || self.puzzle().is_none_or(|puzzle| puzzle.shackles.is_empty());
        counts && self.presser_of(plate).is_some_and(|body| whose.is_none_or(|whose| whose == body))
    }

    /// Whether she has rung her bell within the last beat.
    pub fn is_ringing(&self, body: Body) -> bool {
        self.puzzle_state.rung_at[body].is_some_and(|rung_at| self.now <= rung_at + Ticks::BEAT)
    }

    pub(super) fn ring(&mut self, body: Body, at: Tile) {
        if self.puzzle_state.rung_at[body].is_none_or(|rung_at| self.now >= rung_at + Ticks::HALF_BEAT) {
            self.events.push(RoomEvent::Rang { body, at });
        }
        self.puzzle_state.rung_at[body] = Some(self.now);
    }

    /// Whether `tile` is a gate that is open only because a sister stands in it.
    pub(super) fn is_barred(&self, body: Body, tile: Tile) -> bool {
        let is_dead_gate =
            |&(gate, circuit): &(Tile, usize)| gate == tile && !self.puzzle_state.is_live[circuit];
        self.puzzle().is_some_and(|puzzle| puzzle.gates.iter().any(is_dead_gate))
            && !self.bodies[body].spot().overlaps(tile)
    }

    /// Moves every chained body who can go, the foremost first.
    pub(super) fn drag(&mut self, step: Step) {
        let way = step.style.heading.offset();
        if self.puzzle_state.dragged.replace((way, step.at)) == Some((way, step.at)) {
            return;
        }
        let mut file = Body::ALL;
        file.sort_by_key(|&body| -(self.bodies[body].tile.x * way.x + self.bodies[body].tile.y * way.y));
        for body in file {
            self.bodies[body].facing = step.style.heading.direction;
            self.step_if_free(body, step);
        }
    }

    pub(super) fn work_gates(&mut self) {
        let Some(puzzle) = self.room.puzzle.take() else { return };
        for circuit in 0..Puzzle::CIRCUITS {
            let mut plates = puzzle.plates.iter().filter(|it| it.1 == circuit).map(|it| it.0);
            let has_latched = self.puzzle_state.is_live[circuit] && plates.clone().count() == Body::ALL.len();
            self.puzzle_state.is_live[circuit] =
                has_latched || self.outcome.is_some() || plates.all(|plate| self.presser_of(plate).is_some());
        }
        for &(at, circuit) in &puzzle.gates {
            let is_open = self.puzzle_state.is_live[circuit] || self.body_at(at).is_some();
            if is_open != self.room.ground(at).is_firm() {
                self.room.set(at, if is_open { Ground::Floor } else { Ground::Works });
                self.events.push(RoomEvent::GateMoved { at });
            }
        }
        self.room.puzzle = Some(puzzle);
    }

    pub(super) fn work_puzzle(&mut self) {
        self.work_gates();
        let is_chained = self.puzzle().is_some_and(|puzzle| match self.puzzle_state.is_chained {
            true => self.bodies.0.iter().all(|state| puzzle.area.contains(state.tile)),
            false => {
                !puzzle.shackles.is_empty() && puzzle.shackles.iter().all(|&it| self.presser_of(it).is_some())
            }
        });
        if std::mem::replace(&mut self.puzzle_state.is_chained, is_chained) != is_chained {
            self.events.push(RoomEvent::Chained(is_chained));
        }
        let is_solved = self.puzzle().is_some_and(|puzzle| {
            puzzle.goals.iter().all(|&goal| self.is_met(goal))
                && puzzle.bells.iter().all(|bell| self.is_ringing(bell.1))
        });
        if is_solved && self.stones_left() > 0 {
            self.events.push(RoomEvent::Solved);
            self.shatter(0, Body::Earth);
        }
    }
}
