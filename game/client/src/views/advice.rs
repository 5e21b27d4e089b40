//! What to do next: about a puzzle, a locked door, or a room that has been won.

use std::fmt;
use std::fmt::Display;

use hecatia_sim::room::RoomSim;
use hecatia_sim::units::Door;
use hecatia_sim::world::{Lock, PickupKind, Puzzle, PuzzleKind};

use super::lessons::KeyHint;
use crate::GameState;
use crate::screens::play::dash::dash_action;
use crate::words::{HasTitle, Words, phrase};

/// A door is explained when a body is within this many steps of it.
const NEAR: i32 = 2;

#[derive(Clone, Copy)]
pub enum NextStepAdvice {
    Locked(Lock),
    NoReturn,
    Take(PickupKind),
    Leave,
    Onward,
    Dash,
    /// The way on leads back through rooms that are cleared.
    Retrace,
}

pub fn on_puzzle<'w>(puzzle: &Puzzle, sim: &RoomSim, words: &'w Words) -> &'w str {
    match puzzle.kind {
        PuzzleKind::Chain if sim.puzzle_state.is_chained => {
            words.tr("Walls re-space the chain. Reach the round plates, or walk out")
        }
        PuzzleKind::Chain => words.tr("Stand all three on the shackles. Then they move as one"),
        PuzzleKind::Formation => {
            words.tr("Press all of a gate's plates to open it. Then take the round plates")
        }
        PuzzleKind::Relay => {
            words.tr("A square plate holds its gate open. Get all three to the round plates")
        }
        PuzzleKind::Terrain => words.tr("Hell crosses red, Earth water, Moon holes. Take the round plates"),
        PuzzleKind::Volley => words.tr("Aim each body at her own bell, so that all ring on one beat"),
    }
}

pub fn in_a_won_room(game: &GameState, sim: &RoomSim) -> Option<NextStepAdvice> {
    let journey = game.run.session.journey.as_ref().filter(|_| sim.dash.is_none())?;
    let is_near = |tile| sim.bodies.iter().any(|(_, body)| body.tile.steps_to(tile) <= NEAR);
    let doors = sim.room.tiles().filter(|&(tile, _)| is_near(tile)).filter_map(|(_, ground)| ground.door());
    let at_a_door =
        doors.filter(|&door| Some(door) != journey.entrance()).find_map(|door| match sim.lock_on(door) {
            // A way back may have its key in this very room.
            Some(_) if sim.can_dash_to(door) => None,
            Some(lock) => Some(NextStepAdvice::Locked(lock)),
            None => (door != Door::EXIT && sim.room.doorway(door).lock == Some(Lock::Seal))
                .then_some(NextStepAdvice::NoReturn),
        });
    let prize =
        sim.pickups_left().map(|pickup| pickup.gift).find(|gift| !matches!(gift, PickupKind::Item(_)));
    let is_the_end = journey.room == journey.world.exit && sim.is_open(Door::EXIT);
    // The hint to move on is needed only in the first few rooms.
    let is_new = journey.exploration.rooms_seen() <= 4;
    if sim.content.rules.travel.dash.is_some() {
        let leads_back = journey.guide.is_some_and(|link| journey.is_link_cleared(link));
        let is_a_drop = game
            .run
            .dash_door()
            .is_some_and(|it| it.door != Door::EXIT && sim.room.doorway(it.door).lock == Some(Lock::Seal));
        return at_a_door
            .or(is_a_drop.then_some(NextStepAdvice::NoReturn))
            .or(leads_back.then_some(NextStepAdvice::Retrace))
            .or((is_new || prize.is_some()).then_some(NextStepAdvice::Dash));
    }
    at_a_door
        .or(prize.map(NextStepAdvice::Take))
        .or(is_the_end.then_some(NextStepAdvice::Leave))
        .or(is_new.then_some(NextStepAdvice::Onward))
}

impl NextStepAdvice {
    /// Returns whether this advice is shown in preference to advice on hunger.
    pub fn is_pressing(self) -> bool {
        !matches!(self, Self::Onward | Self::Dash | Self::Retrace)
    }

    pub fn text(self, game: &GameState) -> impl Display {
        let words = game.words();
        fmt::from_fn(move |out| match self {
            Self::Locked(Lock::Switch) => {
                out.write_str(words.tr("A switch opens this. Try the room's other doors"))
            }
            Self::Locked(Lock::OtherSide) => out.write_str(words.tr("This way only leads in")),
            Self::Locked(Lock::Seal) => {
                out.write_str(words.tr("Sealed until every stone before it is broken. The map shows where"))
            }
            Self::Locked(lock) => phrase!(
                words,
                "This needs the {name} key. Try the room's other doors",
                name = lock.title(words)
            )
            .fmt(out),
            Self::NoReturn => out.write_str(words.tr("There is no way back from this drop")),
            Self::Take(PickupKind::Key(_, Lock::Switch)) => {
                out.write_str(words.tr("Step on the switch to throw it"))
            }
            Self::Take(PickupKind::Key(_, lock)) => {
                phrase!(words, "Take the {name} key", name = lock.title(words)).fmt(out)
            }
            Self::Take(_) => out.write_str(words.tr("Take the flame: it makes every shot stronger")),
            Self::Leave => out.write_str(words.tr("Every stone is broken. Step through the gate")),
            Self::Dash => {
                let key = game.input.label(dash_action(game.input.last_device, game));
                phrase!(words, "{key}: dash out, taking everything. An arrow picks another door", key)
                    .fmt(out)
            }
            Self::Retrace => phrase!(
                words,
                "The map goes straight back through cleared rooms: {key}",
                key = KeyHint::to_map(game)
            )
            .fmt(out),
            Self::Onward => phrase!(
                words,
                "Follow the gold arrows. One body brings the others. Map: {game}",
                game = KeyHint::to_map(game)
            )
            .fmt(out),
        })
    }
}
