//! Keeps the player's slots, replays and records.
//!
//! [`following`] decides what to write of a run, and [`store`] writes it on another thread. Nothing here stops play.

mod following;
mod store;

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use following::ActiveRun;
use hecatia_data::{FileError, GameData, WorldSource};
use store::{DataFolder, WriteReport};

use crate::audit::ScoreChecker;
use crate::slots::{MOST_SLOTS, SlotFile};
use crate::worker::DiskThread;
use crate::{
    FileWarning, JsonFile, Records, RunResult, RunWorld, SavedRun, Slot, Verdict, VisitedWorld, format_1,
};

const REPLAYS: &str = "replays";
const REPLAYS_LISTED: usize = 50;

/// The default keeps nothing on the disk, as in a script's game.
#[derive(Default)]
pub struct SaveManager {
    pub records: Records,
    /// The newest first.
    pub replays: Vec<PathBuf>,
    /// The slot that was written last.
    pub latest: usize,
    /// Up to the last that is in use.
    slots: Vec<Slot>,
    run: Option<ActiveRun>,
    /// The world file of a run that is about to go on under edited rules.
    world_before_edit: Option<u32>,
    disk: Option<(PathBuf, DiskThread<DataFolder, WriteReport>)>,
    /// A score is checked when a screen first draws it.
    checker: RefCell<ScoreChecker>,
    warnings: Vec<FileWarning>,
    /// Each failure is told once.
    failures: Vec<FileError>,
    unwritten_saves: usize,
    has_save_failed: bool,
}

/// Whether the run that is being played is on the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveStatus {
    /// It has no slot, is over, or has not yet begun.
    NotKept,
    Saving,
    Saved,
    Failed,
}

impl SaveManager {
    /// The slots that the menus always offer.
    pub const USUAL_SLOTS: usize = 3;

    pub fn open(folder: PathBuf, data: &GameData) -> Self {
        let mut manager = Self::default();
        let mut files: Vec<_> = (0..MOST_SLOTS).map(|index| SlotFile::new(&folder, index)).collect();
        for (index, file) in files.iter_mut().enumerate() {
            let slot = file.read(index, data, &mut manager.warnings);
            manager.set_slot(index, slot);
        }
        let written = |&index: &usize| (manager.saved(index).is_some(), files[index].written_at());
        manager.latest = (0..manager.slot_count()).rev().max_by_key(written).unwrap_or(0);
        let records = Records::open(&folder, &mut manager.warnings);
        manager.records = records.clone().unwrap_or_default();
        manager.disk = Some((folder.clone(), DiskThread::start(DataFolder::new(folder, files, records))));
        manager.find_replays();
        manager
    }

    /// Lists the replays anew, since a friend's may have been put in their folder.
    pub fn find_replays(&mut self) {
        if let Some((folder, _)) = &self.disk {
            self.replays = list_replays(&folder.join(REPLAYS));
            self.replays.truncate(REPLAYS_LISTED);
        }
    }

    /// Returns what the replays say of a score, under the rules of `data`. Ask again while it is being checked.
    pub fn verdict(&self, source: WorldSource, result: RunResult, data: &Arc<GameData>) -> Verdict {
        match &self.disk {
            None => Verdict::NoReplay,
            // The replay may not yet be written to its end.
            Some((_, worker)) if !worker.is_idle() => Verdict::Checking,
            Some((folder, _)) => {
                self.checker.borrow_mut().verdict((source, result), &folder.join(REPLAYS), data)
            }
        }
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len().max(Self::USUAL_SLOTS)
    }

    pub fn slot(&self, index: usize) -> &Slot {
        self.slots.get(index).unwrap_or(&Slot::Empty)
    }

    pub fn saved(&self, index: usize) -> Option<&SavedRun> {
        if let Slot::Saved(run, _) = self.slot(index) { Some(run) } else { None }
    }

    pub fn has_saves(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Saved(..)))
    }

    /// Returns the first slot that is empty. There is none if nothing is kept.
    pub fn free_slot(&self) -> Option<usize> {
        (0..MOST_SLOTS).find(|&index| matches!(self.slot(index), Slot::Empty)).filter(|_| self.disk.is_some())
    }

    /// Reads the world of a practice record, as it was when it was played.
    pub fn world_of(&self, visited: &VisitedWorld, data: &GameData) -> Result<RunWorld, FileError> {
        let folder = self.disk.as_ref().map_or(Path::new(""), |disk| &disk.0);
        match visited.file {
            Some(file) => RunWorld::read(&store::world_path(folder, file), data),
            None => format_1::world(visited.source, &data.files),
        }
    }

    /// Takes in what the disk's thread has done, and returns the next thing that the player must be told.
    pub fn take_warning(&mut self) -> Option<FileWarning> {
        while let Some(report) = self.disk.as_mut().and_then(|disk| disk.1.poll()) {
            self.receive(report);
        }
        (!self.warnings.is_empty()).then(|| self.warnings.remove(0))
    }

    /// Waits until everything is on the disk. Fails if anything that it waited for could not be written.
    pub fn flush(&mut self) -> Result<(), FileError> {
        let mut result = Ok(());
        while let Some(report) = self.disk.as_mut().and_then(|disk| disk.1.wait()) {
            result = result.and(report.error.clone().map_or(Ok(()), Err));
            self.receive(report);
        }
        result
    }

    fn send(&mut self, job: impl FnOnce(&mut DataFolder) -> WriteReport + Send + 'static) {
        if let Some((_, worker)) = &mut self.disk {
            worker.send(job);
        }
    }

    fn receive(&mut self, report: WriteReport) {
        if report.is_a_save {
            self.unwritten_saves -= 1;
            self.has_save_failed = report.error.is_some();
        }
        if let Some((from, to)) = report.moved_slot {
            self.set_slot(to, self.slot(from).clone());
            self.set_slot(from, Slot::Barred);
            self.latest = to;
            if let Some(run) = self.run.as_mut().filter(|run| run.slot == Some(from)) {
                run.slot = Some(to);
            }
        }
        let new_replay = report.new_replay.filter(|path| !self.replays.contains(path));
        self.replays.splice(0..0, new_replay);
        if let Some(error) = report.error.filter(|error| !self.failures.contains(error)) {
            self.failures.push(error.clone());
            self.warnings.push(FileWarning::WriteFailed(error));
        }
    }

    fn set_slot(&mut self, index: usize, slot: Slot) {
        self.slots.resize_with(self.slots.len().max(index + 1), Slot::default);
        self.slots[index] = slot;
        while self.slots.pop_if(|last| matches!(last, Slot::Empty)).is_some() {}
    }
}

/// Returns the replays in `folder`, the newest first.
pub(crate) fn list_replays(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut replays: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "replay")).collect();
    replays.sort_by(|one, other| other.cmp(one));
    replays
}
