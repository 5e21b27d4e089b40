//! Walking distances over a room's tiles.

use super::{Direction, Tile, TileSet};

/// A number for each tile, usually its steps from the nearest goal. It does not allocate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistanceField([[u8; TileSet::COLUMNS]; TileSet::ROWS]);

impl DistanceField {
    /// The number of a tile that was not reached. No walk in a room is this long.
    pub const FAR: i32 = u8::MAX as i32;

    pub fn empty() -> Self {
        Self([[u8::MAX; TileSet::COLUMNS]; TileSet::ROWS])
    }

    /// Measures the steps to the nearest of `goals` over `open` tiles. The goals themselves need not be open.
    pub fn to(goals: TileSet, open: TileSet) -> Self {
        let mut field = Self::empty();
        for (steps, ring) in (0..Self::FAR).zip(goals.flood(open)) {
            for tile in ring.iter() {
                field.lower(tile, steps);
            }
        }
        field
    }

    pub fn at(&self, tile: Tile) -> i32 {
        self.0
            .get(tile.y as usize)
            .and_then(|row| row.get(tile.x as usize))
            .map_or(Self::FAR, |&it| it.into())
    }

    /// Sets the number of `tile`, unless it has a lower one.
    pub fn lower(&mut self, tile: Tile, number: i32) {
        if let Some(slot) = self.0.get_mut(tile.y as usize).and_then(|row| row.get_mut(tile.x as usize)) {
            *slot = (*slot).min(number.clamp(0, Self::FAR) as u8);
        }
    }

    /// Returns the direction from `tile` to its lowest neighbour, if that is lower than `tile`.
    pub fn downhill(&self, tile: Tile) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .min_by_key(|&way| self.at(tile.toward(way)))
            .filter(|&way| self.at(tile.toward(way)) < self.at(tile))
    }
}
