use glam::{IVec2, UVec2, Vec2, ivec2};

use super::tiling::{Phase, Rule, Tiling};
use super::{Atlas, Batch, Camera, Canvas, Rect, Sprite};
use crate::Error;

/// A kind of tile in one [`Tilemap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terrain(std::num::NonZeroU8);

#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    terrain: Option<Terrain>,
    /// The frame within a set, chosen when the cell or a neighbour last changed.
    tile: u8,
}

const CHUNK_SIDE: i32 = 32;

#[derive(Clone, Debug)]
struct Chunk {
    cells: [[Cell; CHUNK_SIDE as usize]; CHUNK_SIDE as usize],
    changes: u64,
}

/// One layer of tiles, whose pictures may be larger than their cells.
///
/// Only the 32 × 32 chunks that hold something take memory, and only the cells in view take time.
/// Push it to the batch that the actors are in to sort it with them, or keep it in a
/// [`TileView`](super::TileView) to pay nothing until it changes.
#[derive(Clone, Debug)]
pub struct Tilemap {
    size: IVec2,
    cell_size: Vec2,
    rules: Vec<Rule>,
    /// The one that its terrains are from.
    atlas: Option<Atlas>,
    /// How far any picture reaches from its cell's top left corner: up and left, then down and right.
    reach: (Vec2, Vec2),
    chunks: Vec<Option<Box<Chunk>>>,
}

impl Tilemap {
    /// The most cells a side.
    pub const MAX_SIDE: u32 = 32_768;

    /// An empty map of `size` cells, each `cell_size` pixels. A tile's anchor lands on its cell's
    /// top left corner, and it sorts by the cell's bottom edge.
    pub fn new(size: UVec2, cell_size: Vec2) -> Result<Self, Error> {
        Error::unless_within("cells a side", size.max_element().into(), Self::MAX_SIDE.into())?;
        let chunks = size.map(|side| side.div_ceil(CHUNK_SIDE as u32)).element_product();
        Ok(Self {
            size: size.as_ivec2(),
            cell_size,
            rules: Vec::new(),
            atlas: None,
            reach: (Vec2::ZERO, cell_size),
            chunks: vec![None; chunks as usize],
        })
    }

    /// Adds a kind of tile whose frames are in `atlas`. A map takes 255.
    pub fn add_terrain(&mut self, atlas: &Atlas, tiling: Tiling) -> Result<Terrain, Error> {
        let rule = Rule::new(tiling, atlas)?;
        let asked = self.rules.len() as u64 + 1;
        let id = u8::try_from(asked).ok().and_then(std::num::NonZeroU8::new);
        let id = id.ok_or(Error::TooMany { what: "terrains", asked, limit: u8::MAX.into() })?;
        let (low, high) = atlas.bounds(rule.strip);
        self.reach = (self.reach.0.min(low), self.reach.1.max(high));
        atlas.pictures().has_animated_terrain |= rule.is_animation();
        self.atlas = Some(atlas.clone());
        self.rules.push(rule);
        Ok(Terrain(id))
    }

    /// Returns the terrain at `cell`; none outside the map.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<Terrain> {
        self.cell(cell).terrain
    }

    /// Returns how many cells it has each way.
    pub fn size(&self) -> UVec2 {
        self.size.as_uvec2()
    }

    /// Returns the width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// Returns the cell that holds a point of the world, whether or not the map reaches it.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.cell_size).floor().as_ivec2()
    }

    /// Returns the terrain at a point of the world.
    #[inline]
    pub fn terrain_at(&self, point: Vec2) -> Option<Terrain> {
        self.get(self.cell_at(point))
    }

    /// Returns each filled cell that `area` overlaps, and does not only touch.
    pub fn terrains_within(&self, area: Rect) -> impl Iterator<Item = (IVec2, Terrain)> {
        let end = (area.max / self.cell_size).ceil().as_ivec2().min(self.size);
        cells_between(self.cell_at(area.min).max(IVec2::ZERO), end)
            .filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// Fills or empties `cell`, and retiles it and its eight neighbours. Outside the map, does nothing.
    pub fn set(&mut self, cell: IVec2, terrain: Option<Terrain>) {
        if !self.contains(cell) || self.get(cell) == terrain {
            return;
        }
        self.cell_mut(cell).terrain = terrain;
        for near in cells_between(cell - 1, cell + 2) {
            self.retile(near);
        }
    }

    /// Sets every cell to what `terrain_at` gives for it. For a whole map this is faster than
    /// [`set`](Tilemap::set), since each cell is tiled only once.
    pub fn fill(&mut self, mut terrain_at: impl FnMut(IVec2) -> Option<Terrain>) {
        for cell in cells_between(IVec2::ZERO, self.size) {
            let terrain = terrain_at(cell);
            if self.get(cell) != terrain {
                self.cell_mut(cell).terrain = terrain;
            }
        }
        for cell in cells_between(IVec2::ZERO, self.size) {
            self.retile(cell);
        }
    }

    /// Pushes the tiles that `batch`'s camera can see on `canvas`, at step `phase` of their animations.
    pub fn push_visible(&self, batch: &mut Batch, canvas: &Canvas, phase: usize) {
        let cells = self.visible_cells(batch.camera(), canvas);
        self.push_cells(batch, cells, Phase::new(phase, self.has_animation()));
    }

    /// Returns whether a terrain of this map, or of another from the same atlas, has several sets of frames.
    pub(super) fn has_animation(&self) -> bool {
        self.atlas.as_ref().is_some_and(|atlas| atlas.pictures().has_animated_terrain)
    }

    /// Returns the first cell whose picture can be seen, and the one past the last.
    pub(super) fn visible_cells(&self, camera: Camera, canvas: &Canvas) -> (IVec2, IVec2) {
        let view = camera.view(canvas);
        let first = ((view.min - self.reach.1) / self.cell_size).floor() + 1.0;
        let end = ((view.max - self.reach.0) / self.cell_size).ceil();
        let within = |cell: Vec2| cell.as_ivec2().clamp(IVec2::ZERO, self.size);
        (within(first), within(end))
    }

    pub(super) fn push_cells(&self, batch: &mut Batch, (first, end): (IVec2, IVec2), phase: Phase) {
        let (first, end) = (first.max(IVec2::ZERO), end.min(self.size));
        for y in first.y..end.y {
            // A chunk at a time, so that a view of a wide and empty map is cheap.
            for left in (first.x & -CHUNK_SIDE..end.x).step_by(CHUNK_SIDE as usize) {
                let Some(chunk) = self.chunk(ivec2(left, y)) else { continue };
                for x in left.max(first.x)..end.x.min(left + CHUNK_SIDE) {
                    let cell = chunk.cells[(y % CHUNK_SIDE) as usize][(x - left) as usize];
                    if let Some(rule) = cell.terrain.and_then(|terrain| self.rule(terrain)) {
                        let base = ivec2(x, y + 1).as_vec2() * self.cell_size;
                        batch.push(Sprite::new(rule.frame(cell.tile, phase), base).lift(self.cell_size.y));
                    }
                }
            }
        }
    }

    /// A number that grows whenever a cell in the range changes.
    pub(super) fn changes_within(&self, (first, end): (IVec2, IVec2)) -> u64 {
        let chunks = cells_between(first / CHUNK_SIDE, (end - 1) / CHUNK_SIDE + 1);
        chunks.filter_map(|chunk| Some(self.chunk(chunk * CHUNK_SIDE)?.changes)).sum()
    }

    fn retile(&mut self, at: IVec2) {
        if let Some(tile) = self.choose_tile(at).filter(|&tile| tile != self.cell(at).tile) {
            self.cell_mut(at).tile = tile;
        }
    }

    fn choose_tile(&self, at: IVec2) -> Option<u8> {
        let terrain = self.get(at)?;
        let is_same = |offset| self.get(at + offset) == Some(terrain);
        Some(self.rule(terrain)?.choose(at, is_same))
    }

    #[inline]
    fn rule(&self, terrain: Terrain) -> Option<&Rule> {
        self.rules.get(usize::from(terrain.0.get()) - 1)
    }

    fn contains(&self, at: IVec2) -> bool {
        at.as_uvec2().cmplt(self.size.as_uvec2()).all()
    }

    fn chunk_index(&self, at: IVec2) -> usize {
        let columns = (self.size.x + CHUNK_SIDE - 1) / CHUNK_SIDE;
        (at.y / CHUNK_SIDE * columns + at.x / CHUNK_SIDE) as usize
    }

    #[inline]
    fn chunk(&self, at: IVec2) -> Option<&Chunk> {
        self.contains(at).then(|| self.chunks[self.chunk_index(at)].as_deref())?
    }

    #[inline]
    fn cell(&self, at: IVec2) -> Cell {
        let within = at & (CHUNK_SIDE - 1);
        self.chunk(at).map_or_else(Cell::default, |chunk| chunk.cells[within.y as usize][within.x as usize])
    }

    fn cell_mut(&mut self, at: IVec2) -> &mut Cell {
        let index = self.chunk_index(at);
        let within = at & (CHUNK_SIDE - 1);
        let chunk = self.chunks[index]
            .get_or_insert_with(|| Box::new(Chunk { cells: Default::default(), changes: 0 }));
        chunk.changes += 1;
        &mut chunk.cells[within.y as usize][within.x as usize]
    }
}

fn cells_between(first: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| ivec2(x, y)))
}

#[cfg(test)]
pub(super) mod tests {
    use glam::{uvec2, vec2};
    use proptest::prelude::*;

    use super::*;
    use crate::draw::{Color, Cut, Frame, Image, Neighbours, Order};

    /// A map with one autotiled terrain, whose pictures are twice as tall as its 16 px cells.
    pub fn tall_map(side: u32) -> (Tilemap, Terrain) {
        let mut atlas = Atlas::new();
        let sheet = Image::from_fn(uvec2(47 * 16, 32), |_| Color::WHITE);
        let strip = atlas.add_strip(&sheet, Cut::new(uvec2(16, 32), 47).anchor(vec2(0.0, 16.0))).unwrap();
        let mut map = Tilemap::new(UVec2::splat(side), Vec2::splat(16.0)).unwrap();
        let wall = map.add_terrain(&atlas, Tiling::Auto(strip)).unwrap();
        (map, wall)
    }

    proptest! {
        #![proptest_config(crate::seeded(32))]

        #[test]
        fn edits_across_chunk_borders_leave_every_tile_right(
            edits in prop::collection::vec((28..37, 28..37, prop::bool::weighted(0.7)), 1..200),
        ) {
            let (mut map, wall) = tall_map(36);
            map.fill(|at| (at.element_sum() % 3 != 0).then_some(wall));
            for (x, y, filled) in edits {
                map.set(ivec2(x, y), filled.then_some(wall));
            }
            for at in (27..37).flat_map(|y| (27..37).map(move |x| ivec2(x, y))).filter(|&at| map.get(at).is_some()) {
                let expected = Neighbours::from_fn(|offset| map.get(at + offset).is_some()).tile();
                prop_assert_eq!(usize::from(map.cell(at).tile), expected);
            }
        }
    }

    #[test]
    fn a_tall_tile_below_the_screen_is_drawn_only_while_its_top_shows() {
        let (mut map, wall) = tall_map(4096);
        map.set(ivec2(4000, 4010), Some(wall));
        for (top, expected) in [(63_984.0, 0), (63_985.0, 1), (64_175.0, 1), (64_176.0, 0)] {
            let mut batch = Batch::new(Order::ByY);
            batch.set_camera(Camera::at(vec2(64_000.0, top)));
            map.push_visible(&mut batch, &Canvas::new(160, 160), 0);
            assert_eq!(batch.len(), expected, "camera at {top}");
        }
    }

    #[test]
    fn a_strip_of_the_wrong_length_is_refused() {
        let (mut map, _) = tall_map(4);
        assert!(map.add_terrain(&Atlas::new(), Tiling::Auto(Frame::PIXEL.into())).is_err());
    }
}
