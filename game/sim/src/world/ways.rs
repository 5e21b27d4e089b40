//! Finding the way from room to room.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::{LinkId, RoomId, World};

impl World {
    /// Returns the links of the way that costs the least hunger, among those that `is_open`, to a room that `is_goal`.
    ///
    /// It looks no further than it must, so a short way is cheap to find in any world.
    pub fn way(
        &self,
        from: RoomId,
        is_goal: impl Fn(RoomId) -> bool,
        is_open: impl Fn(LinkId) -> bool,
    ) -> Option<Vec<LinkId>> {
        let mut came_by = BTreeMap::new();
        let mut frontier = BinaryHeap::from([Reverse((0, from, None))]);
        while let Some(Reverse((cost, mut here, by))) = frontier.pop() {
            if came_by.contains_key(&here) {
                continue;
            }
            came_by.insert(here, by);
            if is_goal(here) {
                let mut way: Vec<LinkId> = Vec::new();
                while let Some(link) = came_by[&here] {
                    way.insert(0, link);
                    here = self.links[link].other_end(here);
                }
                return Some(way);
            }
            for &id in self.rooms[here].links.iter().filter(|&&id| is_open(id)) {
                let link = &self.links[id];
                if link.leads_from(here) {
                    frontier.push(Reverse((cost + link.segments(), link.other_end(here), Some(id))));
                }
            }
        }
        None
    }

    pub fn segments(&self, way: &[LinkId]) -> u32 {
        way.iter().map(|&link| self.links[link].segments()).sum()
    }
}
