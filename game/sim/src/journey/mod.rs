//! The way through a world: where the party is, and when it moves on.
//!
//! It always moves on at a bar line, so a hallway's 32 beats are one phrase of the music.

mod exploration;
mod route;
mod shortcuts;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use exploration::{Exploration, RoomProgress};
pub use route::load_route;

use crate::content::Content;
use crate::hallway::{Course, HallwayTally, March};
use crate::party::Party;
use crate::room::{Outcome, RoomSim};
use crate::units::{Beats, Door, Ticks};
use crate::world::{KeyId, LinkId, PickupKind, Region, RoomId, RoomRole, World, WorldRoom};

/// A room, and the hallway that leads to it.
pub const SEGMENTS_A_ROOM: u32 = Course::QUARTERS + 1;
/// The least time between reaching a way out and being somewhere else, or falling and waking.
const LEAVING: Ticks = Ticks::QUARTER_BEAT;
const GATHERING: Ticks = Ticks::BEAT;
const FAINTING: Ticks = Beats(5).ticks();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Room(RoomId),
    Hallway(LinkId),
}

/// How a side view is crossed. A hallway is first walked to the right, from whichever end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TravelKind {
    Onward,
    Back,
    /// At the last camp or the start, whole and full.
    Waking,
    /// Into a boss's room again, whole and with all that they first came in with.
    Again,
    /// To another camp, or past the opening, with no walking.
    Travelling,
}

/// A change of place, and its tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transition {
    pub way: TravelKind,
    pub by: Option<LinkId>,
    pub at: Ticks,
}

#[derive(Debug, Serialize, Deserialize, Clone)]
pub struct Journey {
    #[serde(skip)]
    pub world: Arc<World>,
    /// Decides luck and the foes' choices.
    pub seed: u64,
    pub at: Place,
    /// The room that they are in, or were in last.
    pub room: RoomId,
    pub arrival: Transition,
    pub departure: Option<Transition>,
    /// How it ended, and when.
    pub outcome: Option<(Outcome, Ticks)>,
    /// Rooms left and quarters of hallways crossed, either way.
    pub segments: u32,
    pub clean_runs: u32,
    pub falls: u32,
    /// How the hallway that they have just left went, if it had hazards.
    pub last_run: Option<HallwayTally>,
    /// Whether this is the first room that they have seen of its region.
    pub is_in_a_new_region: bool,
    /// Whether they have never been in this room before.
    pub is_first_visit: bool,
    /// The way out of this room that leads toward the next stone or key, or else the exit.
    pub guide: Option<LinkId>,
    /// Whether an assist has ever been on.
    pub was_assisted: bool,
    /// Whether it ends with this one place.
    #[serde(skip)]
    pub is_practice: bool,
    #[serde(rename = "memory")]
    pub exploration: Exploration,
    pub camp: RoomId,
}

impl Place {
    /// Each room and hallway of `world`'s planned route, in order.
    pub fn along(world: &World) -> impl Iterator<Item = Self> {
        let onward = world.route.iter().zip(world.route_rooms().skip(1)).flat_map(|(&link, room)| {
            world.links[link]
                .hallway
                .as_ref()
                .map(|_| Self::Hallway(link))
                .into_iter()
                .chain([Self::Room(room)])
        });
        std::iter::once(Self::Room(world.start)).chain(onward)
    }
}

impl Journey {
    pub fn new(world: Arc<World>, seed: u64, now: Ticks) -> Self {
        Self {
            exploration: Exploration::new(&world),
            at: Place::Room(world.start),
            room: world.start,
            arrival: Transition { way: TravelKind::Waking, by: None, at: now },
            departure: None,
            outcome: None,
            segments: 0,
            clean_runs: 0,
            falls: 0,
            last_run: None,
            is_in_a_new_region: true,
            is_first_visit: true,
            guide: world.route.first().copied(),
            was_assisted: false,
            is_practice: false,
            camp: world.start,
            world,
            seed,
        }
    }

    /// None in a hallway.
    pub fn world_room(&self) -> Option<&WorldRoom> {
        (self.at == Place::Room(self.room)).then(|| &self.world.rooms[self.room])
    }

    pub fn title_of(&self, place: Place) -> &str {
        match place {
            Place::Room(room) => &self.world.rooms[room].title,
            Place::Hallway(link) => self.world.links[link].hallway.as_ref().map_or("", |it| &it.title),
        }
    }

    /// A hallway is in the region that it leads on to.
    pub fn region(&self) -> &Region {
        &self.world.regions[self.setting().region]
    }

    fn setting(&self) -> &WorldRoom {
        match self.at {
            Place::Room(room) => &self.world.rooms[room],
            Place::Hallway(link) => &self.world.rooms[self.world.links[link].to],
        }
    }

    pub fn has_shop(&self) -> bool {
        self.world_room().is_some_and(|world_room| world_room.role.is_side_view())
    }

    /// The door that they came into this room by.
    pub fn entrance(&self) -> Option<Door> {
        self.door_of(self.arrival.by?)
    }

    pub fn guided_door(&self) -> Option<Door> {
        self.door_of(self.guide?)
    }

    fn door_of(&self, link: LinkId) -> Option<Door> {
        self.world_room()?.links.iter().position(|&it| it == link).map(Door)
    }

    /// What is left of the planned route from here: to the next shop, and to the end.
    pub fn ways_ahead(&self) -> [&[LinkId]; 2] {
        let (world, rooms) = (&self.world, || self.world.route_rooms().enumerate());
        let here = rooms().find(|&(_, room)| room == self.room).map_or(0, |(step, _)| step);
        let camp = rooms().skip(here + 1).find(|&(_, room)| world.rooms[room].role == RoomRole::Camp);
        [&world.route[here..camp.map_or(world.route.len(), |(step, _)| step)], &world.route[here..]]
    }

    /// The meals that lie in the rooms of `way` that they have not been to.
    pub fn food_along(&self, way: &[LinkId], content: &Content) -> usize {
        let is_on_it = |room: &WorldRoom| room.links.iter().any(|link| way.contains(link));
        let rooms = self
            .world
            .rooms
            .iter()
            .zip(&self.exploration.rooms)
            .filter(|(room, exploration)| !exploration.is_visited && is_on_it(room));
        rooms.filter_map(|(room, _)| room.room.as_ref()).map(|room| room.food(content)).sum()
    }

    /// The hallway of `link`, as it is until it is cleared.
    pub fn course_of(&self, link: LinkId) -> Option<&Course> {
        let hallway = self.world.links[link].hallway.as_ref();
        hallway.filter(|_| self.exploration.walked_from[link].is_none()).map(|hallway| &hallway.course)
    }

    /// Whether they have ever left the start.
    pub fn has_begun(&self) -> bool {
        self.exploration.rooms[self.world.start].is_cleared
    }

    /// Foes choose anew after each fall.
    pub fn room_seed(&self) -> u64 {
        self.seed.wrapping_add(self.falls.into())
    }

    /// A shop is always the same.
    pub fn shop_seed(&self) -> u64 {
        self.world.seed.wrapping_mul(self.world.rooms.len() as u64).wrapping_add(self.room as u64)
    }

    /// Settles when they leave a side view, once they have walked off its end or fallen.
    pub fn watch_march(&mut self, march: &March, now: Ticks) {
        if march.party.has_fallen() {
            return self.fall(now);
        }
        let by = match (self.at, &self.world.rooms[self.room].links[..]) {
            (Place::Hallway(link), _) => Some(link),
            (_, [left, _, ..]) if march.is_going_back() => Some(*left),
            (_, links) => links.last().copied().filter(|_| !march.is_going_back()),
        };
        if march.is_over() && self.is_practice {
            self.outcome.get_or_insert((Outcome::Won, now));
        } else if march.is_over() {
            self.depart(
                if march.is_going_back() { TravelKind::Back } else { TravelKind::Onward },
                by,
                now + LEAVING,
            );
        }
    }

    /// Settles when they leave a room, once one has reached a door or all have fallen.
    pub fn watch_room(&mut self, sim: &RoomSim) {
        let exploration = &mut self.exploration.rooms[self.room];
        (exploration.opened, exploration.is_cleared) = (sim.opened, sim.are_doors_open());
        for pickup in sim.room.pickups.iter().filter(|pickup| sim.opened.contains(pickup.tile)) {
            if let PickupKind::Key(key, _) = pickup.gift {
                self.exploration.keys[key] = true;
            }
        }
        match (sim.outcome, sim.door_reached()) {
            (Some((Outcome::Lost, _)), _) => self.fall(sim.now),
            (Some(won), _) if self.is_practice => self.outcome = Some(won),
            (_, Some(Door::EXIT)) => _ = self.outcome.get_or_insert((Outcome::Won, sim.now)),
            (_, Some(door)) => {
                let by = self.world.rooms[self.room].links.get(door.0).copied();
                let is_back = by.is_some_and(|link| {
                    self.exploration.walked_from[link].is_some_and(|from| from != self.room)
                });
                self.depart(
                    if is_back { TravelKind::Back } else { TravelKind::Onward },
                    by,
                    sim.now + GATHERING,
                );
            }
            _ => {}
        }
    }

    /// Acts on any scouting that `party` has just done.
    pub fn hear_scouts(&mut self, party: &mut Party) {
        if std::mem::take(&mut party.has_scouted) {
            let around = match self.at {
                Place::Room(room) => room,
                Place::Hallway(link) => self.world.links[link].other_end(self.room),
            };
            self.exploration.scout(&self.world, around);
        }
    }

    fn fall(&mut self, now: Ticks) {
        if self.world.is_expedition || self.is_practice {
            self.outcome.get_or_insert((Outcome::Lost, now));
        } else if self.world.is_campaign()
            && self.world_room().is_some_and(|world_room| world_room.role == RoomRole::Boss)
        {
            self.depart(TravelKind::Again, None, now + GATHERING);
        } else {
            self.depart(TravelKind::Waking, None, now + FAINTING);
        }
    }

    fn depart(&mut self, way: TravelKind, by: Option<LinkId>, soonest: Ticks) {
        let bar = Beats::BAR.ticks().0;
        let at = Ticks((soonest.0 + bar - 1).div_euclid(bar) * bar);
        self.departure.get_or_insert(Transition { way, by, at });
    }

    /// Goes to another place, from the side view's `march` or from a room.
    pub fn travel(&mut self, transition: Transition, march: Option<&March>, party: &mut Party) {
        let has_fallen = transition.way == TravelKind::Waking;
        self.last_run = march.filter(|march| !march.is_safe() && !has_fallen).map(|march| march.tally);
        self.clean_runs += u32::from(self.last_run.is_some_and(HallwayTally::is_clean));
        match march.filter(|_| self.world_room().is_none()) {
            Some(march) => self.segments += march.tally.segments,
            None => {
                self.segments += 1;
                party.cross_segment();
            }
        }
        self.falls += u32::from(has_fallen);
        self.go(transition);
        if has_fallen {
            party.wake();
        }
        party.is_forewarned = match self.at {
            Place::Room(room) => self.exploration.rooms[room].is_scouted,
            Place::Hallway(link) => {
                self.exploration.rooms[self.world.links[link].other_end(self.room)].is_scouted
            }
        };
        party.boons_due += self.boons_earned();
        // Only on first coming, or a scout could be had by walking to and fro.
        if self.is_first_visit && self.room != self.world.exit {
            party.try_scouting();
        }
    }

    /// One at each new camp that they have fought their way to, and one more after an episode's boss.
    fn boons_earned(&self) -> i32 {
        let camp = self.world_room().filter(|world_room| {
            self.is_first_visit && world_room.role == RoomRole::Camp && world_room.region > 0
        });
        camp.map_or(0, |camp| 1 + i32::from(self.world.is_campaign() && camp.region % 2 == 0))
    }

    /// This room counts as done, and its keys as taken.
    fn find_guide(&self) -> Option<LinkId> {
        let (world, exploration) = (&self.world, &self.exploration);
        let is_held = |key: &KeyId| exploration.keys[*key] || world.rooms[self.room].keys.contains(key);
        let has_work = |room: RoomId| {
            room != self.room && !exploration.rooms[room].is_cleared && world.rooms[room].stones() > 0
                || !world.rooms[room].keys.iter().all(is_held)
        };
        let goal = world.route_rooms().find(|&room| has_work(room)).unwrap_or(world.exit);
        world
            .way(self.room, |room| room == goal, |link| world.links[link].lock.iter().all(is_held))?
            .first()
            .copied()
    }

    /// Where `passage` leads from here.
    pub fn place_after(&self, Transition { way, by, .. }: Transition) -> Place {
        let Some(id) = by else {
            return Place::Room(if matches!(way, TravelKind::Waking | TravelKind::Travelling) {
                self.camp
            } else {
                self.room
            });
        };
        let (link, left_end) = (&self.world.links[id], self.exploration.walked_from[id].unwrap_or(self.room));
        match self.at {
            Place::Room(_) if link.hallway.is_some() => Place::Hallway(id),
            Place::Room(room) => Place::Room(link.other_end(room)),
            Place::Hallway(_) if way == TravelKind::Back => Place::Room(left_end),
            Place::Hallway(_) => Place::Room(link.other_end(left_end)),
        }
    }

    fn go(&mut self, Transition { way, by, at }: Transition) {
        let world = self.world.clone();
        self.exploration.rooms[self.room].is_cleared |= way != TravelKind::Waking;
        if way == TravelKind::Travelling {
            self.close_garden();
        }
        (self.departure, self.arrival) = (None, Transition { way, by, at });
        (self.is_in_a_new_region, self.is_first_visit) = (false, false);
        match self.place_after(self.arrival) {
            place @ Place::Hallway(link) => {
                // From a camp, the way that they left it says nothing of the hallway's.
                let is_back = self.exploration.walked_from[link].is_some_and(|from| from != self.room);
                (self.at, self.arrival.way) =
                    (place, if is_back { TravelKind::Back } else { TravelKind::Onward });
                return;
            }
            Place::Room(room) => {
                by.into_iter()
                    .for_each(|link| _ = self.exploration.walked_from[link].get_or_insert(self.room));
                self.room = room;
            }
        }
        self.at = Place::Room(self.room);
        self.guide = self.find_guide();
        let world_room = &world.rooms[self.room];
        // Nobody should wake on the far side of a drop.
        if by.is_some_and(|link| world.links[link].has_no_return) {
            self.camp = self.room;
        }
        if world_room.role.is_side_view() {
            self.camp = self.room;
            let is_from_the_left = self.room != world.start && by == world_room.links.first().copied();
            self.arrival.way = by.map_or(TravelKind::Waking, |_| {
                if is_from_the_left { TravelKind::Onward } else { TravelKind::Back }
            });
        }
        let mut known =
            world.rooms.iter().zip(&self.exploration.rooms).filter(|(_, exploration)| exploration.is_visited);
        self.is_in_a_new_region = known.all(|(room, _)| room.region != world_room.region);
        self.is_first_visit = !std::mem::replace(&mut self.exploration.rooms[self.room].is_visited, true);
    }
}
