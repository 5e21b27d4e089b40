//! Headings, and positions in half tiles.

use super::{Direction, SubTilePoint, Tile};

/// One of the eight ways to step. She faces `direction`, and `aside` makes it a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EightWayDirection {
    pub direction: Direction,
    pub aside: Option<Direction>,
}

impl EightWayDirection {
    pub fn offset(self) -> Tile {
        self.direction.offset() + self.aside.map_or(Tile::default(), Direction::offset)
    }
}

impl From<Direction> for EightWayDirection {
    fn from(direction: Direction) -> Self {
        Self { direction, aside: None }
    }
}

/// Where a body stands, counted in half tiles. With half steps she can be astride two tiles, or four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HalfTile(Tile);

impl HalfTile {
    /// Makes a spot on `tile`. `half` is 1 on each axis where she is half way to the next tile.
    pub fn new(tile: Tile, half: Tile) -> Self {
        Self(tile * 2 + half)
    }

    /// Returns the top left one of her tiles.
    pub fn tile(self) -> Tile {
        Tile::new(self.0.x.div_euclid(2), self.0.y.div_euclid(2))
    }

    pub fn half(self) -> Tile {
        self.0 - self.tile() * 2
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let tile = self.tile();
        let half = self.half();
        (0..=half.y).flat_map(move |y| (0..=half.x).map(move |x| tile + Tile::new(x, y)))
    }

    pub fn moved(self, heading: EightWayDirection, halves: i32) -> Self {
        Self(self.0 + heading.offset() * halves)
    }

    pub fn overlaps(self, other: impl Into<Self>) -> bool {
        let apart = self.0 - other.into().0;
        apart.x.abs() < 2 && apart.y.abs() < 2
    }

    pub fn centre(self) -> SubTilePoint {
        let half = self.half() * (SubTilePoint::PER_TILE / 2);
        self.tile().centre() + SubTilePoint { x: half.x, y: half.y }
    }
}

impl From<Tile> for HalfTile {
    fn from(tile: Tile) -> Self {
        Self(tile * 2)
    }
}
