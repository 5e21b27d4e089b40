//! The migration of format 1, whose files hold only a seed, a checkpoint and inputs.
//!
//! It makes the world again from release 1's frozen content. Nothing else asks which release a run is from.

mod entries;

use std::path::Path;
use std::sync::Arc;

use hecatia_data::{FileError, Files, GameData, WorldSource};
use hecatia_sim::session::Recording;
use hecatia_sim::units::Checksum;
use serde::Deserialize;

use crate::schema::{self, Checked, Control, Entry, Journey, Names, Options, Party, Source, Start};
use crate::{ReadError, Records, RunInfo, RunWorld, SavedRun};

/// A file of format 1 does not name its mod.
pub const MISMATCH_ADVICE: &str = ". If it was played with a mod, give that with --assets";

const LONGEST_HEAD_KIB: usize = 256;

/// The second line of a file. Format 2 keeps the shape of its parts.
#[derive(Deserialize)]
struct Head {
    origin: Source,
    milli_bpm: u32,
    time: i64,
    played: i64,
    style: Options,
    held: Vec<Control>,
    journey: Journey,
    party: Party,
    /// The entries give an item by its place here.
    items: Vec<String>,
}

struct Contents {
    source: WorldSource,
    start: Start,
    entries: Vec<Entry>,
    is_whole: bool,
}

/// `body` is what follows the first line of `file`.
///
/// The file does not say whether it was played with a mod. So with mods in use it is tried both ways, and its checksums
/// decide. Where they cannot, its folder does: release 1 kept a mod's files under `mods/NAME`.
pub fn migrate(file: &[u8], body: &[u8], path: &Path, data: &GameData) -> Result<SavedRun, ReadError> {
    let contents = parse(file, body)?;
    let no_mods = Files::default();
    let is_in_a_mods_folder = path.ancestors().nth(3).is_some_and(|folder| folder.ends_with("mods"));
    let candidates = match data.files.folders().is_empty() {
        true => vec![&no_mods],
        false if is_in_a_mods_folder => vec![&data.files, &no_mods],
        false => vec![&no_mods, &data.files],
    };
    let mut runs: Vec<_> = candidates.into_iter().map(|mods| contents.restore(mods)).collect();
    let verifies = |run: &Checked<SavedRun>| run.as_ref().is_ok_and(|run| run.recording.play_out().is_ok());
    let verified = if runs.len() > 1 { runs.iter().position(verifies) } else { None };
    let best = verified.or_else(|| runs.iter().position(Result::is_ok)).unwrap_or(0);
    runs.swap_remove(best).map_err(|cause| {
        ReadError::Unusable(format!("{cause}. If it was played with a mod, give that with --assets"))
    })
}

/// Makes the world that release 1 made from `source`, with `mods`.
pub fn world(source: WorldSource, mods: &Files) -> Result<RunWorld, FileError> {
    RunWorld::generate(source, &GameData::load(mods.over_release_1()?)?)
}

/// Gives a record of release 1 the world's `file`, if that is its world, so that a run which goes on adds to its own record.
pub fn adopt(records: &mut Records, source: WorldSource, file: u32, mods: &Files) {
    let record = records.worlds.iter_mut().find(|record| record.source == source && record.file.is_none());
    if let Some(record) =
        record.filter(|_| world(source, mods).is_ok_and(|world| crc32fast::hash(&world.to_line()) == file))
    {
        record.file = Some(file);
    }
}

fn parse(file: &[u8], body: &[u8]) -> Result<Contents, ReadError> {
    let is_whole = file.split_last_chunk().is_some_and(|(summed, sum)| {
        let mut checksum = Checksum::default();
        checksum.add_bytes(summed);
        checksum.value().to_le_bytes() == *sum
    });
    let refuse = if is_whole { ReadError::Unusable } else { ReadError::Damaged };
    let Some(head_length) = body.iter().position(|&byte| byte == b'\n') else {
        return Err(ReadError::cut_short(file.len()));
    };
    if head_length > LONGEST_HEAD_KIB << 10 {
        return Err(refuse(format!("line 2: it is over the limit of {LONGEST_HEAD_KIB} KiB")));
    }
    let head: Head =
        serde_json::from_slice(&body[..head_length]).map_err(|error| refuse(format!("line 2: {error}")))?;

    let mut rest = &body[head_length + 1..];
    let entries = entries::read(&mut rest, &head.items);
    let position = file.len() - rest.len();
    let entries = entries.map_err(|cause| refuse(format!("byte {position}: {cause}")))?;
    // A file that was cut short has no room for a checksum after its end.
    let has_an_end = matches!(entries.last(), Some(Entry(_, schema::Input::End(_))));
    if is_whole != (has_an_end && rest.len() >= size_of::<u32>()) {
        return Err(ReadError::Damaged(format!("byte {position}: it has been changed")));
    }
    let Head { origin, milli_bpm, time, played, style, held, journey, party, .. } = head;
    let start = Start { milli_bpm, time, played, options: style, held, journey, party };
    Ok(Contents { source: origin.into(), start, entries, is_whole })
}

impl Contents {
    fn restore(&self, mods: &Files) -> Checked<SavedRun> {
        let RunWorld { world, content } = world(self.source, mods).map_err(|error| error.to_string())?;
        let names = Names::new(&content);
        let start = self.start.restore(world, &names)?;
        let entries = schema::restore_entries(self.entries.iter().cloned().map(Ok), &start, &names)?;
        names.require_all()?;
        Ok(SavedRun {
            format: 1,
            info: RunInfo { source: self.source, mods: mods.mod_names(), songs: Vec::new() },
            recording: Arc::new(Recording { start, entries }),
            is_whole: self.is_whole,
        })
    }
}
