//! What a level is made of, in terms that every game's writer can use.

use hecatia_sim::units::Direction;

use super::Point;
use crate::base::{Material, ThingKind};

/// A sector's place in [`Level::sectors`](super::Level::sectors).
pub type SectorId = usize;

/// Names the sectors that a line moves or teleports to. Hexen keeps it in a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tag(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sector {
    pub floor: i32,
    pub ceiling: i32,
    pub light: i32,
    /// The floor, and its side as a lower sector sees it. A side that is taller than its `height` is the wall's.
    pub ground: Material,
    /// The ceiling, and its side. With no side, that is the wall of the sector that sees it.
    pub roof: Material,
    pub wall: Material,
    /// The height that its walls' textures stand on.
    pub datum: i32,
    pub is_sky: bool,
    /// It is a door that passes for a wall.
    pub is_flush: bool,
    pub effect: Effect,
    pub tag: Tag,
    /// Nobody crosses its edges, which show this material if it has a side.
    pub barrier: Option<Material>,
    pub mover: Option<Mover>,
    pub trigger: Option<Trigger>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    None,
    Water,
    /// It hurts a little, or a lot.
    Slime,
    Lava,
    Flicker,
    Glow,
    Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    /// It opens this far.
    Door(i32),
    /// It rests at the top, and comes down this far.
    Lift(i32),
    /// The stair with this number from 0, which rises by one [`RISE`] more than that.
    Stair(i32),
}

/// The height of a stair.
pub const RISE: i32 = 16;
/// The most that stairs which a switch raises may climb.
pub const TALLEST_STAIRS: i32 = 20 * RISE;

/// What the edges of a sector do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub action: Action,
    /// The one neighbour that it works from, if not all.
    pub from: Option<SectorId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    // The player uses these.
    Door,
    /// With the key that has this place in the base game's.
    LockedDoor(usize),
    /// It stays open, and the automap shows a wall.
    SecretDoor,
    Switch(Tag),
    Lift(Tag),
    Exit,
    // The player walks over these.
    Trap(Tag),
    Stairs(Tag),
    Teleport(Tag),
}

/// A stretch of wall that is not its sector's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panel {
    pub material: Material,
    pub action: Option<Action>,
}

/// What fills a part of the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fill {
    Solid,
    /// Solid, with the panel that has this index on its sides.
    Panel(u16),
    Open(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing {
    pub kind: ThingKind,
    pub at: Point,
    /// A multiple of 45, anticlockwise from the east.
    pub degrees: i32,
    /// Whether it is there on easy, medium and hard.
    pub skills: [bool; 3],
    pub is_monster: bool,
    /// The one class of Hexen's that it is there for.
    pub class: Option<usize>,
    /// The teleporter whose landing it is.
    pub tag: Tag,
}

/// A part of the way from the start to the exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Toward a point, which may be passed by.
    Pass(Point),
    Reach(Point),
    /// Use the door or the switch that is that way.
    Open(Direction, SectorId),
    Press(Direction),
    /// Call the lift that is that way, and ride it at that point.
    Ride(Direction, SectorId, Point),
    WaitForStairs,
    /// Walk on to the first pad, and arrive on the second with this angle.
    Teleport(Point, Point, i32),
}

impl Fill {
    pub fn open(sector: SectorId) -> Self {
        Self::Open(sector as u16)
    }

    pub fn sector(self) -> Option<SectorId> {
        if let Self::Open(sector) = self { Some(sector.into()) } else { None }
    }
}

impl Sector {
    /// Returns its floor and ceiling once it has opened or risen.
    pub fn when_open(&self) -> (i32, i32) {
        match self.mover {
            Some(Mover::Door(height)) => (self.floor, self.floor + height),
            Some(Mover::Stair(number)) => (self.floor + (number + 1) * RISE, self.ceiling),
            _ => (self.floor, self.ceiling),
        }
    }
}

impl Trigger {
    pub fn anywhere(action: Action) -> Option<Self> {
        Some(Self { action, from: None })
    }
}

impl Thing {
    pub fn new(kind: ThingKind, at: Point) -> Self {
        Self { kind, at, degrees: 0, skills: [true; 3], is_monster: false, class: None, tag: Tag(0) }
    }

    pub fn facing(self, point: Point) -> Self {
        Self { degrees: ((point - self.at).degrees() / 45.0).round() as i32 % 8 * 45, ..self }
    }
}
