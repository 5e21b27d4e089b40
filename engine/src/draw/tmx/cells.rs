//! The cells of a tile layer. Only the chunks that hold something take memory.

use std::num::NonZeroU32;

use glam::IVec2;

use super::TileId;

const SIDE: i32 = 32;

/// A tile and how it is turned, packed as Tiled packs them: four flags over a number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(NonZeroU32);

impl Cell {
    pub const FLIP_X: u32 = 1 << 31;
    pub const FLIP_Y: u32 = 1 << 30;
    /// On a hexagonal map this turns by 60°.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    pub const TURN_120: u32 = 1 << 28;
    pub const FLAGS: u32 = 0xf << 28;

    pub fn new(tile: TileId, flags: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(tile.0) | flags & Self::FLAGS)
    }

    #[inline]
    pub fn tile(self) -> TileId {
        TileId((self.0.get() & !Self::FLAGS) - 1)
    }

    #[inline]
    pub fn has(self, flag: u32) -> bool {
        self.0.get() & flag != 0
    }
}

type Chunk = [Option<Cell>; (SIDE * SIDE) as usize];

#[derive(Clone, Debug)]
pub(super) struct Cells {
    /// The first cell, and the one past the last.
    pub range: (IVec2, IVec2),
    chunks_across: i32,
    chunks: Vec<Option<Box<Chunk>>>,
}

impl Cells {
    pub fn new((first, end): (IVec2, IVec2)) -> Self {
        let chunks = (end - first + SIDE - 1) / SIDE;
        Self {
            range: (first, end),
            chunks_across: chunks.x,
            chunks: vec![None; chunks.element_product() as usize],
        }
    }

    #[inline]
    pub fn get(&self, at: IVec2) -> Option<Cell> {
        let (chunk, within) = self.locate(at)?;
        self.chunks[chunk].as_ref()?[within]
    }

    pub fn set(&mut self, at: IVec2, cell: Option<Cell>) {
        if let Some((chunk, within)) = self.locate(at).filter(|_| self.get(at) != cell) {
            self.chunks[chunk].get_or_insert_with(|| Box::new([None; _]))[within] = cell;
        }
    }

    #[inline]
    fn locate(&self, at: IVec2) -> Option<(usize, usize)> {
        let (first, end) = self.range;
        if !(at.cmpge(first).all() && at.cmplt(end).all()) {
            return None;
        }
        let (chunk, within) = ((at - first) / SIDE, (at - first) % SIDE);
        Some(((chunk.y * self.chunks_across + chunk.x) as usize, (within.y * SIDE + within.x) as usize))
    }
}
