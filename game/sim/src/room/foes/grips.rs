//! Warnings that stay on a body wherever she goes, until she does what they ask.

use crate::units::{Body, Direction, Tile, Trio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// It is on each of these bodies while she faces the tile.
    Gaze { from: Tile, on: Trio<bool> },
    /// It is on this body until a sister is within `reach` steps.
    Circle { over: Body, reach: i32 },
    /// It is on both until they are `length` steps apart.
    Thread { pair: [Body; 2], length: i32 },
}

impl Grip {
    /// Returns the fewest turns or steps that would free `body`, were the three to stand and face so. She is free at 0.
    pub fn moves_to_escape(self, body: Body, tiles: Trio<Tile>, facings: Trio<Direction>) -> i32 {
        match self {
            Self::Gaze { from, on } => {
                i32::from(on[body] && facings[body] == Direction::of(from - tiles[body]))
            }
            Self::Circle { over, reach } if over == body => (steps_to_a_sister(body, tiles) - reach).max(0),
            Self::Thread { pair: pair @ [one, other], length } if pair.contains(&body) => {
                (length - tiles[one].steps_to(tiles[other])).max(0)
            }
            Self::Circle { .. } | Self::Thread { .. } => 0,
        }
    }

    /// Whether the attack is over as soon as nobody is in it. A gaze catches whoever looks back.
    pub(super) fn breaks(self) -> bool {
        !matches!(self, Self::Gaze { .. })
    }
}

pub(super) fn steps_to_a_sister(body: Body, tiles: Trio<Tile>) -> i32 {
    let sisters = tiles.iter().filter(|&(sister, _)| sister != body);
    sisters.map(|(_, tile)| tile.steps_to(tiles[body])).min().unwrap_or(0)
}
