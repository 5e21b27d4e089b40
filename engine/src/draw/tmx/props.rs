//! The tile objects of a layer, in drawing order, and which of them are in view.

use std::time::Duration;

use glam::{Vec2, vec2};

use super::cells::Cell;
use super::grid::box_around;
use super::tile::Pose;
use super::{Object, Shared, Tile};
use crate::draw::{Color, Rect, Sprite};

/// Props are passed over this many at a time. In the usual order, top down, each run is a thin band of the map.
const RUN: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Props {
    props: Vec<Prop>,
    run_bounds: Vec<Rect>,
}

#[derive(Clone, Debug)]
pub(super) struct Prop {
    /// Which of the layer's objects it is.
    index: usize,
    cell: Cell,
    position: Vec2,
    size: Vec2,
    radians: f32,
    opacity: f32,
    ground: f32,
    bounds: Rect,
}

impl Props {
    pub fn new(props: Vec<Prop>) -> Self {
        let around =
            |run: &[Prop]| box_around(run.iter().flat_map(|prop| [prop.bounds.min, prop.bounds.max]));
        Self { run_bounds: props.chunks(RUN).map(around).collect(), props }
    }

    /// Keeps the props of the objects that are marked, and numbers them as those will be.
    pub fn retain(&mut self, kept: &[bool]) {
        let indices: Vec<_> = (0..kept.len()).filter(|&index| kept[index]).collect();
        let renumbered = |prop: Prop| Some(Prop { index: indices.binary_search(&prop.index).ok()?, ..prop });
        *self = Self::new(self.props.drain(..).filter_map(renumbered).collect());
    }

    pub fn within(&self, view: Rect) -> impl Iterator<Item = &Prop> {
        let runs = self.props.chunks(RUN).zip(&self.run_bounds).filter(move |run| run.1.overlaps(view));
        runs.flat_map(|run| run.0).filter(move |prop| prop.bounds.overlaps(view))
    }
}

impl Prop {
    pub fn new(index: usize, object: &Object, cell: Cell, opacity: f32, shared: &Shared) -> Self {
        let &Object { position, size, rotation: radians, .. } = object;
        let bounds = object.bounds();
        let mut prop = Self { index, cell, position, size, radians, opacity, ground: bounds.max.y, bounds };
        let tile = &shared.tiles[cell.tile().index()];
        let Rect { min, max } = prop.pose(tile, shared).bounds(tile.size);
        // An upright picture starts on a whole pixel, as in Tiled, so that it is not blurred.
        if radians == 0.0 {
            prop.position = (position + min + 0.5).floor() - min;
        }
        prop.bounds = Rect { min: prop.position + min, max: prop.position + max };
        prop
    }

    pub fn sprite(&self, shared: &Shared, scroll: Vec2, time: Duration, tint: Color) -> Sprite {
        let shown = shared.tiles[self.cell.tile().index()].shown(&shared.tiles, time);
        let sprite =
            self.pose(shown, shared).sprite(shown.frame, self.position + scroll, self.ground + scroll.y);
        sprite.tint(tint.faded(self.opacity))
    }

    fn pose(&self, tile: &Tile, shared: &Shared) -> Pose {
        let mut pose = tile.pose(self.cell, self.size, shared.grid.is_hexagonal());
        pose.centre += self.size * (vec2(0.0, 1.0) - tile.style.pivot);
        if self.radians == 0.0 { pose } else { pose.turned(self.radians) }
    }
}
