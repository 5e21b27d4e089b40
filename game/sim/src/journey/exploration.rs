//! What the party has seen, done and found in a world.

use super::Answer;
use crate::units::TileSet;
use crate::world::{LinkId, RoomId, World};

#[derive(Debug, Clone)]
pub struct WorldProgress {
    /// The progress in each room, by [`RoomId`].
    pub rooms: Vec<RoomProgress>,
    /// By [`LinkId`]: the end that it was first walked from, once it has been.
    pub walked_from: Vec<Option<RoomId>>,
    /// Whether each key has been taken or each switch thrown, by [`KeyId`](crate::world::KeyId).
    pub keys: Vec<bool>,
    /// What they have chosen in encounters, in order.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RoomProgress {
    pub is_visited: bool,
    pub is_scouted: bool,
    pub is_cleared: bool,
    /// Its open chests, and where its pickups have been taken.
    pub opened: TileSet,
}

impl WorldProgress {
    pub fn new(world: &World) -> Self {
        let mut rooms = vec![RoomProgress::default(); world.rooms.len()];
        rooms[world.start].is_visited = true;
        Self {
            rooms,
            walked_from: vec![None; world.links.len()],
            keys: vec![false; world.keys.len()],
            answers: Vec::new(),
        }
    }

    /// Reveals `room` and every room one link from it, even through a secret or locked door.
    pub fn scout(&mut self, world: &World, room: RoomId) {
        let around = world.rooms[room].links.iter().map(|&link| world.links[link].other_end(room));
        for room in around.chain([room]) {
            self.rooms[room].is_scouted = true;
        }
    }

    /// Reveals `room` and every room within `links` of it, but for those back through `came_by`.
    pub fn survey(&mut self, world: &World, room: RoomId, came_by: Option<LinkId>, links: i32) {
        self.rooms[room].is_scouted = true;
        for &link in world.rooms[room].links.iter().filter(|&&link| links > 0 && Some(link) != came_by) {
            self.survey(world, world.links[link].other_end(room), Some(link), links - 1);
        }
    }

    /// Whether the party knows what is in `room`.
    pub fn knows(&self, room: RoomId) -> bool {
        self.rooms[room].is_visited || self.rooms[room].is_scouted
    }

    /// Whether the party knows that `room` exists, if only from a door that leads to it.
    pub fn knows_of(&self, world: &World, room: RoomId) -> bool {
        self.knows(room) || world.rooms[room].links.iter().any(|&link| self.knows_link(world, link))
    }

    /// Whether the party knows of a link: they know both ends, or have stood by it and it is not secret.
    pub fn knows_link(&self, world: &World, id: LinkId) -> bool {
        let link = &world.links[id];
        let has_stood_by = self.rooms[link.from].is_visited || self.rooms[link.to].is_visited;
        self.knows(link.from) && self.knows(link.to) || has_stood_by && !link.is_secret
    }

    /// Whether the party knows of a link and has its key.
    pub fn can_pass(&self, world: &World, id: LinkId) -> bool {
        self.knows_link(world, id) && world.links[id].lock.is_none_or(|key| self.keys[key])
    }

    pub fn rooms_seen(&self) -> usize {
        self.rooms.iter().filter(|room| room.is_visited).count()
    }

    pub fn stones_left(&self, world: &World) -> usize {
        world
            .rooms
            .iter()
            .zip(&self.rooms)
            .filter(|(_, it)| !it.is_cleared)
            .map(|(room, _)| room.stones())
            .sum()
    }

    /// Whether the seals of `room` stay shut, because another room before the next point of no return has a stone.
    pub fn keeps_seals(&self, world: &World, room: RoomId) -> bool {
        let has_stones =
            |other: RoomId| other != room && !self.rooms[other].is_cleared && world.rooms[other].stones() > 0;
        world.way(room, has_stones, |link| !world.links[link].has_no_return).is_some()
    }
}
