//! Where a body can walk.

use hecatia_sim::room::{Foe, FoeState, RoomSim};
use hecatia_sim::units::{Body, TileSet};

/// Returns the tiles that `body` can walk on. Doors are left out, and foes that she can fight through are not.
pub fn walkable(sim: &RoomSim, body: Body) -> TileSet {
    let can_fight = sim.party.is_standing(body);
    let foes = sim.foes.iter().filter(|foe| !can_fight || is_in_the_way(foe, sim));
    ground(sim, body) - foes.flat_map(Foe::tiles).collect()
}

/// Returns the tiles that `body` could walk on if there were no foes.
pub fn ground(sim: &RoomSim, body: Body) -> TileSet {
    let crosses = sim.content.cast.bodies[body].crosses;
    let ground = sim.room.tiles().filter(|&(_, it)| it.is_firm() || it == crosses);
    ground.map(|(tile, _)| tile).collect::<TileSet>() - fixtures(sim)
}

/// Returns the tiles of the chests and the whole stones.
pub fn fixtures(sim: &RoomSim) -> TileSet {
    sim.stones
        .iter()
        .filter(|stone| stone.is_whole())
        .map(|stone| stone.tile)
        .chain(sim.room.chests.iter().copied())
        .collect()
}

pub fn sisters(sim: &RoomSim, body: Body) -> TileSet {
    Body::ALL.into_iter().filter(|&sister| sister != body).map(|sister| sim.bodies[sister].tile).collect()
}

fn is_in_the_way(foe: &Foe, sim: &RoomSim) -> bool {
    matches!(foe.state, FoeState::Hiding | FoeState::Down { .. })
        || foe.character.protection() > 0
        || sim.content.foe(foe.kind).mini_boss
}
