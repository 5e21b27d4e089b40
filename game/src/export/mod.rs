//! Writes a world for Doom, its kin or Quake, or a room for Tiled.

mod doom;
mod media;
mod opus;
mod tiled;

use std::path::PathBuf;
use std::sync::Arc;

use hecatia_client::{Assets, Error};

use super::refuse;
use super::world_flags::WorldFlags;

#[derive(clap::Args)]
pub struct Options {
    /// The game or the editor to write for
    #[arg(long, value_name = "FORMAT")]
    format: Format,
    /// The file to write: a .wad, Quake's .map or Tiled's .tmx
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Also write a demo that walks to the exit, with no monsters
    #[arg(long, value_name = "FILE.lmp")]
    demo: Option<PathBuf>,
    /// Shuffle the base game's music, or put this game's own in the WAD, which takes some seconds [default: shuffled]
    #[arg(long, value_name = "MUSIC")]
    music: Option<Music>,
    /// For Tiled, the room file to write
    #[arg(long, value_name = "FILE", conflicts_with = "id")]
    room: Option<PathBuf>,
    /// For Tiled, the room that has this id in `hecatia world`
    #[arg(long, value_name = "N")]
    id: Option<usize>,
    /// For Tiled, the prefab or the puzzle that has this name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["room", "id", "arena"])]
    prefab: Option<String>,
    /// For Tiled, the arena that has this name
    #[arg(long, value_name = "NAME", conflicts_with_all = ["room", "id"])]
    arena: Option<String>,
    #[command(flatten)]
    world: WorldFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Doom2,
    Doom,
    Heretic,
    Hexen,
    Edge,
    Quake,
    Tiled,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Music {
    Shuffled,
    Own,
}

pub fn run(assets: &Arc<Assets>, options: &Options) -> Result<(), Error> {
    if options.format == Format::Tiled {
        if options.demo.is_some() || options.music.is_some() {
            refuse("--demo and --music are not for --format tiled");
        }
        return tiled::run(assets, options);
    }
    if options.room.is_some() || options.id.is_some() || options.prefab.is_some() || options.arena.is_some() {
        refuse(
            "--room, --id, --prefab and --arena are for --format tiled. The other formats take a whole world",
        );
    }
    doom::run(assets, options)
}
