//! Reads a file from the disk, up to a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use hecatia_sim::content::Content;
use hecatia_sim::parse::ParseError;
use hecatia_sim::world::Room;

use crate::{FileError, tmx};

const ROOM_LIMIT_KIB: u64 = 64;

pub fn read_bytes(path: &Path, limit_kib: u64) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit_kib * 1024 + 1).read_to_end(&mut bytes))
        .map_err(|error| FileError::reading(path, error))?;
    if bytes.len() as u64 > limit_kib * 1024 {
        return Err(FileError::new(
            path,
            format_args!("it is over the limit of {limit_kib} KiB for such a file"),
        ));
    }
    Ok(bytes)
}

pub fn read_text(path: &Path, limit_kib: u64) -> Result<String, FileError> {
    hecatia_text::decode(&read_bytes(path, limit_kib)?).map_err(|error| FileError::new(path, error))
}

pub fn parse_file<T>(
    path: &Path,
    limit_kib: u64,
    parse: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<T, FileError> {
    parse(&read_text(path, limit_kib)?).map_err(|error| FileError::at(path, error))
}

/// Reads a room file, or a map from Tiled.
pub fn read_room(path: &Path, content: &Content) -> Result<Room, FileError> {
    parse_room(path, |text| Room::parse(text, content))
}

pub(crate) fn parse_room(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<Room, ParseError>,
) -> Result<Room, FileError> {
    if !tmx::is_a_map(path) {
        return parse_file(path, ROOM_LIMIT_KIB, parse);
    }
    let text = tmx::read_room(path)?;
    parse(text.text()).map_err(|error| text.locate(error))
}
