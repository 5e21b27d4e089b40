//! Shows that a world cannot strand the player. It reads the finished world and asks the game's own rules, and
//! uses nothing of the generator but its output.

mod floods;
pub mod puzzle_model;
mod puzzles;
mod quests;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use hecatia_sim::content::Content;

use hecatia_sim::world::World;

/// Fails with the first place where the player could be stuck.
pub fn check(world: &World, content: &Arc<Content>) -> Result<(), String> {
    for (id, world_room) in world.rooms.iter().enumerate() {
        floods::check(world, id, content)
            .map_err(|cause| format!("room {id} ({}): {cause}", world_room.title))?;
    }
    quests::check(world)
}
