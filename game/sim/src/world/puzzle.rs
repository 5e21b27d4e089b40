//! The parts of a puzzle. It is solved when every goal is pressed and every bell rung, at once.

use serde::Deserialize;

use crate::units::{Body, Tile, TileSet};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum PuzzleKind {
    Chain,
    #[default]
    Formation,
    Relay,
    Terrain,
    Volley,
}

crate::all_variants!(PuzzleKind);
crate::variant_names!(PuzzleKind);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Puzzle {
    pub kind: PuzzleKind,
    /// Its prefab's rectangle. The chain drops when anybody leaves it.
    pub area: TileSet,
    /// The plates to stand on at once. Each is for one body, or for any.
    pub goals: Vec<(Tile, Option<Body>)>,
    /// A circuit's gates are open while all its plates are pressed. A circuit of three plates then stays open.
    pub plates: Vec<(Tile, usize)>,
    pub gates: Vec<(Tile, usize)>,
    /// Three or none. Bodies who stand on them are chained, and only then do goals count.
    pub shackles: Vec<Tile>,
    pub bells: Vec<(Tile, Body)>,
}

impl Puzzle {
    pub const CIRCUITS: usize = 3;
    /// The largest size that leaves a ring of floor in every room that can hold a puzzle.
    pub const LARGEST: Tile = Tile::new(13, 6);

    pub fn has_plate(&self, tile: Tile) -> bool {
        self.goals.iter().any(|goal| goal.0 == tile)
            || self.plates.iter().any(|plate| plate.0 == tile)
            || self.shackles.contains(&tile)
    }
}
