use std::sync::Arc;
use std::time::Duration;

use glam::{BVec2, IVec2, Vec2, ivec2};

use super::cells::{Cell, Cells};
use super::props::Props;
use super::{Object, Properties, Shared, Tile, TileId};
use crate::draw::{Batch, Canvas, Color, Frame, Rect, Sprite};

/// A layer of tiles, of objects or of one picture. What its groups set is already applied to it.
#[derive(Clone, Debug)]
pub struct Layer {
    /// Its class.
    pub class: String,
    /// Its custom properties, over those of its groups.
    pub properties: Properties,
    /// Whether it is drawn. A hidden layer can still be read, as one for collisions often is.
    pub is_visible: bool,
    /// What its colours are multiplied by. The alpha is its opacity.
    pub tint: Color,
    /// How far it scrolls when the camera moves by a pixel.
    pub parallax: Vec2,
    pub(super) name: String,
    pub(super) path: String,
    pub(super) offset: Vec2,
    pub(super) content: Content,
    pub(super) shared: Arc<Shared>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    /// `reach` is the box that any of the layer's pictures can cover, from its cell's bottom left corner.
    Tiles {
        cells: Cells,
        reach: Rect,
    },
    Objects {
        objects: Vec<Object>,
        props: Props,
    },
    Picture {
        frame: Frame,
        size: Vec2,
        repeats: BVec2,
    },
    Nothing,
}

impl Layer {
    /// Returns its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns its name after those of its groups: `"house/roof"`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Returns how far it is moved from the map's grid.
    pub fn offset(&self) -> Vec2 {
        self.offset
    }

    /// Returns its objects; none unless it is an object layer.
    pub fn objects(&self) -> &[Object] {
        if let Content::Objects { objects, .. } = &self.content { objects } else { &[] }
    }

    /// Removes the objects for which `keep` is false: a coin that was taken, or foes that the game now draws.
    pub fn retain_objects(&mut self, mut keep: impl FnMut(&Object) -> bool) {
        if let Content::Objects { objects, props } = &mut self.content {
            let kept: Vec<_> = objects.iter().map(&mut keep).collect();
            props.retain(&kept);
            let mut kept = kept.into_iter();
            objects.retain(|_| kept.next() == Some(true));
        }
    }

    /// Returns the tile in `cell`.
    pub fn tile(&self, cell: IVec2) -> Option<&Tile> {
        let Content::Tiles { cells, .. } = &self.content else { return None };
        self.shared.tiles.get(cells.get(cell)?.tile().index())
    }

    /// Returns its cell that holds a point of the world.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.shared.grid.cell_at(point - self.offset)
    }

    /// Returns the tile in the cell that holds `point`.
    pub fn tile_at(&self, point: Vec2) -> Option<&Tile> {
        self.tile(self.cell_at(point))
    }

    /// Returns every cell that holds a tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, &Tile)> {
        let (first, end) = self.range();
        let cells = (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| ivec2(x, y)));
        cells.filter_map(|cell| Some((cell, self.tile(cell)?)))
    }

    /// Fills or empties a cell of a tile layer. Outside the map, does nothing.
    pub fn set(&mut self, cell: IVec2, tile: Option<TileId>) {
        if let Content::Tiles { cells, reach } = &mut self.content {
            let placed = tile.filter(|id| id.index() < self.shared.tiles.len()).map(|id| Cell::new(id, 0));
            cells.set(cell, placed);
            if let Some(placed) = placed {
                *reach = self.shared.reach_with(*reach, placed);
            }
        }
    }

    /// Returns whether `area` overlaps a cell with a tile for which `flag` is true, of the tile or of this layer.
    pub fn flag_within(&self, area: Rect, flag: &str) -> bool {
        let (grid, is_all) = (&self.shared.grid, self.properties.flag(flag));
        let has_flag = |cell| self.tile(cell).is_some_and(|tile| is_all || tile.properties.flag(flag));
        // A point on a cell's edge overlaps nothing, but is in one cell.
        let mut found = has_flag(self.cell_at(area.centre()));
        let area = Rect { min: area.min - self.offset, max: area.max - self.offset };
        grid.visit(Rect { min: area.min - grid.size, max: area.max }, self.range(), |cell| {
            found = found || grid.overlaps(cell, area) && has_flag(cell);
        });
        found
    }

    fn range(&self) -> (IVec2, IVec2) {
        if let Content::Tiles { cells, .. } = &self.content { cells.range } else { Default::default() }
    }

    /// Pushes what `batch`'s camera can see of it, with animations at `time`.
    ///
    /// In a batch that sorts by y, a tile stands on its cell's bottom edge, and a tile object on its own.
    pub fn push_visible(&self, batch: &mut Batch, canvas: &Canvas, time: Duration) {
        let view = batch.camera().view(canvas);
        if !self.is_visible || !view.size().is_finite() {
            return;
        }
        let Shared { grid, tiles, parallax_origin } = &*self.shared;
        let scroll = (view.centre() + *parallax_origin) * (1.0 - self.parallax);
        let origin = self.offset + scroll;
        let from = |origin: Vec2| Rect { min: view.min - origin, max: view.max - origin };
        match &self.content {
            Content::Tiles { cells, reach } => {
                let origin = origin + Vec2::Y * grid.size.y;
                let area = Rect { min: from(origin).min - reach.max, max: from(origin).max - reach.min };
                grid.visit(area, cells.range, |at| {
                    if let Some(cell) = cells.get(at) {
                        let tile = &tiles[cell.tile().index()];
                        let (shown, foot) = (tile.shown(tiles, time), origin + grid.corner(at));
                        let pose = shown.pose(cell, tile.size_in_cell(grid.size), grid.is_hexagonal());
                        batch.push(pose.sprite(shown.frame, foot, foot.y).tint(self.tint));
                    }
                });
            }
            Content::Objects { props, .. } => {
                batch.extend(
                    props.within(from(scroll)).map(|prop| prop.sprite(&self.shared, scroll, time, self.tint)),
                );
            }
            &Content::Picture { frame, size, repeats } => {
                let (first, end) = ((from(origin).min / size).floor(), (from(origin).max / size).ceil());
                let first = Vec2::select(repeats, first, first.max(Vec2::ZERO)).as_ivec2();
                let end = Vec2::select(repeats, end, end.min(Vec2::ONE)).as_ivec2();
                for y in first.y..end.y {
                    for x in first.x..end.x {
                        let centre = origin + (ivec2(x, y).as_vec2() + 0.5) * size;
                        let foot = centre + Vec2::Y * size.y / 2.0;
                        batch.push(Sprite::new(frame, foot).lift(size.y / 2.0).tint(self.tint));
                    }
                }
            }
            Content::Nothing => {}
        }
    }
}

impl Shared {
    /// Returns `reach`, grown to hold the picture of `cell`.
    pub(super) fn reach_with(&self, reach: Rect, cell: Cell) -> Rect {
        let tile = &self.tiles[cell.tile().index()];
        let own =
            tile.pose(cell, tile.size_in_cell(self.grid.size), self.grid.is_hexagonal()).bounds(tile.size);
        reach.union(own)
    }
}
