//! Shows a replay, or checks it.

use std::path::PathBuf;

use super::{play, say};
use hecatia_client::Error;
use hecatia_client::saves::ReplayFile;
use hecatia_sim::room::Outcome;
use hecatia_sim::units::Beats;

#[derive(clap::Args)]
pub struct Options {
    /// A replay, or a save
    file: PathBuf,
    /// Play it with no window, and check it against its checksums
    #[arg(long)]
    verify: bool,
}

pub fn run(options: &Options) -> Result<(), Error> {
    let reel = ReplayFile::read(&options.file)?;
    if !options.verify {
        return play::watch(&reel);
    }
    let astray = |beat: Beats| {
        Error::file(&options.file, format_args!("beat {}: the game no longer matches the recording", beat.0))
    };
    let session = reel.recording.play_out().map_err(astray)?;
    let ending = match session.outcome() {
        Some((Outcome::Won, _)) => "won",
        Some((Outcome::Lost, _)) => "lost",
        None => "still in play",
    };
    let beats = (session.tick - reel.recording.start.journey.arrival.at).beat().0;
    say(format_args!("{}: {beats} beats verified. The run is {ending}.", options.file.display()))
}
