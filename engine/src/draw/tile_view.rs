use glam::{IVec2, Vec2};

use super::tiling::Phase;
use super::{Batch, Camera, Canvas, Order, Terrain, Tilemap};

/// The camera can move this many cells before the view needs more tiles.
const SLACK: i32 = 4;

/// Layers of tiles that draw in one call, and are uploaded again only when what is in view changes.
#[derive(Debug)]
pub struct TileView {
    layers: Vec<Layer>,
    phase: usize,
    batch: Batch,
}

#[derive(Debug)]
struct Layer {
    map: Tilemap,
    /// The cells that are in the batch, and the map's count of changes there when they were pushed.
    held: Option<((IVec2, IVec2), u64)>,
}

impl TileView {
    /// A view of `layers`, from the lowest up.
    pub fn new(layers: impl IntoIterator<Item = Tilemap>) -> Self {
        let layers = layers.into_iter().map(|map| Layer { map, held: None }).collect();
        Self { layers, phase: 0, batch: Batch::new(Order::AsPushed) }
    }

    /// Returns the layer at index `layer`, to read.
    pub fn layer(&self, layer: usize) -> Option<&Tilemap> {
        self.layers.get(layer).map(|layer| &layer.map)
    }

    /// Returns the terrain in a cell of the layer at index `layer`.
    pub fn get(&self, layer: usize, cell: IVec2) -> Option<Terrain> {
        self.layer(layer)?.get(cell)
    }

    /// Returns that layer's terrain at a point of the world.
    pub fn terrain_at(&self, layer: usize, point: Vec2) -> Option<Terrain> {
        self.layer(layer)?.terrain_at(point)
    }

    /// Fills or empties a cell of the layer at index `layer`, as [`Tilemap::set`] does.
    pub fn set(&mut self, layer: usize, cell: IVec2, terrain: Option<Terrain>) {
        if let Some(layer) = self.layers.get_mut(layer) {
            layer.map.set(cell, terrain);
        }
    }

    /// Points the view, and moves animations to step `phase`.
    pub fn update(&mut self, camera: Camera, canvas: &Canvas, phase: usize) {
        self.batch.set_camera(camera);
        if phase == self.phase && self.layers.iter().all(|layer| layer.is_current(camera, canvas)) {
            return;
        }
        self.phase = phase;
        let phase = Phase::new(phase, self.layers.iter().any(|layer| layer.map.has_animation()));
        self.batch.clear();
        for Layer { map, held } in &mut self.layers {
            let (first, end) = map.visible_cells(camera, canvas);
            let cells = (first - SLACK, end + SLACK);
            map.push_cells(&mut self.batch, cells, phase);
            *held = Some((cells, map.changes_within(cells)));
        }
    }

    /// Returns the batch to draw, as of the last [`update`](TileView::update).
    pub fn batch(&self) -> &Batch {
        &self.batch
    }
}

impl Layer {
    fn is_current(&self, camera: Camera, canvas: &Canvas) -> bool {
        let (first, end) = self.map.visible_cells(camera, canvas);
        self.held.is_some_and(|(cells, changes)| {
            cells.0.cmple(first).all()
                && end.cmple(cells.1).all()
// After zooming in, most of what is held is out of view.
&& (cells.1 - cells.0).cmple((end - first + 2 * SLACK) * 2).all()
                && self.map.changes_within(cells) == changes
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::ivec2;

    use super::*;
    use crate::draw::tilemap::tests::tall_map;

    #[test]
    fn it_refills_only_when_what_is_in_view_changes() {
        let (map, wall) = tall_map(4096);
        let mut view = TileView::new([map]);
        let refills = |view: &mut TileView, pixels: f32, phase| {
            let before = view.batch.contents_id();
            view.update(Camera::at(Vec2::splat(pixels)), &Canvas::new(160, 160), phase);
            view.batch.contents_id() != before
        };
        assert!(refills(&mut view, 1600.0, 0));
        assert!(!refills(&mut view, 1620.0, 0), "a small scroll");
        view.set(0, ivec2(3000, 3000), Some(wall));
        assert!(!refills(&mut view, 1620.0, 0), "a change far away");
        view.set(0, ivec2(105, 105), Some(wall));
        assert!(refills(&mut view, 1620.0, 0), "a change in view");
        assert!(refills(&mut view, 1620.0, 1), "the next phase");
        assert!(refills(&mut view, 47_990.0, 1), "a long scroll");
        assert_eq!(view.batch().len(), 1);
        view.set(0, ivec2(0, 0), Some(wall));
        assert!(refills(&mut view, -10_000.0, 1));
        refills(&mut view, -150.0, 1);
        assert_eq!(view.batch().len(), 1, "coming back from afar");
    }

    #[test]
    fn zooming_in_lets_go_of_the_tiles_that_left_the_view() {
        let (mut map, wall) = tall_map(256);
        map.fill(|_| Some(wall));
        let (mut view, canvas) = (TileView::new([map]), Canvas::new(160, 160));
        view.update(Camera::default().zoom(0.01), &canvas, 0);
        assert_eq!(view.batch().len(), 256 * 256);
        view.update(Camera::default(), &canvas, 0);
        assert_eq!(view.batch().len(), 14 * 15);
    }
}
