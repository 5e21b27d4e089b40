//! A top-down room as it is laid out, before anything happens in it.

use std::num::NonZeroUsize;

use super::{Arena, Goal, KeyId, LinkKind, Lock, Puzzle, RoomType};
use crate::content::{AmenityId, Content, EncounterId, FoeKind, ItemId};
use crate::units::{Direction, Door, Ground, Tile, TileSet, Trio};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Room {
    pub rows: Vec<Vec<Ground>>,
    /// Where they stand if they come in by no door, or by a room file's `<`.
    pub starts: Option<Trio<Tile>>,
    pub stones: Vec<Tile>,
    /// How many of them stand at first. Each of the rest comes up when one breaks.
    pub stones_at_once: Option<NonZeroUsize>,
    /// The way to its stones.
    pub goal: Goal,
    pub chests: Vec<Tile>,
    /// What its type gives when it is won, and who is met in it. Each stands on [`Ground::Works`].
    pub amenity: Option<(Tile, AmenityId)>,
    pub encounter: Option<PlacedEncounter>,
    pub pickups: Vec<Pickup>,
    pub planted: Vec<PlacedFoe>,
    /// What its stones hatch, in turn.
    pub brood: Vec<FoeKind>,
    pub is_dark: bool,
    /// The maps that it goes through, if it is a boss's own.
    pub arena: Option<Arena>,
    pub hazards: Vec<super::PlacedHazard>,
    /// The doorways by [`Door`]. One that is not here is a plain door.
    pub doorways: Vec<DoorInfo>,
    pub puzzle: Option<Puzzle>,
    pub furnished_as: Option<RoomType>,
    /// The name of its skin, and of that of the building on each side, in the order of [`Direction::ALL`].
    pub skin: Option<String>,
    pub facades: [Option<String>; 4],
    /// The walls that have a window.
    pub windows: Vec<Tile>,
    /// What it teaches, in order, and where Junko stands to watch.
    pub tutorial: Vec<TutorialStep>,
    pub host: Option<Tile>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DoorInfo {
    pub kind: LinkKind,
    pub lock: Option<Lock>,
    pub key: Option<KeyId>,
    pub is_secret: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedEncounter {
    pub tile: Tile,
    pub id: EncounterId,
    /// Whether it is her second meeting.
    pub is_return: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pickup {
    pub tile: Tile,
    pub gift: PickupKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickupKind {
    Item(ItemId),
    /// A key to take, or a switch to throw.
    Key(KeyId, Lock),
    /// Every shot is stronger from then on.
    Upgrade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedFoe {
    pub tile: Tile,
    pub kind: FoeKind,
    pub post: FoePlacement,
}

/// Something that the opening teaches by having it done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum TutorialStep {
    One,
    Two,
    Three,
    Turn,
    Feed,
    Bomb,
    Accent,
    Groove,
    Trinity,
}

impl TutorialStep {
    /// Whether it teaches playing on the beat. Such a step keeps a stone whole until it is done.
    pub fn is_rhythm(self) -> bool {
        matches!(self, Self::Accent | Self::Groove | Self::Trinity)
    }
}

crate::all_variants!(TutorialStep);
crate::variant_names!(TutorialStep);

/// How a foe waits for the bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum FoePlacement {
    Free,
    /// She stays by her prize until somebody comes near.
    Guard,
    /// She stays in line with the way in until she has attacked.
    #[strum(serialize = "facing door")]
    FacingDoor,
    Cage,
    Ledge,
    /// She comes out of the wall above her tile when a stone is badly cracked.
    Closet,
    /// She comes out of the floor when somebody is near.
    #[strum(serialize = "pop-up")]
    PopUp,
    /// She appears when a stone is first hit.
    #[strum(serialize = "teleport-in")]
    TeleportIn,
}

crate::variant_names!(FoePlacement);

impl PickupKind {
    /// Whether it is a whole meal.
    pub fn is_a_meal(self, content: &Content) -> bool {
        matches!(self, Self::Item(item) if content.item(item).portion() >= Some(100))
    }
}

impl FoePlacement {
    pub fn is_a_trap(self) -> bool {
        matches!(self, Self::Closet | Self::PopUp | Self::TeleportIn)
    }

    pub fn is_a_pen(self) -> bool {
        matches!(self, Self::Cage | Self::Ledge)
    }
}

impl Room {
    pub const MAX_WIDTH: usize = 25;
    pub const MAX_HEIGHT: usize = 12;

    /// Returns a whole screen of `ground`.
    pub fn filled_with(ground: Ground) -> Self {
        Self { rows: vec![vec![ground; Self::MAX_WIDTH]; Self::MAX_HEIGHT], ..Self::default() }
    }

    /// Whether the room has a stone or a mini boss, and so can be won.
    pub fn is_a_fight(&self, content: &Content) -> bool {
        !self.stones.is_empty() || self.has_mini_boss(content)
    }

    pub fn has_mini_boss(&self, content: &Content) -> bool {
        self.planted.iter().any(|foe| content.foe(foe.kind).mini_boss)
    }

    /// Yields the tiles of its amenity and of its encounter.
    pub fn fixtures(&self) -> impl Iterator<Item = Tile> + use<> {
        self.amenity.map(|it| it.0).into_iter().chain(self.encounter.map(|it| it.tile))
    }

    /// Returns the whole meals that lie in it, or that its amenity gives.
    pub fn food(&self, content: &Content) -> usize {
        self.food_left(TileSet::default(), content)
    }

    /// Returns the meals that are left once what was on the `opened` tiles has been taken.
    pub fn food_left(&self, opened: TileSet, content: &Content) -> usize {
        let lying = self.pickups.iter().filter(|it| it.gift.is_a_meal(content) && !opened.contains(it.tile));
        lying.count()
            + self.amenity.filter(|it| !opened.contains(it.0)).map_or(0, |it| content.meals_from(it.1))
    }

    /// Returns the width and the height.
    pub fn size(&self) -> Tile {
        Tile::new(self.rows[0].len() as i32, self.rows.len() as i32)
    }

    pub fn contains(&self, tile: Tile) -> bool {
        (0..self.size().x).contains(&tile.x) && (0..self.size().y).contains(&tile.y)
    }

    /// Returns the ground at `tile`. Everything outside the room is wall.
    pub fn ground(&self, tile: Tile) -> Ground {
        if self.contains(tile) { self.rows[tile.y as usize][tile.x as usize] } else { Ground::Wall }
    }

    pub fn set(&mut self, tile: Tile, ground: Ground) {
        if self.contains(tile) {
            self.rows[tile.y as usize][tile.x as usize] = ground;
        }
    }

    pub fn door(&self, door: Door) -> Option<Tile> {
        self.tiles().find(|&(_, ground)| ground.door() == Some(door)).map(|(tile, _)| tile)
    }

    pub fn doorway(&self, door: Door) -> DoorInfo {
        let lock = (door == Door::EXIT).then_some(Lock::Seal);
        self.doorways.get(door.0).copied().unwrap_or(DoorInfo { lock, ..DoorInfo::default() })
    }

    /// Returns the way out through the door on `tile`: away from the first open ground beside it.
    pub fn outward(&self, tile: Tile) -> Direction {
        Direction::ALL
            .into_iter()
            .find(|way| !self.ground(tile - way.offset()).is_solid())
            .unwrap_or_default()
    }

    /// Returns the way that they face when they have come in by the door or the portal on `tile`.
    pub fn inward(&self, tile: Tile) -> Direction {
        if self.ground(tile).is_solid() { self.outward(tile).opposite() } else { Direction::Down }
    }

    /// Returns where the three stand after entering by `door`: as near it as they can walk, in key order.
    pub fn places_by(&self, door: Tile) -> Option<Trio<Tile>> {
        let is_free = |tile: Tile| {
            self.ground(tile).is_firm()
                && !self.chests.contains(&tile)
                && !self.stones.contains(&tile)
                && !self.puzzle.as_ref().is_some_and(|puzzle| puzzle.area.contains(tile))
        };
        let inward = self.inward(door);
        let mut ways = Direction::ALL;
        ways.sort_by_key(|&way| way != inward);
        let first = ways.into_iter().map(|way| door.toward(way)).find(|&tile| is_free(tile))?;
        // They stand abreast where they can.
        ways.sort_by_key(|way| !way.is_across(inward));
        let free_beside =
            |tile: Tile| ways.into_iter().map(move |way| tile.toward(way)).filter(|&it| is_free(it));
        let second = free_beside(first).next()?;
        let third = free_beside(first).chain(free_beside(second)).find(|&it| it != first && it != second)?;
        let mut places = [first, second, third];
        places.sort_by_key(|tile| (tile.x, tile.y));
        Some(Trio(places))
    }

    /// Returns every tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Tile, Ground)> + Clone {
        (0..)
            .zip(&self.rows)
            .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &ground)| (Tile::new(x, y), ground)))
    }
}
