//! Writes worlds for Doom and Quake, and takes rooms to Tiled and back. It reads them as plain data.

mod base;
mod doom;
mod level;
mod maps;
mod media;
mod name;
mod quake;
pub mod tiled;

pub use base::Target;
pub use doom::WadFile;
pub use maps::{Export, ExportError};
pub use media::{Glyph, Media, Picture};
pub use quake::QuakeMap;
