//! The assets that are in use.

mod assets;
mod catalogue;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use assets::*;
pub use catalogue::Catalogue;
pub use hecatia_data::{Files as Overlay, SHADERS};
use hecatia_sim::parse::ParseError;
use hecatia_sim::world::Room;

use crate::Error;

pub fn read_room(path: &Path) -> Result<Room, Error> {
    Ok(hecatia_data::read_room(path, &*content()?)?)
}

pub fn read<T>(
    path: &Path,
    limit_kib: u64,
    parse: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<T, Error> {
    Ok(hecatia_data::parse_file(path, limit_kib, parse)?)
}

pub fn read_bytes(path: &Path, limit_kib: u64) -> Result<Vec<u8>, Error> {
    Ok(hecatia_data::read_bytes(path, limit_kib)?)
}
