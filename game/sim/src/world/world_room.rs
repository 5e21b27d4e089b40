//! A room's part in its world.

use serde::Deserialize;

use super::{Arena, KeyId, LinkId, PlacedFoe, Room, RoomShape, Theme};
use crate::units::Tile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldRoom {
    pub title: String,
    /// Its column and row in the world's grid.
    pub cell: Tile,
    pub shape: RoomShape,
    pub role: RoomRole,
    pub theme: Theme,
    pub region: usize,
    /// Rooms share a quest when no lock or one-way route lies between them.
    pub quest: usize,
    pub is_outdoors: bool,
    /// In the order of its [`Door`](crate::units::Door)s. A camp has the first on its left.
    pub links: Vec<LinkId>,
    pub keys: Vec<KeyId>,
    /// The monsters that it has on hard.
    pub monsters: Vec<Monster>,
    /// Its tiles, and who is on them at the chosen skill. The start and the camps are side views, with none.
    pub room: Option<Room>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum RoomRole {
    Start,
    Camp,
    Fight,
    Boss,
    Puzzle,
    Rest,
    Secret,
    /// A room of the opening.
    Garden,
}

crate::variant_names!(RoomRole);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum RoomType {
    Storage,
    Quarters,
    Bathroom,
    Computer,
    Library,
    Armoury,
    Plant,
    Torture,
}

crate::all_variants!(RoomType);
crate::variant_names!(RoomType);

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
pub enum SkillLevel {
    Easy,
    #[default]
    Medium,
    Hard,
}

crate::all_variants!(SkillLevel);
crate::variant_names!(SkillLevel);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monster {
    pub planted: PlacedFoe,
    /// She is there at this skill, and at those above.
    pub from_skill: SkillLevel,
}

impl WorldRoom {
    /// Returns a room with no name, links or tiles yet.
    pub fn new(cell: Tile, role: RoomRole) -> Self {
        Self {
            title: String::new(),
            shape: RoomShape::Small,
            theme: Theme::default(),
            region: 0,
            quest: 0,
            is_outdoors: false,
            links: Vec::new(),
            keys: Vec::new(),
            monsters: Vec::new(),
            room: None,
            cell,
            role,
        }
    }

    pub fn arena(&self) -> Option<&Arena> {
        self.room.as_ref()?.arena.as_ref()
    }

    /// Whether it is a built room, under a roof.
    pub fn has_a_roof(&self) -> bool {
        !self.is_outdoors && self.shape != RoomShape::Natural
    }

    pub fn stones(&self) -> usize {
        self.room.as_ref().map_or(0, |room| room.stones.len())
    }
}

impl RoomRole {
    pub fn is_side_view(self) -> bool {
        matches!(self, Self::Start | Self::Camp)
    }

    /// Returns whether the room is a fight, a puzzle or a rest to the player.
    pub fn pace(self) -> Self {
        match self {
            Self::Fight | Self::Boss => Self::Fight,
            Self::Puzzle | Self::Garden => self,
            _ => Self::Rest,
        }
    }
}

impl RoomType {
    pub fn title(self) -> &'static str {
        if self == Self::Plant { "processing plant" } else { self.name() }
    }
}
