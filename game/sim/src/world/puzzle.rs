//! The parts of a puzzle. It is solved when every goal is pressed and every bell rung, at once.

use serde::Deserialize;

use crate::units::{Body, Tile, TileSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum PuzzleKind {
    Chain,
    #[default]
    Formation,
    Relay,
    Terrain,
    Volley,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Puzzle {
    pub kind: PuzzleKind,
    /// Its prefab's rectangle. The chain drops when anybody leaves it.
    pub area: TileSet,
    /// Each is for one body, or for any.
    pub goals: Vec<(Tile, Option<Body>)>,
    /// A circuit's gates are open while all its plates are pressed. One of three plates stays open.
    pub plates: Vec<(Tile, usize)>,
    pub gates: Vec<(Tile, usize)>,
    /// Three or none. Bodies who stand on them are chained, and only then do goals count.
    pub shackles: Vec<Tile>,
    pub bells: Vec<(Tile, Body)>,
}

impl PuzzleKind {
    pub const ALL: [Self; 5] = [Self::Chain, Self::Formation, Self::Relay, Self::Terrain, Self::Volley];

    pub fn name(self) -> &'static str {
        ["chain", "formation", "relay", "terrain", "volley"][self as usize]
    }
}

impl Puzzle {
    pub const CIRCUITS: usize = 3;

    pub fn has_plate(&self, tile: Tile) -> bool {
        self.goals.iter().any(|goal| goal.0 == tile)
            || self.plates.iter().any(|plate| plate.0 == tile)
            || self.shackles.contains(&tile)
    }
}
