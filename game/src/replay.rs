//! Shows a replay, checks it, or says how it ends.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_client::app::{FirstScreen, LaunchOptions, launch};
use hecatia_client::{Assets, Error};
use hecatia_data::{Files, GameData};
use hecatia_save::{Audit, RunCode, SavedRun};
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
    let audit = audit(&file, path, &assets.data)?;
    let code = file.info.source.params().map(RunCode);
    if !options.json {
        let code = code.map_or(String::new(), |code| format!("Its code is {code}. "));
        let score = describe(audit);
        return say(format_args!(
            "{}: {beats} beats verified. {code}{score}. The run is {in_words}.",
            path.display()
        ));
    }
    say(json!({
        "format": file.format,
        "world": journey.world.name,
        "beats": beats,
        "outcome": outcome,
        "whole": file.is_whole,
        "obols": session.party().pack.obols,
        "stones_left": scoring::stones_left(&session),
        "score": audit.result.points,
        "seconds": audit.result.seconds,
        "assisted": audit.result.was_assisted,
        "code": code,
        "unmodified": audit.is_unmodified,
        "from_start": audit.is_from_the_start,
        "checked": audit.is_checked(),
        "mods": file.info.mods,
        "songs": file.info.songs,
    }))
}

/// Checks the run against the game without its mods, and from its first part if that is beside it.
fn audit(file: &SavedRun, path: &Path, data: &GameData) -> Result<Audit, Error> {
    let without_mods =
        (!data.files.folders().is_empty()).then(|| GameData::load(Files::default())).transpose()?;
    let unmodified = without_mods.as_ref().unwrap_or(data);
    let joined = file.clone().with_earlier_parts(path, data);
    joined.audit(unmodified).or_else(|_| file.audit(unmodified)).map_err(|cause| Error::file(path, cause))
}

fn describe(audit: Audit) -> String {
    let standing = match audit {
        Audit { is_unmodified: false, .. } => {
            "is not checked: the world or the rules are not this version's own"
        }
        Audit { is_from_the_start: false, .. } => {
            "is not checked: the file does not begin as a new run does, and no earlier part is beside it"
        }
        Audit { is_over: false, .. } => "is sound so far",
        _ => "is checked",
    };
    let assists = if audit.result.was_assisted { ", with an assist," } else { "" };
    format!("Its score of {}{assists} {standing}", audit.result.points)
}
