//! The way through a world: where the party is, and when it moves on.
//!
//! It always moves on at a bar line, so a hallway's 32 beats are one phrase of the music.

mod encounters;
mod exploration;
mod one_ways;
mod retracing;
mod route;
mod shortcuts;
#[cfg(test)]
mod tests;
mod travel;
mod way_ahead;

use std::sync::Arc;

pub use encounters::{Answer, Meeting};
pub use exploration::{RoomProgress, WorldProgress};
pub use retracing::Retrace;
pub use route::load_route;
pub use way_ahead::FoodAdvice;

use crate::hallway::{Course, CueTally};

use crate::content::rules::FoeRules;
use crate::room::Outcome;
use crate::scoring::{FightScore, ScoreCard};
use crate::units::{Door, FoeDifficulty, Ticks};
use crate::world::{LinkId, Region, RoomId, RoomRole, World, WorldRoom};

/// The segments that a room and the hallway to it come to.
pub const SEGMENTS_A_ROOM: u32 = Course::QUARTERS + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Room(RoomId),
    Hallway(LinkId),
}

/// How the party changes place. A hallway is first walked to the right, from whichever end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TravelKind {
    Onward,
    Back,
    /// They wake at the last camp or the start, healed and fed.
    Waking,
    /// They enter the same place again, healed and with all that they first brought to it.
    Again,
    /// They go to another camp, or past the garden, without walking.
    Travelling,
}

/// A change of place, and its tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaceChange {
    pub way: TravelKind,
    pub by: Option<LinkId>,
    pub at: Ticks,
}

#[derive(Debug, Clone)]
pub struct Journey {
    pub world: Arc<World>,
    /// Decides luck and the foes' choices.
    pub seed: u64,
    pub at: Place,
    /// The room that they are in, or were in last.
    pub room: RoomId,
    pub arrival: PlaceChange,
    pub departure: Option<PlaceChange>,
    /// The way that has been chosen on the map, until they arrive.
    pub retrace: Option<Retrace>,
    /// How the journey ended, and when.
    pub outcome: Option<(Outcome, Ticks)>,
    /// Rooms left and quarters of hallways crossed, either way.
    pub segments: u32,
    pub clean_runs: u32,
    pub falls: u32,
    pub score: ScoreCard,
    /// The fight in this room, if there is or has been one on this visit.
    pub fight: Option<FightScore>,
    /// How the hallway that they have just left went, if it had hazards.
    pub last_run: Option<CueTally>,
    /// Whether this is the first room that they have seen of its region.
    pub is_in_a_new_region: bool,
    /// Whether they have never been in this room before.
    pub is_first_visit: bool,
    /// The way out of this room that leads toward the next stone or key, or else the exit.
    pub guide: Option<LinkId>,
    /// Whether an assist has ever been on.
    pub was_assisted: bool,
    /// Whether the journey ends with this one place.
    pub is_practice: bool,
    /// The one phase of a boss that is being practised.
    pub practised_phase: Option<usize>,
    pub exploration: WorldProgress,
    pub camp: RoomId,
}

impl Place {
    /// Returns each room and hallway of `world`'s planned route, in order.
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
            exploration: WorldProgress::new(&world),
            at: Place::Room(world.start),
            room: world.start,
            arrival: PlaceChange { way: TravelKind::Waking, by: None, at: now },
            departure: None,
            retrace: None,
            outcome: None,
            segments: 0,
            clean_runs: 0,
            falls: 0,
            score: ScoreCard::default(),
            fight: None,
            last_run: None,
            is_in_a_new_region: true,
            is_first_visit: true,
            guide: world.route.first().copied(),
            was_assisted: false,
            is_practice: false,
            practised_phase: None,
            camp: world.start,
            world,
            seed,
        }
    }

    /// Returns the present room, or `None` in a hallway.
    pub fn world_room(&self) -> Option<&WorldRoom> {
        (self.at == Place::Room(self.room)).then(|| &self.world.rooms[self.room])
    }

    pub fn title_of(&self, place: Place) -> &str {
        match place {
            Place::Room(room) => &self.world.rooms[room].title,
            Place::Hallway(link) => self.world.links[link].hallway.as_ref().map_or("", |it| &it.title),
        }
    }

    /// Returns the present region. A hallway is in the region that it leads to.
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

    /// Returns the door that they came into this room by.
    pub fn entrance(&self) -> Option<Door> {
        self.door_of(self.arrival.by?)
    }

    pub fn guided_door(&self) -> Option<Door> {
        self.door_of(self.guide?)
    }

    fn door_of(&self, link: LinkId) -> Option<Door> {
        self.world_room()?.links.iter().position(|&it| it == link).map(Door)
    }

    /// Returns the course of `link`'s hallway, unless it has been cleared.
    pub fn course_of(&self, link: LinkId) -> Option<&Course> {
        let hallway = self.world.links[link].hallway.as_ref();
        hallway.filter(|_| self.exploration.walked_from[link].is_none()).map(|hallway| &hallway.course)
    }

    /// Returns the world's difficulty, with what the foes have gained by the fights that have been won.
    pub fn difficulty(&self, rules: &FoeRules) -> FoeDifficulty {
        let growth = if self.world.is_campaign() { rules.campaign_growth } else { rules.expedition_growth };
        let rooms = self.world.rooms.iter().zip(&self.exploration.rooms);
        let won = rooms
            .filter(|(room, progress)| room.role.pace() == RoomRole::Fight && progress.is_cleared)
            .count();
        // Practice is played without the charms that the foes keep up with.
        let fights = if self.is_practice { 0 } else { growth.fights.min(won as i16) };
        let usual = self.world.difficulty;
        FoeDifficulty {
            damage: usual.damage.saturating_add(growth.damage * fights),
            hp: usual.hp.saturating_add(growth.hp * fights.unsigned_abs()),
            ..usual
        }
    }

    /// Whether they have ever left the start.
    pub fn has_begun(&self) -> bool {
        self.exploration.rooms[self.world.start].is_cleared
    }

    /// Returns the seed of the foes' choices, which changes after each fall.
    pub fn room_seed(&self) -> u64 {
        self.seed.wrapping_add(self.falls.into())
    }

    /// Returns the seed of this room's shop, which is the same on every visit.
    pub fn shop_seed(&self) -> u64 {
        self.world.seed.wrapping_mul(self.world.rooms.len() as u64).wrapping_add(self.room as u64)
    }
}
