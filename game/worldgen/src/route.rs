//! Plans a short winning route: each branch as it is come to, by the way that costs the least hunger.

use std::collections::BTreeSet;

use super::draft::WorldDraft;
use hecatia_sim::world::RoomRole;

/// Plans the route, and returns whether it walks each of its links at most `most_walks` percent of once, on average.
pub fn plan(draft: &mut WorldDraft, most_walks: usize) -> bool {
    let world = &draft.world;
    let mut route = Vec::new();
    let mut here = world.start;
    let mut is_held = vec![false; world.keys.len()];
    let mut is_visited = vec![false; world.rooms.len()];
    let has_stones = |room: usize| world.rooms[room].role.pace() != RoomRole::Rest;
    for &goal in draft.tour.iter().filter(|&&room| has_stones(room) || room == world.exit) {
        if is_visited[goal] {
            continue;
        }
        let is_open = |link: usize| world.links[link].lock.is_none_or(|key| is_held[key]);
        for link in world.way(here, |room| room == goal, is_open).unwrap_or_default() {
            here = world.links[link].other_end(here);
            is_visited[here] = true;
            for &key in world.rooms[here].keys.iter() {
                is_held[key] = true;
            }
            route.push(link);
        }
    }
    let is_direct = 100 * route.len() <= most_walks * BTreeSet::from_iter(&route).len();
    draft.world.route = route;
    is_direct
}
