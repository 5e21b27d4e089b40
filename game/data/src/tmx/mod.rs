//! Reads maps from Tiled. `docs/tiled.md` says how one is drawn.
//!
//! A map becomes the text of a room, a prefab or an arena, which the usual parsers read and a save can keep. Each line
//! of that text remembers its layer and tile, so their errors name them.

mod arena;
mod cells;
mod drawing;
mod prefab;
mod room;
mod tilesets;
mod xml;

use std::path::Path;

use hecatia_sim::parse::quoted;
use roxmltree::Node;

use crate::FileError;
use crate::merge::TracedText;
use tilesets::Tilesets;
use xml::XmlFile;

pub const ENDING: &str = "tmx";

/// A map that has been opened, with its tilesets.
struct Map<'a> {
    file: &'a XmlFile,
    root: Node<'a, 'a>,
    tilesets: Tilesets,
}

pub fn is_a_map(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(ENDING))
}

/// Returns the map at `path` as a room file.
pub fn read_room(path: &Path) -> Result<TracedText, FileError> {
    read(path, room::text)
}

/// Returns the file that a mod's map changes, by its path under `assets`, and the changes. `name` is the map's own path.
pub fn read_in_mod(path: &Path, name: &str) -> Result<(String, TracedText), FileError> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match name.split('/').next() {
        Some("prefabs") => read(path, |map| prefab::text(map, &stem)),
        Some("arenas") => Ok(("content/arenas.ron".to_owned(), read(path, |map| arena::text(map, &stem))?)),
        _ => Ok((format!("{}room", &name[..name.len() - ENDING.len()]), read_room(path)?)),
    }
}

fn read<T>(path: &Path, convert: impl FnOnce(&Map) -> Result<T, FileError>) -> Result<T, FileError> {
    let file = XmlFile::read(path)?;
    let document = file.parse("map")?;
    let root = document.root_element();
    if let Some(other) = root.attribute("orientation").filter(|&it| it != "orthogonal") {
        return Err(file.error(root, format_args!("a room is orthogonal, not {}", quoted(other))));
    }
    convert(&Map { file: &file, root, tilesets: Tilesets::of(&file, root)? })
}
