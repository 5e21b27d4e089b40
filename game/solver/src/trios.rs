//! Checks that a trio's rule leaves in reach all that the usual trio needs.
//!
//! Only brawling and striding could take anything away. The chain holds no step back, the spotlight comes to whoever is
//! steered, and one life changes no step or shot.

use std::sync::Arc;

use crate::describe_tile;
use hecatia_sim::content::Content;
use hecatia_sim::party::Party;
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Aspect, Body, Direction, Door, RunVariant, Ticks, Tile, TileSet};
use hecatia_sim::world::WorldRoom;

pub fn check(world_room: &WorldRoom, aspect: Aspect, content: &Arc<Content>) -> Result<(), String> {
    let can_take_away = matches!(aspect, Aspect::Brawling | Aspect::Striding);
    let Some(room) = world_room.room.as_ref().filter(|_| can_take_away) else { return Ok(()) };
    let party = Party::setting_out(content, 0, RunVariant { aspect, ..RunVariant::default() });
    let mut sim = RoomSim::new(party, room.clone(), 0, Ticks(0));
    let boss: Option<TileSet> = sim.mini_boss().map(|foe| foe.tiles().collect());
    sim.foes.clear();
    sim.admit(Door::BACK);
    let floor_of = |body: Body| TileSet::from_iter([sim.bodies[body].tile]).spread(sim.walkable(body));
    match sim.aspect() {
        Aspect::Brawling => {
            // An author may give a stone to one body, but a generated room must not depend on any one.
            let needed = if room.starts.is_some() { 1 } else { Body::ALL.len() };
            let reaches = Body::ALL.map(|body| RoomSim::whirl_zone(floor_of(body), 1));
            let stones = room.stones.iter().map(|&stone| TileSet::from_iter([stone]));
            let is_too_far =
                |&it: &TileSet| reaches.iter().filter(|&&reach| !(reach & it).is_empty()).count() < needed;
            // They throw at the rest, and every room is checked for shots.
            let is_near = |&it: &TileSet| !(sim.within_whirling_reach() & it).is_empty();
            let too_far =
                stones.chain(boss).filter(is_near).find(is_too_far).and_then(|target| target.iter().next());
            too_far.map_or(Ok(()), |tile| Err(format!("they cannot walk up to {}", describe_tile(tile))))
        }
        Aspect::Striding => Body::ALL.into_iter().try_for_each(|body| {
            let missed = (floor_of(body) - strode_to(&sim, body)).iter().next();
            missed.map_or(Ok(()), |tile| Err(format!("{body:?} cannot stop at {}", describe_tile(tile))))
        }),
        _ => Ok(()),
    }
}

/// Returns the tiles that `body` can stop on, with her sisters out of the way.
fn strode_to(sim: &RoomSim, body: Body) -> TileSet {
    let map = sim.stride_map(body);
    let start = sim.bodies[body].tile;
    // The length of a stride depends on the one before, so a tile is searched once for each way of coming to it.
    let mut seen = [TileSet::default(); Direction::ALL.len()];
    let mut frontier = vec![(start, Tile::default())];
    while let Some((from, last)) = frontier.pop() {
        for way in Direction::ALL {
            let to = map.landing(from, way.into(), last, TileSet::default());
            if to != from && !seen[way as usize].contains(to) {
                seen[way as usize].insert(to);
                frontier.push((to, way.offset()));
            }
        }
    }
    seen.into_iter().fold(TileSet::from_iter([start]), |all, tiles| all | tiles)
}
