//! Starts live play.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_client::app::{FirstScreen, LaunchOptions, launch};
use hecatia_client::race::Race;
use hecatia_client::{Assets, Error};
use hecatia_engine::music::Tempo;
use hecatia_save::SavedRun;

use super::world_flags::WorldFlags;
use super::{grid_of, parse_bpm};

#[derive(clap::Args)]
pub struct Options {
    /// Practise in this room file or .tmx, with a click on each beat for the only sound
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rooms", "theme", "skill", "monsters", "playlist", "campaign", "boss_rush", "code"])]
    room: Option<PathBuf>,
    /// Beats a minute, whatever the piece and the tempo slider
    #[arg(long, value_name = "N", value_parser = parse_bpm)]
    bpm: Option<Tempo>,
    /// Play to this song folder, simfile or audio file. Give it again for a playlist
    #[arg(long, value_name = "PATH", conflicts_with_all = ["bpm", "title"])]
    song: Vec<PathBuf>,
    /// Write each beat and step to this file, as JSON lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Open at the title screen, as `hecatia` alone does
    #[arg(long, conflicts_with_all = ["room", "WorldFlags"])]
    title: bool,
    /// Race the ghost of this replay, in its world and under its rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["room", "title", "song", "WorldFlags"])]
    ghost: Option<PathBuf>,
    #[command(flatten)]
    world: WorldFlags,
}

pub fn from_title(assets: Arc<Assets>) -> Result<(), Error> {
    launch(assets, LaunchOptions::default())
}

pub fn run(assets: Arc<Assets>, options: &Options) -> Result<(), Error> {
    // Songs are played to an expedition, even if no flag asks for a world.
    let world = if options.song.is_empty() { options.world.asked() } else { Some(options.world.params()) };
    let start_at = match &options.ghost {
        Some(path) => FirstScreen::Race(race(&assets, path)?.into()),
        None if options.title => FirstScreen::Title,
        None => FirstScreen::Play,
    };
    let options = LaunchOptions {
        start_at,
        world,
        room: options.room.clone(),
        exact_tempo: options.bpm.map(grid_of),
        songs: options.song.clone(),
        trace: options.trace.clone(),
    };
    launch(assets, options)
}

fn race(assets: &Assets, path: &Path) -> Result<Race, Error> {
    let file = SavedRun::read(path, &assets.data)?.with_earlier_parts(path, &assets.data);
    if !file.is_from_the_start() {
        return Err(Error::file(
            path,
            "it begins part of the way through a run, and its earlier parts are not beside it",
        ));
    }
    Ok(Race::against(file, path.to_owned(), &assets.data))
}
