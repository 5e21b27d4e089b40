//! A set of tiles, as one bit for each.

use std::ops::{BitAnd, BitOr, Sub};

use super::Tile;

/// Some of a room's tiles. Any that is off the screen is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileSet([u32; TileSet::ROWS]);

impl TileSet {
    pub const COLUMNS: usize = u32::BITS as usize;
    pub const ROWS: usize = 12;

    pub fn rectangle(corner: Tile, size: Tile) -> Self {
        let left_of = |x: i32| ((1_u64 << x.clamp(0, 32)) - 1) as u32;
        let row = left_of(corner.x + size.x) & !left_of(corner.x);
        let rows = corner.y..corner.y + size.y;
        Self(std::array::from_fn(|y| if rows.contains(&(y as i32)) { row } else { 0 }))
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Returns these tiles with the eight around each.
    pub fn grown(self) -> Self {
        self.widened().deepened()
    }

    /// Returns these tiles with the four beside each.
    pub fn beside(self) -> Self {
        self.widened() | self.deepened()
    }

    /// Yields these tiles, and then each ring of `open` tiles that is one step further away.
    /// Every flood and distance in a room is built on this.
    pub fn flood(self, open: Self) -> impl Iterator<Item = Self> {
        let mut unseen = open - self;
        std::iter::successors(Some(self), move |ring| {
            let next = ring.beside() & unseen;
            unseen = unseen - next;
            (!next.is_empty()).then_some(next)
        })
    }

    /// Returns the tiles of `open` that can be walked to from these.
    pub fn spread(self, open: Self) -> Self {
        self.flood(open).fold(Self::default(), Self::bitor) & open
    }

    /// Whether each tile can be walked to from any other.
    pub fn is_connected(self) -> bool {
        Self::from_iter(self.iter().next()).spread(self) == self
    }

    pub fn contains(&self, tile: Tile) -> bool {
        (0..32).contains(&tile.x) && self.0.get(tile.y as usize).is_some_and(|row| row >> tile.x & 1 == 1)
    }

    pub fn insert(&mut self, tile: Tile) {
        if let Some(row) = self.0.get_mut(tile.y as usize).filter(|_| (0..32).contains(&tile.x)) {
            *row |= 1 << tile.x;
        }
    }

    /// Yields the tiles row by row.
    pub fn iter(self) -> impl Iterator<Item = Tile> + Clone {
        let rows = (0..).zip(self.0).filter(|&(_, row)| row != 0);
        rows.flat_map(|(y, row): (i32, u32)| {
            let rests =
                std::iter::successors(Some(row), |rest| Some(rest & (rest - 1)).filter(|&it| it != 0));
            rests.map(move |rest| Tile::new(rest.trailing_zeros() as i32, y))
        })
    }

    fn widened(self) -> Self {
        Self(self.0.map(|row| row << 1 | row | row >> 1))
    }

    fn deepened(self) -> Self {
        let row = |y: usize| self.0.get(y).copied().unwrap_or(0);
        Self(std::array::from_fn(|y| row(y.wrapping_sub(1)) | row(y) | row(y + 1)))
    }

    fn combined(self, other: Self, combine: fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|y| combine(self.0[y], other.0[y])))
    }
}

impl BitOr for TileSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, u32::bitor)
    }
}

impl BitAnd for TileSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, u32::bitand)
    }
}

impl Sub for TileSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, |mine, theirs| mine & !theirs)
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let mut set = Self::default();
        for tile in tiles {
            set.insert(tile);
        }
        set
    }
}
