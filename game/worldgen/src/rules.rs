//! The seven rules for a good set of connections. Shapes are chosen by them, and worlds are surveyed by them.

use super::draft::MOST_EXITS;
use hecatia_sim::world::{DoorPosition, RoomShape, Section};

/// The rules in order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum ConnectionRule {
    Tips,
    OtherWall,
    SmallTurns,
    MegaHub,
    Pattern,
    LargeLeaf,
    TinyPassage,
}

hecatia_sim::all_variants!(ConnectionRule);

/// How a room is connected.
#[derive(Clone, Copy)]
pub struct RoomConnections<'a> {
    pub shape: RoomShape,
    pub ports: &'a [DoorPosition],
    /// The number of exits, teleporters included.
    pub exits: usize,
    pub is_start_or_exit: bool,
}

impl ConnectionRule {
    /// Returns the rule's number in OBLIGE's notes, and what it asks.
    pub fn about(self) -> (usize, &'static str) {
        match self {
            Self::OtherWall => (1, "no two exits share a wall"),
            Self::Tips => (2, "exits are at a shape's tips, or on three sides of a big rectangle"),
            Self::SmallTurns => (3, "a small room has at most two exits, at a right angle"),
            Self::MegaHub => (4, "a room with four exits is a big rectangle or a plus"),
            Self::Pattern => (5, "a big rectangle's exits make a T or a plus"),
            Self::LargeLeaf => (6, "a leaf is large"),
            Self::TinyPassage => (7, "a small room is a stalk, the start or the exit"),
        }
    }

    /// Returns whether `layout` keeps the rule, or `None` if it does not apply.
    pub fn holds(
        self,
        layout @ RoomConnections { shape, ports, exits, is_start_or_exit }: RoomConnections,
    ) -> Option<bool> {
        let is_used = |tip: Section| ports.iter().any(|port| port.section == tip);
        let tips_used = |shape: RoomShape| shape.tips().filter(|&tip| is_used(tip)).count();
        let sides =
            ports.iter().fold(0_u32, |sides, port| sides | 1 << port.side as u32).count_ones() as usize;
        let is_small = shape == RoomShape::Small;
        match self {
            Self::Tips => match shape {
                RoomShape::L(_) => Some(tips_used(shape) == 2),
                RoomShape::T(_) | RoomShape::Plus => {
                    Some(tips_used(shape) >= 3 && tips_used(shape) == ports.len())
                }
                RoomShape::Rect => (exits > 1).then_some(sides >= 3),
                RoomShape::Small | RoomShape::Natural => None,
            },
            // Walking from tip to tip crosses the room anyway.
            Self::OtherWall if sides < ports.len() && Self::Tips.holds(layout) == Some(true) => None,
            Self::OtherWall => (ports.len() > 1).then_some(sides == ports.len()),
            Self::SmallTurns => (is_small && exits > 1)
                .then(|| exits == 2 && !matches!(ports, [one, other] if !one.side.is_across(other.side))),
            Self::MegaHub => {
                (exits >= MOST_EXITS).then_some(matches!(shape, RoomShape::Rect | RoomShape::Plus))
            }
            Self::Pattern => (shape == RoomShape::Rect && ports.len() >= 3)
                .then(|| RoomShape::ALL.into_iter().any(|pattern| tips_used(pattern) == ports.len())),
            Self::LargeLeaf => (exits == 1 && !is_start_or_exit).then_some(!is_small),
            Self::TinyPassage => is_small.then_some(exits == 2 || is_start_or_exit),
        }
    }
}
