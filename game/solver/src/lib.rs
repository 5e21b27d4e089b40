//! Shows that a world cannot strand the player. It reads the finished world and asks the game's own rules, and
//! uses nothing of the generator but its output.

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod goals;
pub mod puzzle_model;
mod puzzles;
mod quests;
mod rooms;
mod search;
mod structure;
#[cfg(test)]
mod tests;
mod trios;

use std::sync::Arc;

use hecatia_sim::content::Content;
use hecatia_sim::units::{Aspect, Tile};
use hecatia_sim::world::{Room, RoomId, World};

/// Why the player could be stuck, in words for whoever wrote the content.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unwinnable(pub String);

/// Checks that every door, key, stone and chest of `world` can be reached, whatever the player has done before.
///
/// Of a puzzle it checks only that each body has ground to her part. [`check_puzzle`] searches one in full.
pub fn check_world(world: &World, content: &Arc<Content>) -> Result<(), Unwinnable> {
    structure::check_links(world).map_err(Unwinnable)?;
    for id in 0..world.rooms.len() {
        rooms::check(world, id, content)
            .map_err(|cause| Unwinnable(format!("{}: {cause}", describe_room(world, id))))?;
    }
    quests::check(world).map_err(Unwinnable)?;
    check_trio(world, world.variant.aspect, content)
}

/// Checks that `aspect`'s rule takes nothing out of reach in a world that has passed [`check_world`].
pub fn check_trio(world: &World, aspect: Aspect, content: &Arc<Content>) -> Result<(), Unwinnable> {
    (0..world.rooms.len()).try_for_each(|id| {
        trios::check(&world.rooms[id], aspect, content).map_err(|cause| {
            Unwinnable(format!("{}, for the {} trio: {cause}", describe_room(world, id), aspect.name()))
        })
    })
}

/// Checks that the puzzle in `room`, if it has one, can be solved from every state that the bodies can get into.
///
/// An error counts columns and rows from the puzzle's own corner, as they are in `puzzles.txt`.
pub fn check_puzzle(room: &Room, content: &Content) -> Result<(), Unwinnable> {
    structure::check_room(room, content).map_err(Unwinnable)?;
    room.puzzle.as_ref().map_or(Ok(()), |puzzle| puzzles::check(room, puzzle, content).map_err(Unwinnable))
}

/// Checks that `room` can be won when it is played by itself.
pub fn check_room(room: &Room, content: &Arc<Content>) -> Result<(), Unwinnable> {
    if !room.is_a_fight(content) {
        return Err(Unwinnable("it has no stone or mini boss, so it never ends".to_owned()));
    }
    rooms::check_alone(room, content).map_err(Unwinnable)?;
    check_puzzle(room, content)
}

fn describe_room(world: &World, id: RoomId) -> String {
    format!("room {id} ({})", world.rooms[id].title)
}

/// Counts from 1, as a text editor does.
fn describe_tile(tile: Tile) -> String {
    format!("column {}, row {}", tile.x + 1, tile.y + 1)
}
