//! What to do next: about a puzzle, a locked door, or a room that has been won.

use std::fmt;

use hecatia_sim::room::RoomSim;
use hecatia_sim::units::Door;
use hecatia_sim::world::{Lock, PickupKind, Puzzle, PuzzleKind};

use super::lessons::KeyHint;
use crate::screens::Game;
use crate::words::Titled;
use crate::words::{phrase, tr};

/// A door is explained when a body is within this many steps of it.
const NEAR: i32 = 2;

#[derive(Clone, Copy)]
pub enum Advice<'a> {
    Locked(Lock),
    NoReturn,
    Take(PickupKind),
    Leave,
    Onward(&'a Game),
}

pub fn on_puzzle(puzzle: &Puzzle, sim: &RoomSim) -> &'static str {
    match puzzle.kind {
        PuzzleKind::Chain if sim.puzzle_state.is_chained => {
            tr("Walls re-space the chain. Reach the round plates, or walk out")
        }
        PuzzleKind::Chain => tr("Stand all three on the shackles. Then they move as one"),
        PuzzleKind::Formation => tr("Press all of a gate's plates to open it. Then take the round plates"),
        PuzzleKind::Relay => tr("A square plate holds its gate open. Get all three to the round plates"),
        PuzzleKind::Terrain => tr("Hell crosses red, Earth water, Moon holes. Take the round plates"),
        PuzzleKind::Volley => tr("Aim each body at her own bell, so that all ring on one beat"),
    }
}

pub fn in_a_won_room<'a>(game: &'a Game, sim: &RoomSim) -> Option<Advice<'a>> {
    let journey = game.session.journey.as_ref()?;
    let is_near = |tile| sim.bodies.iter().any(|(_, body)| body.tile.steps_to(tile) <= NEAR);
    let doors = sim.room.tiles().filter(|&(tile, _)| is_near(tile)).filter_map(|(_, ground)| ground.door());
    let at_a_door =
        doors.filter(|&door| Some(door) != journey.entrance()).find_map(|door| match sim.lock_on(door) {
            Some(lock) => Some(Advice::Locked(lock)),
            None => (door != Door::EXIT && sim.room.doorway(door).lock == Some(Lock::Seal))
                .then_some(Advice::NoReturn),
        });
    let prize =
        sim.pickups_left().map(|pickup| pickup.gift).find(|gift| !matches!(gift, PickupKind::Item(_)));
    let is_the_end = journey.room == journey.world.exit && sim.is_open(Door::EXIT);
    // The hint to move on is needed only in the first few rooms.
    let is_new = journey.exploration.rooms.iter().filter(|room| room.is_visited).count() <= 4;
    at_a_door
        .or(prize.map(Advice::Take))
        .or(is_the_end.then_some(Advice::Leave))
        .or(is_new.then_some(Advice::Onward(game)))
}

impl Advice<'_> {
    /// Returns whether this advice is shown in preference to advice on hunger.
    pub fn is_pressing(self) -> bool {
        !matches!(self, Self::Onward(_))
    }
}

impl fmt::Display for Advice<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Locked(Lock::Switch) => {
                out.write_str(tr("A switch opens this. Try the room's other doors"))
            }
            Self::Locked(Lock::OtherSide) => out.write_str(tr("This way only leads in")),
            Self::Locked(Lock::Seal) => {
                out.write_str(tr("Sealed until every stone before it is broken. The map shows where"))
            }
            Self::Locked(lock) => {
                phrase!("This needs the {name} key. Try the room's other doors", name = lock.title()).fmt(out)
            }
            Self::NoReturn => out.write_str(tr("There is no way back from this drop")),
            Self::Take(PickupKind::Key(_, Lock::Switch)) => {
                out.write_str(tr("Step on the switch to throw it"))
            }
            Self::Take(PickupKind::Key(_, lock)) => {
                phrase!("Take the {name} key", name = lock.title()).fmt(out)
            }
            Self::Take(_) => out.write_str(tr("Take the flame: it makes every shot stronger")),
            Self::Leave => out.write_str(tr("Every stone is broken. Step through the gate")),
            Self::Onward(game) => phrase!(
                "Follow the gold arrows. One body brings the others. Map: {game}",
                game = KeyHint::to_map(game)
            )
            .fmt(out),
        }
    }
}
