use super::Outcome;
use crate::rules::{Beats, Body, Direction, Tile};

/// Something for the player to see or hear. The simulation never draws or plays it itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Stepped {
        body: Body,
        from: Tile,
        to: Tile,
        beat: Beats,
    },
    Bumped {
        body: Body,
    },
    Struck {
        body: Body,
        direction: Direction,
    },
    /// She is about to be hurt, unless she is already on her way out.
    Threatened {
        body: Body,
    },
    Hurt {
        body: Body,
    },
    Fell {
        body: Body,
    },
    Healed {
        body: Body,
    },
    Revived {
        body: Body,
    },
    /// A shot or a blow damaged a foe or a stone.
    Hit {
        by: Body,
        at: Tile,
    },
    Hatched {
        at: Tile,
    },
    Warned {
        at: Tile,
    },
    FoeFell {
        at: Tile,
    },
    StoneFell {
        at: Tile,
    },
    Ended(Outcome),
}
