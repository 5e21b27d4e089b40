//! What to draw, as plain data. Nothing here touches a GPU.
//!
//! Pictures go into an [`Atlas`] once. Each frame, [`Sprite`]s go into a few [`Batch`]es, directly or
//! through a [`Font`] or a [`Tilemap`]. Distances are in pixels of the art, with y running down.
//! [`stage`] is a side view of illustrations, drawn under the batches.

mod atlas;
mod autotile;
mod batch;
mod color;
mod cut;
mod font;
mod glyph;
mod hash;
mod image;
mod pack;
mod sort;
mod sprite;
pub mod stage;
mod tile_view;
mod tilemap;
mod view;

pub use atlas::{Atlas, Frame, Strip};
pub use autotile::Neighbours;
pub use batch::{Batch, Order};
pub use color::Color;
pub use cut::Cut;
pub use font::{Align, Font, TextStyle};
pub use glyph::Bitmap;
pub use image::Image;
#[doc(hidden)]
pub use sort::Sorter;
pub use sprite::Sprite;
pub use tile_view::TileView;
pub use tilemap::{Terrain, Tilemap, Tiling};
pub use view::{Camera, Canvas};

pub(crate) use pack::pack;
pub(crate) use sprite::{Instance, to_half};
