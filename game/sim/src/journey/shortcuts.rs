//! Changing place without walking, and restoring a saved journey.

use std::sync::Arc;

use super::{Journey, Place, PlaceChange, TravelKind};
use crate::content::rules::TravelRules;
use crate::units::Ticks;
use crate::world::{Link, LinkId, RoomId, RoomRole, World};

/// The limit on a saved count, which is far more than any journey reaches.
const MOST_COUNTED: u32 = 100_000_000;

impl Journey {
    /// Whether they are at a camp of the campaign, and `room` is another that they have visited.
    pub fn can_travel_to(&self, room: RoomId) -> bool {
        let is_camp = |room: RoomId| self.world.rooms.get(room).is_some_and(|it| it.role == RoomRole::Camp);
        let is_free = self.world_room().is_some()
            && self.departure.is_none()
            && self.retrace.is_none()
            && self.world.is_campaign();
        is_free
            && room != self.room
            && is_camp(self.room)
            && is_camp(room)
            && self.exploration.rooms[room].is_visited
    }

    pub fn travel_to(&mut self, room: RoomId, now: Ticks, rules: &TravelRules) {
        if self.can_travel_to(room) {
            self.camp = room;
            self.depart(TravelKind::Travelling, None, now + rules.leave_side_view);
        }
    }

    /// Returns the room below the garden's drop, while they are still above it.
    pub fn past_the_garden(&self) -> Option<RoomId> {
        let landing = self.world.links.iter().find(|link| link.has_no_return)?.to;
        (self.world.is_campaign()
            && !self.is_practice
            && self.room < landing
            && self.departure.is_none()
            && self.retrace.is_none())
        .then_some(landing)
    }

    pub fn skip_garden(&mut self, now: Ticks, rules: &TravelRules) {
        if let Some(landing) = self.past_the_garden() {
            self.camp = landing;
            self.depart(TravelKind::Travelling, None, now + rules.leave_side_view);
        }
    }

    /// Marks every room of the garden as visited and cleared.
    pub(super) fn close_garden(&mut self) {
        let garden = self
            .world
            .rooms
            .iter()
            .zip(&mut self.exploration.rooms)
            .filter(|(room, _)| room.role == RoomRole::Garden);
        for (_, exploration) in garden {
            (exploration.is_visited, exploration.is_cleared) = (true, true);
        }
    }

    /// Restores the journey as it was on `entry` to this place, and counts a fall.
    pub fn try_again(&mut self, entry: &Self, at: Ticks) {
        let falls = self.falls + 1;
        let was_assisted = self.was_assisted;
        let arrival = PlaceChange { at, ..entry.arrival };
        *self = Self {
            falls,
            was_assisted,
            arrival,
            is_first_visit: false,
            is_in_a_new_region: false,
            last_run: None,
            ..entry.clone()
        };
    }

    /// Follows the planned route, clearing all that it passes, until it comes to `place`.
    pub fn skip_to(&mut self, place: Place) {
        let world = self.world.clone();
        let aside =
            if let Place::Room(room) = place { world.rooms[room].links.first().copied() } else { None };
        let mut route = world.route.iter().copied();
        while self.at != place {
            let by = match self.at {
                Place::Hallway(link) => Some(link),
                Place::Room(room) => {
                    for &key in world.rooms[room].keys.iter() {
                        self.exploration.keys[key] = true;
                    }
                    aside.filter(|&link| world.links[link].from == room).or_else(|| route.next())
                }
            };
            let Some(link) = by else { return };
            let is_back = self.exploration.walked_from[link].is_some_and(|from| from != self.room);
            self.go(PlaceChange {
                way: if is_back { TravelKind::Back } else { TravelKind::Onward },
                by,
                ..self.arrival
            });
        }
    }

    /// Enters a room by its first link, or a hallway from its near end, and clears nothing on the way.
    pub fn jump_to(&mut self, place: Place) {
        (self.room, self.arrival.way, self.arrival.by) = match place {
            Place::Room(room) => (room, TravelKind::Waking, self.world.rooms[room].links.first().copied()),
            Place::Hallway(link) => (self.world.links[link].from, TravelKind::Onward, Some(link)),
        };
        self.at = place;
        self.is_in_a_new_region = false;
    }

    /// Attaches `world` to a journey that was read from a file. Returns `None` if the journey does not fit that world.
    pub fn within(self, world: Arc<World>) -> Option<Self> {
        let exploration = &self.exploration;
        let rooms = world.rooms.len();
        let is_link = |link: LinkId| link < world.links.len();
        let is_walked_from_an_end =
            |(link, from): (&Link, &Option<RoomId>)| from.is_none_or(|it| it == link.from || it == link.to);
        let fits = (exploration.rooms.len(), exploration.walked_from.len(), exploration.keys.len())
            == (rooms, world.links.len(), world.keys.len())
            && self.room.max(self.camp) < rooms
            && self.arrival.by.into_iter().chain(self.guide).all(is_link)
            && world.links.iter().zip(&exploration.walked_from).all(is_walked_from_an_end)
            && self.departure.is_none()
            && self.outcome.is_none()
            && self.segments.max(self.clean_runs).max(self.falls) < MOST_COUNTED
            && self.last_run.is_none_or(|run| run.passes.max(run.misses) < MOST_COUNTED)
            && match self.at {
                Place::Room(room) => room == self.room,
                Place::Hallway(link) => is_link(link) && world.links[link].hallway.is_some(),
            };
        fits.then_some(Self { world, ..self })
    }
}
