//! The attacks that ask for more than a step off a marked tile, or that belong to one kind of foe.

use serde::Deserialize;

use super::{AttackRange, within};
use crate::units::Body;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum SpecialAttack {
    /// The eight tiles that are a knight's move from her.
    Fork,
    /// The tiles around the body that was steered last. No tile that a body is on is marked.
    Halo,
    /// The tile of the body that was steered last, or of the one that the attack before it was aimed at.
    Swoop,
    /// The tiles within range on the side of her where the nearest body is.
    Reap,
    /// Three tiles by three around the nearest body, who calls it off with this many accents.
    Flop(#[serde(deserialize_with = "within::<_, _, 1, 4>")] i32),
    /// The tile of this body.
    Burrow(Body),
    /// The two lanes beside the line of her last attack.
    Flanks,
    /// Each body that faces her, until she turns away.
    Gaze,
    /// The body furthest from her sisters, until one of them is within range of her.
    Circle,
    /// The two bodies nearest each other, until they are the range apart.
    Thread,
}

impl SpecialAttack {
    pub fn range(self) -> AttackRange {
        match self {
            Self::Fork | Self::Swoop | Self::Reap | Self::Flop(_) | Self::Burrow(_) | Self::Circle => {
                AttackRange::Melee
            }
            Self::Halo | Self::Flanks | Self::Gaze | Self::Thread => AttackRange::Ranged,
        }
    }

    pub fn threatens_one_body(self) -> bool {
        matches!(self, Self::Swoop | Self::Burrow(_))
    }

    /// Whether the foe ends it on the tile that she aimed at.
    pub fn moves_her(self) -> bool {
        matches!(self, Self::Fork | Self::Swoop | Self::Flop(_) | Self::Burrow(_) | Self::Circle)
    }

    /// Whether a room has only one such warning at a time. Two of them could ask for opposite things.
    pub fn takes_turns(self) -> bool {
        matches!(
            self,
            Self::Halo | Self::Flop(_) | Self::Burrow(_) | Self::Gaze | Self::Circle | Self::Thread
        )
    }
}
