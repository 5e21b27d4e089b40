//! A side view: up to four layers of wall, a floor in perspective, and figures that stand on it.
//!
//! A theme's files load into a [`Scenery`], which lays out a [`Set`]: one room or hallway. A
//! [`Stage`] holds a set, a [`Pinhole`] camera, [`Lighting`] and this frame's figures, and
//! [`Renderer::draw_stage`](crate::gpu::Renderer::draw_stage) draws it in three calls.
//!
//! Nothing here goes into an [`Atlas`](super::Atlas). A renderer uploads each picture when it first
//! meets it, so any of them can be made at any time, on any thread.
//!
//! ```no_run
//! # use hecatia_engine::draw::stage::*;
//! # fn play(window: &mut hecatia_engine::app::Window) -> Result<(), hecatia_engine::Error> {
//! let mut stage = Stage::new(Scenery::from_folder("ruins")?.hallway(7));
//! let mut hero = Puppet::from_path("puppets/hero.rig")?;
//! let head = hero.part("head").expect("the hero has a head");
//!
//! stage.camera.x = 900.0;
//! hero[head].rotation = 0.1;
//! stage.clear();
//! stage.push_puppet(&hero, Placement::at(stage.camera.project(800.0, Depth::AVATARS)));
//! window.draw_stage(&stage, &[])?;
//! # Ok(()) }
//! ```

mod floor;
mod layer;
mod layout;
mod light;
mod picture;
mod pinhole;
mod placement;
mod puppet;
mod rig;
mod scene;
mod scenery;
mod seam;
mod set;
mod sky;

use glam::{UVec2, uvec2};

pub use layer::Layer;
pub use light::{Fog, Lamp, Lighting};
pub use picture::Picture;
pub use pinhole::{Depth, Pinhole};
pub use placement::Placement;
pub use puppet::{Part, Pose, Puppet};
pub use scene::Stage;
pub use scenery::Scenery;
pub use set::Set;
pub use sky::{Background, Foreground, Mood, Moon, Sky};

pub(crate) use floor::BACK_WIDTH as FLOOR_BACK_WIDTH;
pub(crate) use picture::BORDER;
pub(crate) use scene::Figure;

/// The stage's size. It fills the canvas's width, from the top, and nothing is drawn outside it.
pub const VIEWPORT: UVec2 = uvec2(1200, 580);
/// Further outside the viewport than tilt and shake can see.
pub(crate) const MARGIN: f32 = 120.0;
/// The row of the horizon and of the vanishing point.
pub const HORIZON: f32 = 253.0;
/// The row where the wall meets the floor.
pub const WALL_HEIGHT: f32 = 480.0;
/// The length of a room's wall.
pub const ROOM_WIDTH: f32 = 1200.0;
/// The length of a hallway's wall.
pub const HALLWAY_WIDTH: f32 = 4392.0;
