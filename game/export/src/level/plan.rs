//! Which rooms make each map, what opens each lock, and the order in which the rooms are walked.

use hecatia_sim::world::{KeyId, LinkId, Lock, RoomId, World};

use super::Tag;
use crate::base::{BaseGame, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unlock {
    /// By its place in the base game's keys.
    Key(usize),
    Switch(Tag),
}

pub struct Plan {
    pub name: String,
    /// The region that gives it its sky and its music.
    pub region: usize,
    /// Those of the tour, as they are first come to, and then the rest.
    pub rooms: Vec<RoomId>,
    pub toured_rooms: usize,
    pub links: Vec<LinkId>,
    /// The way from the first room to `exit`.
    pub tour: Vec<LinkId>,
    pub exit: RoomId,
    /// By [`KeyId`]. A key that lies in another map has none, and its doors are not locked.
    pub unlocks: Vec<Option<Unlock>>,
    /// What opens the exit, in place of the cherry stones, and the room that holds it.
    pub seal: (Unlock, RoomId),
    pub last_tag: Tag,
}

impl Plan {
    /// Plans one map for an expedition, and one for each region of any other world.
    pub fn all(world: &World, game: &BaseGame, target: Target) -> Vec<Self> {
        if !world.is_campaign() {
            return Vec::from_iter(Self::new(world, game, target, None));
        }
        (0..world.regions.len()).filter_map(|region| Self::new(world, game, target, Some(region))).collect()
    }

    fn new(world: &World, game: &BaseGame, target: Target, region: Option<usize>) -> Option<Self> {
        let is_inside = |room: RoomId| region.is_none_or(|it| world.rooms[room].region == it);
        let is_own = |link: LinkId| is_inside(world.links[link].from) && is_inside(world.links[link].to);
        let goals: Vec<_> = world.route_rooms().filter(|&room| is_inside(room)).collect();
        let (&start, &exit) = goals.first().zip(goals.last())?;
        let holder = |key: KeyId| {
            world.rooms.iter().position(|room| room.keys.contains(&key)).filter(|&it| is_inside(it))
        };

        let mut rooms = vec![start];
        let mut tour = Vec::new();
        let mut here = start;
        let mut last_fight = None;
        for &goal in &goals {
            let is_open = |link: LinkId| {
                is_own(link)
                    && world.links[link].lock.and_then(holder).is_none_or(|room| rooms.contains(&room))
            };
            for link in world.way(here, |room| room == goal, is_open).unwrap_or_default() {
                here = world.links[link].other_end(here);
                tour.push(link);
                if world.links[link].has_no_return {
                    last_fight = None;
                }
                if !rooms.contains(&here) {
                    rooms.push(here);
                    if world.rooms[here].stones() > 0 || world.rooms[here].arena().is_some() {
                        last_fight = Some(here);
                    }
                }
            }
        }
        let toured_rooms = rooms.len();
        let mut links = Vec::new();
        let mut next = 0;
        while let Some(&room) = rooms.get(next) {
            for &link in world.rooms[room].links.iter().filter(|&&link| is_own(link)) {
                let other = world.links[link].other_end(room);
                if !links.contains(&link) {
                    links.push(link);
                }
                if !rooms.contains(&other) {
                    rooms.push(other);
                }
            }
            next += 1;
        }

        let mut ring = KeyRing { left: (0..game.keys.len()).collect(), last_tag: Tag(0), game };
        let mut unlocks = vec![None; world.keys.len()];
        // The locks on the tour come first, so that a map always has a key that it needs.
        for (index, &link) in tour.iter().chain(&links).enumerate() {
            let Some(key) = world.links[link].lock.filter(|&key| holder(key).is_some()) else { continue };
            // A door of Quake's uses its key up.
            let is_spent = target == Target::Quake
                && links.iter().filter(|&&it| world.links[it].lock == Some(key)).count() > 1;
            let lock = world.keys[key].lock;
            if unlocks[key].is_none() {
                let is_key = lock != Lock::Switch && !is_spent && index < tour.len();
                unlocks[key] = Some(if is_key { ring.key(lock.name()) } else { ring.switch() });
            }
        }
        let seal = (ring.key(""), last_fight.unwrap_or(exit));
        Some(Self {
            name: region.map_or(&world.name, |it| &world.regions[it].name).clone(),
            region: region.unwrap_or(0),
            last_tag: ring.last_tag,
            exit: here,
            rooms,
            toured_rooms,
            links,
            tour,
            unlocks,
            seal,
        })
    }

    /// Returns what must be taken or pressed in `room`.
    pub fn unlocks_in(&self, world: &World, room: RoomId) -> Vec<Unlock> {
        let own = world.rooms[room].keys.iter().filter_map(|&key| self.unlocks[key]);
        own.chain((self.seal.1 == room).then_some(self.seal.0)).collect()
    }
}

/// Deals out the base game's keys, and then switches.
struct KeyRing<'a> {
    game: &'a BaseGame,
    left: Vec<usize>,
    last_tag: Tag,
}

impl KeyRing<'_> {
    fn key(&mut self, colour: &str) -> Unlock {
        if self.left.is_empty() {
            return self.switch();
        }
        let same = self.left.iter().position(|&key| self.game.keys[key].colour == colour);
        Unlock::Key(self.left.remove(same.unwrap_or(0)))
    }

    fn switch(&mut self) -> Unlock {
        self.last_tag.0 += 1;
        Unlock::Switch(self.last_tag)
    }
}
