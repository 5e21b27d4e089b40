//! Finds the replay that bears out a score, on a thread of its own.
//!
//! A score does not name its replay, since a name could be edited as easily as the points.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use hecatia_data::{GameData, WorldSource};

use super::parts::source_of;
use super::{Audit, RunResult};
use crate::manager::list_replays;
use crate::worker::DiskThread;
use crate::{RunWriter, SavedRun, disk};

type Claim = (WorldSource, RunResult);

/// What the replays say of a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Checking,
    /// This replay gives the score, from the start and under the game's own rules.
    Checked(PathBuf),
    /// This replay gives the score, but under other rules or without its beginning.
    Unproven(PathBuf),
    NoReplay,
}

#[derive(Default)]
pub struct ScoreChecker {
    verdicts: Vec<(Claim, Verdict)>,
    /// It is started for the first score.
    worker: Option<DiskThread<BTreeMap<PathBuf, KnownFile>, (Claim, Verdict)>>,
}

/// What has been learned of a file, for as long as its length and time stay the same.
pub struct KnownFile {
    stamp: Option<(u64, SystemTime)>,
    source: Option<WorldSource>,
    /// The inner option is `None` if it does not play back to the end of a run.
    audit: Option<Option<Audit>>,
}

impl Verdict {
    pub fn replay(&self) -> Option<&Path> {
        if let Self::Checked(path) | Self::Unproven(path) = self { Some(path) } else { None }
    }
}

impl ScoreChecker {
    /// Never waits. One score is checked at a time, so that those in view come first and closing the game waits for no queue.
    pub fn verdict(&mut self, claim: Claim, folder: &Path, data: &Arc<GameData>) -> Verdict {
        let worker = self.worker.get_or_insert_with(|| DiskThread::start(BTreeMap::new()));
        self.verdicts.extend(worker.poll());
        if let Some((_, verdict)) = self.verdicts.iter().find(|known| known.0 == claim) {
            return verdict.clone();
        }
        if worker.is_idle() {
            let (folder, data) = (folder.to_owned(), data.clone());
            worker.send(move |files| (claim, search(claim, &folder, files, &data)));
        }
        Verdict::Checking
    }

    /// Call when the replays may have changed. Those that have not are not played again.
    pub fn forget(&mut self) {
        self.verdicts.clear();
    }
}

fn search(
    (source, result): Claim,
    folder: &Path,
    files: &mut BTreeMap<PathBuf, KnownFile>,
    data: &GameData,
) -> Verdict {
    let mut verdict = Verdict::NoReplay;
    for path in list_replays(folder) {
        let stamp = path.metadata().ok().and_then(|it| Some((it.len(), it.modified().ok()?)));
        if files.get(&path).is_none_or(|known| known.stamp != stamp) {
            files.insert(path.clone(), KnownFile { stamp, source: source_of(&path), audit: None });
        }
        let Some(known) = files.get_mut(&path).filter(|known| known.source == Some(source)) else { continue };
        match *known.audit.get_or_insert_with(|| audit_file(&path, data)) {
            Some(audit) if audit.result == result && audit.is_checked() => return Verdict::Checked(path),
            Some(audit) if audit.result == result => verdict = Verdict::Unproven(path),
            _ => {}
        }
    }
    verdict
}

/// The last part of a finished run is given its earlier parts for good, so that one file can go to a friend.
fn audit_file(path: &Path, data: &GameData) -> Option<Audit> {
    let part = SavedRun::read(path, data).ok()?;
    let own = part.audit(data).ok().filter(|audit| audit.is_over)?;
    if own.is_from_the_start {
        return Some(own);
    }
    let run = part.with_earlier_parts(path, data);
    let Some(audit) = run.audit(data).ok().filter(|audit| audit.result == own.result) else {
        return Some(own);
    };
    if run.is_whole && audit.is_from_the_start {
        let mut writer = RunWriter::replay(&run.info, &run.recording.start);
        writer.add(&run.recording.entries);
        // If it cannot be written, the parts are joined again whenever they are read.
        let _ = disk::write(path, &writer.finish());
    }
    Some(audit)
}
