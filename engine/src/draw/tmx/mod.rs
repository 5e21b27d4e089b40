//! Maps made in [Tiled](https://www.mapeditor.org), drawn as Tiled draws them and read back for collisions.
//!
//! ```no_run
//! # use hecatia_engine::{draw::*, Error};
//! # fn main() -> Result<(), Error> {
//! # let (mut atlas, mut batch, canvas) = (Atlas::new(), Batch::new(Order::AsPushed), Canvas::new(640, 360));
//! # let time = std::time::Duration::ZERO;
//! let map = TiledMap::open(&mut atlas, "assets/arena.tmx")?;
//! let start = map.object("start")?.position;
//! assert!(!map.flag_at(start, "solid"));
//! map.push_visible(&mut batch, &canvas, time);
//! # Ok(()) }
//! ```

mod cells;
mod decode;
mod files;
mod grid;
mod layer;
mod load;
mod object;
mod properties;
mod props;
mod repair;
mod tile;
mod tilesets;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use glam::{IVec2, Vec2};
pub use layer::Layer;
pub use object::{Object, Shape};
pub use properties::{Properties, Property};
pub use tile::{Tile, TileId};

use super::{Atlas, Batch, Canvas, Color, Rect, Strip};
use crate::Error;

/// A map from Tiled, with its tiles in an atlas. It is orthogonal, isometric, staggered or hexagonal.
#[derive(Clone, Debug)]
pub struct TiledMap {
    /// The colour that Tiled shows behind it, if it has one.
    pub background: Option<Color>,
    /// Its custom properties.
    pub properties: Properties,
    path: PathBuf,
    bounds: Rect,
    layers: Vec<Layer>,
    shared: Arc<Shared>,
    strips: Vec<Strip>,
}

/// What every layer needs of its map.
#[derive(Debug)]
struct Shared {
    grid: grid::Grid,
    tiles: Vec<Tile>,
    parallax_origin: Vec2,
}

impl TiledMap {
    /// The most cells a side.
    pub const MAX_SIDE: u32 = 32_768;
    /// The most cells that one layer of a file can list.
    pub const MAX_CELLS: u32 = 8192 * 8192;

    /// Reads a TMX file, with the tilesets, templates and pictures that it names, and adds its tiles to `atlas`.
    pub fn open(atlas: &mut Atlas, path: impl AsRef<Path>) -> Result<Self, Error> {
        load::map(atlas, path.as_ref(), &files::Files::Disk)
    }

    /// Reads the map at `path` from `files`, which are paths and contents, such as `include_bytes!` gives.
    pub fn from_files(
        atlas: &mut Atlas,
        path: impl AsRef<Path>,
        files: &[(&str, &[u8])],
    ) -> Result<Self, Error> {
        load::map(atlas, path.as_ref(), &files::Files::Listed(files))
    }

    /// Pushes what `batch`'s camera can see of every visible layer, with animations at `time`.
    ///
    /// Use a batch in [`Order::AsPushed`](super::Order::AsPushed). To sort walls with actors, push
    /// each [`Layer`] by itself.
    pub fn push_visible(&self, batch: &mut Batch, canvas: &Canvas, time: Duration) {
        for layer in &self.layers {
            layer.push_visible(batch, canvas, time);
        }
    }

    /// Returns the box of the world that holds its cells. An infinite map has those of the chunks that were painted.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Returns the width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.shared.grid.size
    }

    /// Returns the cell that holds `point`, whether or not the map reaches it.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.shared.grid.cell_at(point)
    }

    /// Returns the point of the world in the middle of `cell`.
    pub fn centre_of(&self, cell: IVec2) -> Vec2 {
        self.shared.grid.centre(cell)
    }

    /// Returns every layer, from the lowest up. A group is replaced by the layers in it.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Returns every layer, to change.
    pub fn layers_mut(&mut self) -> &mut [Layer] {
        &mut self.layers
    }

    /// Returns the lowest layer called `name`, which may start with its groups: `"house/roof"`.
    pub fn layer(&self, name: &str) -> Result<&Layer, Error> {
        Ok(&self.layers[self.layer_index(name)?])
    }

    /// Returns that layer, to hide it or change its cells.
    pub fn layer_mut(&mut self, name: &str) -> Result<&mut Layer, Error> {
        let index = self.layer_index(name)?;
        Ok(&mut self.layers[index])
    }

    fn layer_index(&self, name: &str) -> Result<usize, Error> {
        let find = |name_of: fn(&Layer) -> &str| self.layers.iter().position(|layer| name_of(layer) == name);
        find(Layer::path).or_else(|| find(Layer::name)).ok_or_else(|| {
            Error::missing(self.path.display(), "layer", name, self.layers.iter().map(Layer::path))
        })
    }

    /// Returns the objects of every layer, hidden ones too.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// Returns the objects of a class, which older versions of Tiled call a type.
    pub fn objects_of_class(&self, class: &str) -> impl Iterator<Item = &Object> {
        self.objects().filter(move |object| object.class == class)
    }

    /// Returns the first object called `name`.
    pub fn object(&self, name: &str) -> Result<&Object, Error> {
        let names = self.objects().map(|object| &*object.name);
        let found = self.objects().find(|object| object.name == name);
        found.ok_or_else(|| Error::missing(self.path.display(), "object", name, names))
    }

    /// Returns every tile of its tilesets, used or not.
    pub fn tiles(&self) -> &[Tile] {
        &self.shared.tiles
    }

    /// Returns one of its tiles; none if the id is past its last.
    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.shared.tiles.get(id.index())
    }

    /// Returns the tiles in the cells under `point`, from the top layer down, hidden layers too.
    pub fn tiles_at(&self, point: Vec2) -> impl Iterator<Item = &Tile> {
        self.layers.iter().rev().filter_map(move |layer| layer.tile_at(point))
    }

    /// Returns whether a cell under `point` holds a tile for which `flag` is true, of the tile or of its layer.
    pub fn flag_at(&self, point: Vec2, flag: &str) -> bool {
        self.flag_within(Rect { min: point, max: point }, flag)
    }

    /// Returns whether any cell that `area` overlaps does. An area that only touches a cell does not overlap it.
    pub fn flag_within(&self, area: Rect, flag: &str) -> bool {
        self.layers.iter().any(|layer| layer.flag_within(area, flag))
    }

    /// Takes its tiles and pictures out of `atlas`, as when a level is left. Its clones lose them too.
    pub fn remove_from(self, atlas: &mut Atlas) {
        for strip in self.strips {
            atlas.remove(strip);
        }
    }
}
