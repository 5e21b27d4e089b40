//! Tilemaps: a huge one that scrolls, and tall walls that sort with sprites.

use hecatia_engine::draw::{
    Atlas, AutotileLayout, Batch, Camera, Color, Cut, Image, Neighbours, Order, Strip, Terrain, TileView,
    Tilemap, Tiling,
};
use hecatia_engine::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};

use super::sprites::Moving;
use super::{Scene, canvas};
use crate::Error;

const CELL: u32 = 16;
const GODOTS_BLANK_CELL: usize = 22;
const PIXELS_A_FRAME: f32 = 4.0;
const FRAMES_BETWEEN_EDITS: u32 = 30;

/// An autotile with a light rim on each open side, over a dark face `rise` pixels tall.
fn add_autotile(atlas: &mut Atlas, color: u32, rise: u32) -> Result<Strip, Error> {
    let tile = uvec2(CELL, CELL + rise);
    let sheet = Image::from_fn(uvec2(12, 4) * tile, |at| {
        let cell = (at / tile).dot(uvec2(1, 12)) as usize;
        let neighbours = Neighbours::TEMPLATE[cell - usize::from(cell > GODOTS_BLANK_CELL)];
        let at = at % tile;
        let side = |along: u32| i32::from(along >= CELL - 2) - i32::from(along < 2);
        let toward = ivec2(side(at.x), side(at.y));
        let is_rim = toward != IVec2::ZERO && !neighbours.has(toward);
        Color::hex(if at.y >= CELL {
            0x2c2545
        } else if is_rim {
            0xc8c2d3
        } else {
            color
        })
    });
    Ok(atlas.add_strip(&sheet, Cut::autotile(tile, AutotileLayout::Godot).anchor(vec2(0.0, rise as f32)))?)
}

/// Winding patches that cover about a third of any map.
fn is_in_patch(cell: IVec2) -> bool {
    let wave = |along: i32, period: i32| (along.rem_euclid(2 * period) - period).abs();
    wave(cell.x + wave(cell.y, 7), 6) + wave(cell.y + wave(cell.x, 11), 5) < 5
}

fn map_of(
    atlas: &Atlas,
    size: UVec2,
    tiling: Tiling,
    has: fn(IVec2) -> bool,
) -> Result<(Tilemap, Terrain), Error> {
    let mut map = Tilemap::new(size, Vec2::splat(CELL as f32))?;
    let terrain = map.add_terrain(atlas, tiling)?;
    map.fill(|cell| has(cell).then_some(terrain));
    Ok((map, terrain))
}

pub struct TallWalls {
    walls: Tilemap,
    actors: Moving,
}

impl TallWalls {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let tiling = Tiling::Auto(add_autotile(atlas, 0x585076, CELL)?);
        let (walls, _) = map_of(atlas, canvas().size / CELL, tiling, is_in_patch)?;
        Ok(Self { walls, actors: Moving::anchored(atlas, Order::ByY, vec2(0.0, CELL as f32))? })
    }
}

impl Scene for TallWalls {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        self.actors.populate(count)
    }

    fn advance(&mut self) {
        self.actors.advance();
        self.walls.push_visible(&mut self.actors.batch, &canvas(), 0);
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        self.actors.batches(lend);
    }
}

pub struct Scrolling {
    atlas: Atlas,
    floor: Strip,
    water: Strip,
    view: TileView,
    terrain: Option<Terrain>,
    /// How far the camera can go.
    travel: Vec2,
    frame: u32,
}

impl Scrolling {
    pub fn new(atlas: &mut Atlas) -> Result<Self, Error> {
        let slabs = Image::from_fn(uvec2(4 * CELL, CELL), |at| Color::hex(0x24523a + at.x / CELL * 0x040602));
        let floor = atlas.add_strip(&slabs, Cut::new(UVec2::splat(CELL), 4))?;
        let water = add_autotile(atlas, 0x17596a, 0)?;
        Ok(Self {
            atlas: atlas.clone(),
            floor,
            water,
            view: TileView::new([]),
            terrain: None,
            travel: Vec2::ONE,
            frame: 0,
        })
    }
}

impl Scene for Scrolling {
    fn populate(&mut self, count: usize) -> Result<(), Error> {
        let size = UVec2::splat(count.isqrt() as u32);
        let (floor, _) = map_of(&self.atlas, size, Tiling::Varied(self.floor), |_| true)?;
        let (water, terrain) = map_of(&self.atlas, size, Tiling::Auto(self.water), is_in_patch)?;
        self.view = TileView::new([floor, water]);
        self.terrain = Some(terrain);
        self.travel = ((size * CELL).as_vec2() - canvas().size.as_vec2()).max(Vec2::ONE);
        Ok(())
    }

    fn advance(&mut self) {
        self.frame += 1;
        let there_and_back = Vec2::splat(self.frame as f32 * PIXELS_A_FRAME) % (2.0 * self.travel);
        let position = (there_and_back - self.travel).abs();
        if self.frame.is_multiple_of(FRAMES_BETWEEN_EDITS) {
            let middle = ((position + canvas().size.as_vec2() / 2.0) / CELL as f32).as_ivec2();
            self.view.set(1, middle, self.terrain.filter(|_| !is_in_patch(middle)));
        }
        self.view.update(Camera::at(position), &canvas(), 0);
    }

    fn batches<'a>(&'a self, lend: &mut dyn FnMut(&'a Batch)) {
        lend(self.view.batch());
    }
}
