//! The way that is left from where the party stands, and the food that it will take.

use super::Journey;
use crate::party::Party;
use crate::units::Trio;
use crate::world::{LinkId, RoomId, RoomRole};

/// The food for a way, in meals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FoodAdvice {
    /// The fewest that keep each body from hunger.
    pub needed: Trio<i32>,
    /// Those that lie along it.
    pub on_the_way: i32,
    /// The fewest to buy, given that what lies ahead cannot be eaten until it is reached. Below 0, there are some to spare.
    pub shortfall: i32,
}

impl Journey {
    /// Returns the way to the next stone or key, or else to the exit. This room counts as won, and its keys as taken.
    pub fn way_onward(&self) -> Vec<LinkId> {
        self.legs_ahead().next().unwrap_or_default()
    }

    /// Returns the way past every stone and key that is left: as far as the next shop, and to the end.
    pub fn ways_ahead(&self) -> [Vec<LinkId>; 2] {
        let to_the_end: Vec<_> = self.legs_ahead().flatten().collect();
        let is_a_shop = |room: RoomId| room != self.room && self.world.rooms[room].role == RoomRole::Camp;
        let links = self.rooms_along(&to_the_end).position(is_a_shop).map_or(to_the_end.len(), |at| at + 1);
        [to_the_end[..links].to_vec(), to_the_end]
    }

    pub fn food_advice(&self, way: &[LinkId], party: &Party) -> FoodAdvice {
        let mut advice = FoodAdvice { shortfall: -party.meals(), ..FoodAdvice::default() };
        for (index, room) in self.rooms_along(way).enumerate() {
            let plans = party.plans(self.world.segments(&way[..=index]));
            advice.needed = Trio(plans.0.map(|plan| plan.safe_minimum));
            let short = advice.needed.0.iter().sum::<i32>() - party.meals() - advice.on_the_way;
            advice.shortfall = advice.shortfall.max(short);
            if self.rooms_along(&way[..index]).all(|earlier| earlier != room) {
                advice.on_the_way += self.meals_left_in(room, party);
            }
        }
        advice
    }

    /// Returns the whole meals that still lie in `room`.
    fn meals_left_in(&self, room: RoomId, party: &Party) -> i32 {
        let opened = self.exploration.rooms[room].opened;
        self.world.rooms[room].room.as_ref().map_or(0, |it| it.food_left(opened, &party.content)) as i32
    }

    /// Yields the room that each link of `way` leads to.
    fn rooms_along(&self, way: &[LinkId]) -> impl Iterator<Item = RoomId> {
        way.iter().scan(self.room, |room, &link| {
            *room = self.world.links[link].other_end(*room);
            Some(*room)
        })
    }

    /// Yields the cheapest way to each room that has a stone or a key left, in the planned order, and then to the exit.
    fn legs_ahead(&self) -> impl Iterator<Item = Vec<LinkId>> {
        let world = &self.world;
        let mut is_held = self.exploration.keys.clone();
        let mut is_done: Vec<_> = self.exploration.rooms.iter().map(|room| room.is_cleared).collect();
        let mut passed = vec![self.room];
        std::iter::from_fn(move || {
            let here = *passed.last()?;
            for room in passed.drain(..) {
                is_done[room] = true;
                for &key in &world.rooms[room].keys {
                    is_held[key] = true;
                }
            }
            let has_work = |&room: &RoomId| {
                !is_done[room] && world.rooms[room].stones() > 0
                    || world.rooms[room].keys.iter().any(|&key| !is_held[key])
            };
            let goal = world.route_rooms().find(has_work).unwrap_or(world.exit);
            let way = world.way(
                here,
                |room| room == goal,
                |link| world.links[link].lock.is_none_or(|key| is_held[key]),
            )?;
            for &link in &way {
                passed.push(world.links[link].other_end(passed.last().copied().unwrap_or(here)));
            }
            Some(way)
        })
    }
}
