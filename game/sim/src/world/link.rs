//! The ways between rooms, and the keys to them.

use std::fmt;

use super::{Port, RoomId};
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
    pub ports: Option<[Port; 2]>,
    pub is_one_way: bool,
    /// It opens when every stone before it is broken, and there is no way back.
    pub has_no_return: bool,
    /// It looks like a cracked wall from `from`.
    pub is_secret: bool,
    pub lock: Option<KeyId>,
    /// Why it is there, if the world would hold together without it.
    pub extra: Option<ExtraLink>,
    pub hallway: Option<Hallway>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtraLink {
    /// It joins two rooms of one quest.
    Reconnection,
    /// A second locked door, between two quests.
    Shortcut,
    /// The one-way way back from a one-way route.
    WayBack,
    /// The lift that closes a loop of three rooms.
    Loop,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hallway {
    pub title: String,
    pub course: Course,
}

/// A key or a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorldKey {
    pub lock: Lock,
    /// From 1, among those that look the same.
    pub number: usize,
}

/// What keeps a door shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// By its place in [`Lock::COLOURS`].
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

    pub fn port_in(&self, room: RoomId) -> Option<Port> {
        Some(self.ports?[usize::from(room != self.from)])
    }

    pub fn leads_from(&self, room: RoomId) -> bool {
        room == self.from || !self.is_one_way
    }

    /// The segments of hunger that it costs: the room that is left, and any hallway's quarters.
    pub fn segments(&self) -> u32 {
        1 + if self.kind == LinkKind::Hallway { Course::QUARTERS } else { 0 }
    }

    /// A teleporter is never part of a cycle, even as a way back.
    pub fn closes_a_cycle(&self) -> bool {
        self.extra.is_some() && self.kind != LinkKind::Teleporter
    }
}

impl LinkKind {
    pub fn name(self) -> &'static str {
        ["hallway", "intrusion", "teleporter", "drop", "lift", "door"][self as usize]
    }
}

impl ExtraLink {
    pub fn name(self) -> &'static str {
        ["reconnection", "shortcut", "way back", "loop"][self as usize]
    }
}

impl Lock {
    pub const COLOURS: [&str; 6] = ["red", "blue", "yellow", "green", "violet", "silver"];

    /// Its frame in the sprites of locks.
    pub fn look(self) -> usize {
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

/// Its name, which no other in its world has: `red`, `switch`, `red-2`.
impl fmt::Display for WorldKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.number {
            1 => out.write_str(self.lock.name()),
            number => write!(out, "{}-{number}", self.lock.name()),
        }
    }
}
