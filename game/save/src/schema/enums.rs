//! The small values that are stored: choices by their names, and tiles as pairs.

use hecatia_sim::{content, hallway, journey, units, world};
use serde::{Deserialize, Serialize};

/// Declares a stored twin of each enum. A variant that the simulation gains does not compile until it is listed here.
macro_rules! stored_enums {
    ($($name:ident = $twin:ty { $($variant:ident),* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name { $($variant),* }

        impl From<$twin> for $name {
            fn from(value: $twin) -> Self {
                type Twin = $twin;
                match value { $(Twin::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $twin {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),* }
            }
        }
    )*};
}

stored_enums! {
    Body = units::Body { Hell, Earth, Moon }
    Aspect = units::Aspect { Usual, Chained, Brawling, OneLife, Striding, Spotlit }
    Direction = units::Direction { Up, Down, Left, Right }
    TravelKind = journey::TravelKind { Onward, Back, Waking, Again, Travelling }
    Dodge = hallway::Dodge { Hop, Duck }
    Curio = content::CurioKind { Urn, Shrine, Fountain, Meal }
    Theme = world::Theme { Castle, Caves, Hamlet, Ruins, Swamp, Warrens, Wasteland, Weald }
    Sky = world::Sky { Night, Dusk, Hell, Marsh, Dawn, Storm }
    Skill = world::SkillLevel { Easy, Medium, Hard }
    Role = world::RoomRole { Start, Camp, Fight, Boss, Puzzle, Rest, Secret, Garden }
    RoomType = world::RoomType { Storage, Quarters, Bathroom, Computer, Library, Armoury, Plant, Torture }
    LinkKind = world::LinkKind { Hallway, Intrusion, Teleporter, Drop, Lift, Door, Stairs }
    ExtraLinkKind = world::ExtraLinkKind { Reconnection, Shortcut, WayBack, Loop }
    FoeRole = world::FoeRole { Free, Guard, Trap, Cage, Brood }
    FoePlacement = world::FoePlacement { Free, Guard, FacingDoor, Cage, Ledge, Closet, PopUp, TeleportIn }
    GoalKind = world::GoalKind { Standing, Fleeing, Waves, Echo, Push, Lantern, Chorus, Collapse }
    PuzzleKind = world::PuzzleKind { Chain, Formation, Relay, Terrain, Volley }
    TutorialStep = world::TutorialStep { One, Two, Three, Turn, Feed, Bomb, Accent, Groove, Trinity }
    MonsterAmount = hecatia_worldgen::MonsterAmount { Few, Normal, Many }
    Playlist = hecatia_worldgen::RegionMusicOrder { ByTheme, Shuffled }
}

/// A column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile(pub u16, pub u16);

impl From<units::Tile> for Tile {
    fn from(tile: units::Tile) -> Self {
        Self(tile.x as u16, tile.y as u16)
    }
}

impl From<Tile> for units::Tile {
    fn from(Tile(x, y): Tile) -> Self {
        Self::new(x.into(), y.into())
    }
}

/// A bit for each tile of each row, with the left column lowest.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TileSet([u32; 12]);

impl From<units::TileSet> for TileSet {
    fn from(tiles: units::TileSet) -> Self {
        let mut rows = [0; 12];
        for tile in tiles.iter() {
            rows[tile.y as usize] |= 1 << tile.x;
        }
        Self(rows)
    }
}

impl From<TileSet> for units::TileSet {
    fn from(TileSet(rows): TileSet) -> Self {
        let tiles = (0..12).flat_map(|y| (0..32).map(move |x| units::Tile::new(x, y)));
        tiles.filter(|tile| rows[tile.y as usize] >> tile.x & 1 == 1).collect()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Lock {
    /// By its colour.
    Key(String),
    Switch,
    OtherSide,
    Seal,
}

impl From<world::Lock> for Lock {
    fn from(lock: world::Lock) -> Self {
        match lock {
            world::Lock::Key(colour) => Self::Key(world::Lock::COLOURS[colour].to_owned()),
            world::Lock::Switch => Self::Switch,
            world::Lock::OtherSide => Self::OtherSide,
            world::Lock::Seal => Self::Seal,
        }
    }
}

impl Lock {
    pub fn restore(&self) -> super::Checked<world::Lock> {
        Ok(match self {
            Self::Key(name) => {
                let colour = world::Lock::COLOURS.iter().position(|colour| colour == name);
                world::Lock::Key(colour.ok_or("a key has no such colour")?)
            }
            Self::Switch => world::Lock::Switch,
            Self::OtherSide => world::Lock::OtherSide,
            Self::Seal => world::Lock::Seal,
        })
    }
}
