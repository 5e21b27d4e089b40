//! The ways between rooms, and the keys to them.

use std::fmt;

use super::{DoorPosition, RoomId};
use crate::hallway::Course;

/// A link's place in [`World::links`](super::World::links).
pub type LinkId = usize;
/// A key's place in [`World::keys`](super::World::keys).
pub type KeyId = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: RoomId,
    pub to: RoomId,
    pub kind: LinkKind,
    /// Where it leaves `from` and enters `to`. A teleporter uses no wall.
    pub ports: Option<[DoorPosition; 2]>,
    pub is_one_way: bool,
    /// It opens when every stone before it is broken, and there is no way back.
    pub has_no_return: bool,
    /// It looks like a cracked wall from `from`.
    pub is_secret: bool,
    pub lock: Option<KeyId>,
    /// Why it is there, if the world would hold together without it.
    pub extra: Option<ExtraLinkKind>,
    pub hallway: Option<Hallway>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum LinkKind {
    #[default]
    Hallway,
    /// One room opens straight into the next.
    Intrusion,
    Teleporter,
    Drop,
    Lift,
    /// It opens from one side.
    Door,
    /// A switch raises them.
    Stairs,
}

crate::variant_names!(LinkKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ExtraLinkKind {
    /// It joins two rooms of one quest.
    Reconnection,
    /// A second locked door, between two quests.
    Shortcut,
    /// The one-way way back from a one-way route.
    #[strum(serialize = "way back")]
    WayBack,
    /// A way back that goes round an empty corner.
    Loop,
}

crate::variant_names!(ExtraLinkKind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hallway {
    pub title: String,
    pub course: Course,
}

/// A key or a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoorKey {
    pub lock: Lock,
    /// Its number from 1, among the keys that look the same.
    pub number: usize,
}

/// What keeps a door shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// A key, by its index in [`Lock::COLOURS`].
    Key(usize),
    Switch,
    /// It is a one-way link's far end.
    OtherSide,
    /// It waits for every stone before it.
    Seal,
}

impl Link {
    pub fn new(from: RoomId, to: RoomId, kind: LinkKind) -> Self {
        Self {
            from,
            to,
            kind,
            ports: None,
            is_one_way: false,
            has_no_return: false,
            is_secret: false,
            lock: None,
            extra: None,
            hallway: None,
        }
    }

    pub fn other_end(&self, room: RoomId) -> RoomId {
        if room == self.from { self.to } else { self.from }
    }

    pub fn port_in(&self, room: RoomId) -> Option<DoorPosition> {
        Some(self.ports?[usize::from(room != self.from)])
    }

    pub fn leads_from(&self, room: RoomId) -> bool {
        room == self.from || !self.is_one_way
    }

    /// Returns the segments of hunger that it costs: the room that is left, and a hallway's quarters or a climb.
    pub fn segments(&self) -> u32 {
        1 + match self.kind {
            LinkKind::Hallway => Course::QUARTERS,
            LinkKind::Stairs => 1,
            _ => 0,
        }
    }

    /// Whether this extra link makes a cycle. A teleporter never does, even as a way back.
    pub fn closes_a_cycle(&self) -> bool {
        self.extra.is_some() && self.kind != LinkKind::Teleporter
    }
}

impl Lock {
    pub const COLOURS: [&str; 6] = ["red", "blue", "yellow", "green", "violet", "silver"];

    /// Returns the lock's frame in the sprites of locks.
    pub fn frame(self) -> usize {
        match self {
            Self::Key(colour) => colour,
            Self::Switch => Self::COLOURS.len(),
            Self::OtherSide => Self::COLOURS.len() + 1,
            Self::Seal => Self::COLOURS.len() + 2,
        }
    }

    pub fn name(self) -> &'static str {
        if let Self::Key(colour) = self { Self::COLOURS[colour] } else { "switch" }
    }
}

/// Writes the key's name, which is unique in its world: `red`, `switch`, `red-2`.
impl fmt::Display for DoorKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.number {
            1 => out.write_str(self.lock.name()),
            number => write!(out, "{}-{number}", self.lock.name()),
        }
    }
}
