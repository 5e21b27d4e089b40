//! Writes a room or an arena as a map for Tiled, with tilesets of ground and of things. `docs/tiled.md` describes
//! them, and `hecatia-data` reads them back.

mod arena;
mod ground;
mod map;
mod picture;
mod room;
#[cfg(test)]
mod tests;
mod things;
mod xml;

use hecatia_sim::units::Tile;
use hecatia_sim::world::{Piece, Room};

pub use map::Map;
pub use picture::Picture;
pub use room::PrefabPart;

/// The side of a tile, in pixels.
pub const TILE: i32 = 16;
/// The size of every picture that a [`Painter`] gives, in tiles.
pub const VIEW: Tile = Tile::new(25, 14);
/// The tile of a picture of scenery that shows the room's first tile.
pub const SCENERY_CORNER: Tile = Tile::new(0, 1);
/// The tile of a picture of a piece that shows the tile that was asked for.
pub const FOCUS: Tile = Tile::new(12, 11);

/// Draws parts of rooms as the game does.
pub trait Painter {
    type Error;

    /// Returns the ground of `room`, and then its walls over nothing. Its pieces are left out. Unless `is_dressed`, so are
    /// the ornaments and the light, which would show on a tile that is used again elsewhere.
    fn scenery(&mut self, room: &Room, is_dressed: bool) -> Result<[Picture; 2], Self::Error>;

    /// Returns `piece` alone, as it would look on `tile` of `room`, with the view on `focus`. An arena's set piece is
    /// a fixture of `Works`.
    fn piece(&mut self, room: &Room, tile: Tile, piece: Piece, focus: Tile) -> Result<Picture, Self::Error>;
}
