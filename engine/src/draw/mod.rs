//! What to draw, as plain data. Nothing here touches a GPU.
//!
//! Pictures go into an [`Atlas`] once. Each frame, [`Sprite`]s go into a few [`Batch`]es, directly or
//! through a [`Font`] or a [`Tilemap`]. Distances are in pixels of the art, with y running down.
//! [`stage`] is a side view of illustrations, drawn under the batches.

mod animation;
mod aseprite;
mod atlas;
mod autotile;
mod autotile_layout;
mod batch;
mod color;
mod cut;
mod effect;
mod font;
mod frame;
mod glyph;
mod hash;
mod image;
pub(crate) mod instance;
mod material;
mod nine_slice;
mod parallel_fill;
mod rect;
pub(crate) mod shader;
mod shapes;
pub(crate) mod shares;
pub(crate) mod sort;
mod sprite;
pub mod stage;
mod summary;
mod tile_view;
mod tilemap;
mod tiling;
pub mod tmx;
mod view;

pub use animation::Animation;
pub use aseprite::Aseprite;
pub use atlas::{Atlas, RenderTarget};
pub use autotile::Neighbours;
pub use autotile_layout::AutotileLayout;
pub use batch::{Batch, Blend, Order};
pub use color::Color;
pub use cut::Cut;
pub use effect::Effect;
pub use font::{Align, Font, TextStyle};
pub use frame::{Filter, Frame, Strip};
pub use glyph::Bitmap;
pub use image::Image;
pub use material::Material;
pub use nine_slice::NineSlice;
pub use rect::Rect;
pub use shader::Uniform;
#[doc(hidden)]
pub use sort::Sorter;
pub use sprite::Sprite;
pub use tile_view::TileView;
pub use tilemap::{Terrain, Tilemap};
pub use tiling::Tiling;
pub use tmx::TiledMap;
pub use view::{Camera, Canvas};

pub(crate) use atlas::{Picture, Pictures};
pub(crate) use batch::fresh_stamp;
pub(crate) use summary::Summary;
