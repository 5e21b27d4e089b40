//! What the title's forms are set to: the next world, and the place to practise.

use std::sync::Arc;

use super::Game;
use super::choosing::beside;
use crate::saves::Met;
use hecatia_sim::journey::Place;
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::{RoomRole, World};
use hecatia_worldgen::{WorldParams, WorldSize};

#[derive(Debug)]
pub struct Plans {
    /// Its size is an expedition's.
    pub params: WorldParams,
    /// A place in the records, and the world that is there.
    pub met: usize,
    pub world: Option<Arc<World>>,
    pub sort: Sort,
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Room,
    Hallway,
    Boss,
}

impl Sort {
    pub const ALL: [Self; 3] = [Self::Room, Self::Hallway, Self::Boss];
}

impl Plans {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            params: WorldParams { seed, ..WorldParams::default() },
            met: 0,
            world: None,
            sort: Sort::Room,
            place: None,
        }
    }

    /// It has at most six digits, so that it is easy to pass on.
    pub(super) fn roll_seed(&mut self) {
        self.params.seed = Dice::new(self.params.seed, RngStream::Layout).below(1_000_000) as u64;
    }

    pub fn campaign(&self) -> WorldParams {
        WorldParams {
            size: WorldSize::Campaign,
            seed: self.params.seed,
            skill: self.params.skill,
            ..WorldParams::default()
        }
    }

    pub fn rooms(&self) -> usize {
        if let WorldSize::Rooms(rooms) = self.params.size { rooms } else { WorldSize::USUAL_ROOMS }
    }
}

impl Game {
    pub fn daily(&self) -> WorldParams {
        WorldParams { seed: self.setup.today, ..WorldParams::default() }
    }

    pub fn met(&self) -> Option<&Met> {
        self.shelf.records.met.get(self.plans.met)
    }

    /// Moves the choice of world by `by`.
    pub(super) fn choose_met(&mut self, by: i64) {
        self.plans.met = beside(0..self.shelf.records.met.len().max(1), self.plans.met, by);
        self.plans.world = self.met().and_then(|met| met.origin.world().ok());
        self.choose_place(0);
    }

    pub(super) fn choose_place(&mut self, by: i64) {
        let (Some(met), Some(world)) = (self.met(), &self.plans.world) else {
            return self.plans.place = None;
        };
        let is_of_the_sort = |room: &usize| {
            world
                .rooms
                .get(*room)
                .is_some_and(|it| (it.role == RoomRole::Boss) == (self.plans.sort == Sort::Boss))
        };
        let is_a_hallway = |link: &usize| world.links.get(*link).is_some_and(|it| it.hallway.is_some());
        let places: Vec<_> = match self.plans.sort {
            Sort::Hallway => met.hallways.iter().copied().filter(is_a_hallway).map(Place::Hallway).collect(),
            _ => met.rooms.iter().copied().filter(is_of_the_sort).map(Place::Room).collect(),
        };
        let current = self.plans.place.filter(|place| places.contains(place)).or(places.last().copied());
        self.plans.place = current.map(|current| beside(places.iter().copied(), current, by));
    }
}
