//! Plans a short winning route: each branch as it is come to, by the way that costs the least hunger.

use std::collections::BTreeSet;

use super::draft::WorldDraft;
use hecatia_sim::world::RoomRole;

/// Says whether it walks its links at most one and a half times each, on average.
pub fn plan(draft: &mut WorldDraft) -> bool {
    let world = &draft.world;
    let (mut route, mut here) = (Vec::new(), world.start);
    let (mut is_held, mut is_visited) = (vec![false; world.keys.len()], vec![false; world.rooms.len()]);
    let has_stones = |room: usize| world.rooms[room].role.pace() != RoomRole::Rest;
    for &goal in draft.tour.iter().filter(|&&room| has_stones(room) || room == world.exit) {
        if is_visited[goal] {
            continue;
        }
        let is_open = |link: usize| world.links[link].lock.is_none_or(|key| is_held[key]);
        for link in world.way(here, |room| room == goal, is_open).unwrap_or_default() {
            here = world.links[link].other_end(here);
            is_visited[here] = true;
            world.rooms[here].keys.iter().for_each(|&key| is_held[key] = true);
            route.push(link);
        }
    }
    let is_direct = 2 * route.len() <= 3 * BTreeSet::from_iter(&route).len();
    draft.world.route = route;
    is_direct
}
