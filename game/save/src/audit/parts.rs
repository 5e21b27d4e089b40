//! Joins the replays of a run that was saved and continued. Each sitting wrote its own, from the place where it went on.

use std::path::Path;
use std::sync::Arc;

use hecatia_data::{GameData, WorldSource, read_bytes};
use hecatia_sim::session::{JournalEntry, Playback, Recording, SessionInput};
use hecatia_sim::units::Micros;

use super::is_at;
use crate::SavedRun;
use crate::container::{self, FORMAT, FileKind, LIMIT_KIB};
use crate::manager::list_replays;
use crate::schema::RunLine;

impl SavedRun {
    /// Returns it with as many of its earlier parts before it as there are beside `path`, its own file.
    pub fn with_earlier_parts(mut self, path: &Path, data: &GameData) -> Self {
        if self.is_from_the_start() {
            return self;
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let world = self.world().to_line();
        let parts: Vec<_> = list_replays(folder)
            .into_iter()
            .filter(|path| source_of(path) == Some(self.info.source))
            .filter_map(|path| Self::read(&path, data).ok())
            .filter(|part| part.world().to_line() == world)
            .collect();
        while let Some(joined) = parts.iter().find_map(|part| join(&part.recording, &self.recording)) {
            self.recording = Arc::new(joined);
        }
        self
    }
}

/// Reads only what the world of a replay was made from. One of format 1 gives nothing.
pub(super) fn source_of(path: &Path) -> Option<WorldSource> {
    let bytes = read_bytes(path, LIMIT_KIB).ok()?;
    let (FORMAT, body) = container::split_header(&bytes, &[FileKind::Replay]).ok()? else { return None };
    let lines = container::decode(&bytes, body).ok()?;
    let run: RunLine = serde_json::from_slice(lines.lines().nth(1)?).ok()?;
    Some(run.source.into())
}

/// Returns the two as one, if `earlier` leads to where `later` starts. What it did after that was played again.
fn join(earlier: &Recording, later: &Recording) -> Option<Recording> {
    let joint = later.start.time;
    if earlier.start.time >= joint || earlier.start.journey.seed != later.start.journey.seed {
        return None;
    }
    let before = earlier
        .entries
        .iter()
        .copied()
        .filter(|it| it.at < joint && !matches!(it.input, SessionInput::End(_)));
    // A playback stops at its last entry, so this one has an end that it never reaches.
    let beyond = JournalEntry { at: joint + Micros(1), input: SessionInput::End(0) };
    let lead_in =
        Recording { start: earlier.start.clone(), entries: before.clone().chain([beyond]).collect() };
    let (mut playback, mut session) = Playback::begin(Arc::new(lead_in));
    playback.seek(&mut session, joint);
    is_at(&session, &later.start).then(|| Recording {
        start: earlier.start.clone(),
        entries: before.chain(later.entries.iter().copied()).collect(),
    })
}
