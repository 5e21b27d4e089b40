//! Rooms go to a map and come back, by themselves and through the real Tiled.

mod editing;
mod mods;
mod round_trips;

use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use hecatia_data::{Files, GameData};
use hecatia_sim::units::Tile;
use hecatia_sim::world::{Piece, Room};
use tempfile::TempDir;

use super::{Map, Painter, Picture};

static DATA: LazyLock<GameData> = LazyLock::new(|| GameData::load(Files::default()).unwrap());

/// Paints nothing. `game/tests/tiled.rs` has the real pictures.
struct Blank;

impl Painter for Blank {
    type Error = Infallible;

    fn scenery(&mut self, _: &Room, _: bool) -> Result<[Picture; 2], Infallible> {
        Ok([(); 2].map(|()| Picture::from_fn(1, 1, |_, _| [0; 4])))
    }

    fn piece(&mut self, _: &Room, _: Tile, _: Piece, _: Tile) -> Result<Picture, Infallible> {
        Ok(Picture::from_fn(1, 1, |_, _| [0; 4]))
    }
}

fn map_of(room: &Room) -> Map {
    Map::of_room(room, None, &DATA.content, &mut Blank).unwrap()
}

/// Writes `NAME.tmx` and its tilesets.
fn write(map: &Map, folder: &Path, name: &str) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    let mut files = Vec::new();
    for (tileset, text) in map.tilesets("ground.png") {
        let file = format!("{name}-{tileset}.tsx");
        fs::write(folder.join(&file), text).unwrap();
        files.push(file);
    }
    let path = folder.join(format!("{name}.tmx"));
    fs::write(&path, map.to_xml(&files)).unwrap();
    path
}

/// Has Tiled open the map at `path` and save it under another name.
fn through_tiled(map: &Map, path: &Path, flags: &[&str]) -> PathBuf {
    fs::write(path.with_file_name("ground.png"), map.ground_sheet()).unwrap();
    let saved = path.with_file_name("saved.tmx");
    let home = TempDir::new().unwrap();
    let mut tiled = Command::new("tiled");
    tiled.args(flags).args(["--export-map", "tmx"]).arg(path).arg(&saved).env("QT_QPA_PLATFORM", "offscreen");
    tiled.envs(
        ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, home.path())),
    );
    let output = tiled.output().expect("Tiled is installed, as by `tools/set-up test`");
    assert!(output.status.success(), "{output:?}");
    saved
}
