//! Shows a replay, checks it, or says how it ends.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_client::app::{FirstScreen, LaunchOptions, launch};
use hecatia_client::{Assets, Error};
use hecatia_save::SavedRun;
use hecatia_sim::room::Outcome;
use hecatia_sim::scoring;
use serde_json::json;

use super::say;

#[derive(clap::Args)]
pub struct Options {
    /// A replay, or a save
    file: PathBuf,
    /// Play it with no window, and check it against its checksums. One that is cut short fails
    #[arg(long)]
    verify: bool,
    /// Play it with no window as far as it goes, and print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(assets: Arc<Assets>, options: &Options) -> Result<(), Error> {
    let path: &Path = &options.file;
    let file = SavedRun::read(path, &assets.data)?;
    if !options.verify && !options.json {
        return launch(
            assets,
            LaunchOptions { start_at: FirstScreen::Replay(file), ..LaunchOptions::default() },
        );
    }
    let session = file.verify().map_err(|cause| Error::file(path, cause))?;
    let journey = &file.recording.start.journey;
    let beats = (session.tick - journey.arrival.at).beat().0;
    if options.verify && !file.is_whole {
        return Err(Error::file(
            path,
            format_args!("it is cut short after beat {beats}; it can be watched up to there"),
        ));
    }
    let (outcome, in_words) = match session.outcome() {
        Some((Outcome::Won, _)) => ("won", "won"),
        Some((Outcome::Lost, _)) => ("lost", "lost"),
        None => ("playing", "still in play"),
    };
    if !options.json {
        return say(format_args!("{}: {beats} beats verified. The run is {in_words}.", path.display()));
    }
    say(json!({
        "format": file.format,
        "world": journey.world.name,
        "beats": beats,
        "outcome": outcome,
        "whole": file.is_whole,
        "obols": session.party().pack.obols,
        "stones_left": scoring::stones_left(&session),
        "mods": file.info.mods,
        "songs": file.info.songs,
    }))
}
