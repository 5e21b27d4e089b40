//! Shows a replay, or checks it.

use std::path::PathBuf;
use std::sync::Arc;

use hecatia_client::app::{LaunchOptions, StartAt, launch};
use hecatia_client::profile::saves::ReplayFile;
use hecatia_client::{Assets, Error};
use hecatia_sim::room::Outcome;
use hecatia_sim::units::Beats;

use super::say;

#[derive(clap::Args)]
pub struct Options {
    /// A replay, or a save
    file: PathBuf,
    /// Play it with no window, and check it against its checksums
    #[arg(long)]
    verify: bool,
}

pub fn run(assets: Arc<Assets>, options: &Options) -> Result<(), Error> {
    let file = ReplayFile::read(&options.file, &assets.data)?;
    if !options.verify {
        return launch(assets, LaunchOptions { start_at: StartAt::Replay(file), ..LaunchOptions::default() });
    }
    let astray = |beat: Beats| {
        Error::file(&options.file, format_args!("beat {}: the game no longer matches the recording", beat.0))
    };
    let session = file.recording.play_out().map_err(astray)?;
    let ending = match session.outcome() {
        Some((Outcome::Won, _)) => "won",
        Some((Outcome::Lost, _)) => "lost",
        None => "still in play",
    };
    let beats = (session.tick - file.recording.start.journey.arrival.at).beat().0;
    say(format_args!("{}: {beats} beats verified. The run is {ending}.", options.file.display()))
}
