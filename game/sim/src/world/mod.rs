//! A world as plain data: rooms on a grid, and the links between them. `docs/worlds.md` describes it.

mod arena;
mod goal;
mod hazard;
mod legend;
mod link;
mod palette;
mod piece;
mod placing;
mod puzzle;
mod room;
mod room_details;
mod room_file;
mod shape;
mod skin;
#[cfg(test)]
mod tests;
mod ways;
mod world_room;

pub use arena::{Arena, ArenaPhase, ArenaTile, BossScale};
pub use goal::{Goal, GoalKind, TrackStep};
pub use hazard::PlacedHazard;
pub use link::{DoorKey, ExtraLinkKind, Hallway, KeyId, Link, LinkId, LinkKind, Lock};
pub use palette::{AllowedFoes, FoeRole};
pub use piece::Piece;
pub use puzzle::{Puzzle, PuzzleKind};
pub use room::{DoorInfo, FoePlacement, Pickup, PickupKind, PlacedEncounter, PlacedFoe, Room, TutorialStep};
pub use shape::{DoorPosition, RoomShape, Section};
pub use skin::{RoomAirEffect, Skin};
pub use world_room::{Monster, RoomRole, RoomType, SkillLevel, WorldRoom};

use serde::Deserialize;

use crate::units::{FoeDifficulty, RunVariant, Tile, UnlockSet};

/// A room's place in [`World::rooms`].
pub type RoomId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Default)]
pub struct World {
    pub seed: u64,
    pub name: String,
    /// Whether it is an expedition, rather than the campaign or the authored route.
    pub is_expedition: bool,
    pub difficulty: FoeDifficulty,
    pub variant: RunVariant,
    /// Columns and rows.
    pub grid: Tile,
    pub start: RoomId,
    pub exit: RoomId,
    pub rooms: Vec<WorldRoom>,
    pub links: Vec<Link>,
    pub keys: Vec<DoorKey>,
    pub regions: Vec<Region>,
    /// A short way from the start, past every stone, to the exit. Supplies are counted along it.
    pub route: Vec<LinkId>,
}

/// A stretch of rooms with one theme and one piece of music.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub name: String,
    pub theme: Theme,
    pub episode: usize,
    pub sky: Sky,
    pub piece: String,
    pub palette: AllowedFoes,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    Castle,
    Caves,
    Hamlet,
    #[default]
    Ruins,
    Swamp,
    Warrens,
    Wasteland,
    Weald,
}

crate::all_variants!(Theme);
crate::variant_names!(Theme);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Sky {
    Night,
    Dusk,
    Hell,
    Marsh,
    Dawn,
    Storm,
}

crate::all_variants!(Sky);
crate::variant_names!(Sky);

impl World {
    /// The most characters in a name, so that any fits a title card.
    pub const LONGEST_NAME: usize = 31;

    /// Returns a world with no rooms yet.
    pub fn empty(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn is_campaign(&self) -> bool {
        !self.is_expedition && self.regions.len() > 1
    }

    /// Returns the unlocks that are left out in `room`. A campaign is too long for a small pool, so after its first episode none are.
    pub fn closed_in(&self, room: RoomId) -> UnlockSet {
        let is_early = !self.is_campaign() || self.regions[self.rooms[room].region].episode == 0;
        if is_early { self.variant.closed } else { UnlockSet::default() }
    }

    /// Returns the arena whose boss ends the world, if it ends so and not at a portal.
    pub fn finale(&self) -> Option<&Arena> {
        self.rooms[self.exit].arena()
    }

    /// Returns the rooms that [`Self::route`] goes through, from the start.
    pub fn route_rooms(&self) -> impl Iterator<Item = RoomId> + Clone {
        let onward = self.route.iter().scan(self.start, |here, &link| {
            *here = self.links[link].other_end(*here);
            Some(*here)
        });
        std::iter::once(self.start).chain(onward)
    }
}
