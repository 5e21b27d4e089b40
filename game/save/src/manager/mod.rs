//! Follows a run as it is played, and keeps its save, its replay and the records.
//!
//! It decides what to write, and [`store`] writes it on another thread. Nothing here stops play.

mod store;

use std::fs;
use std::path::{Path, PathBuf};

use hecatia_data::{FileError, GameData};
use hecatia_sim::room::Outcome;
use hecatia_sim::scoring::ScoreParts;
use hecatia_sim::session::{JournalEntry, Recording, Session, SessionInput};
use hecatia_sim::units::Micros;
use store::{DataFolder, WriteReport};

use crate::slots::{MOST_SLOTS, SlotFile};
use crate::worker::DiskThread;
use crate::{
    FileWarning, JsonFile, Records, RunInfo, RunWorld, SavedRun, ScoreRecord, Slot, SlotSummary,
    VisitedWorld, format_1,
};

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

struct ActiveRun {
    info: RunInfo,
    slot: Option<usize>,
    /// As YYYYMMDD.
    date: u64,
    /// The number of its world's file, and that file's line until the file has been asked for.
    world_file: (u32, Option<Vec<u8>>),
    /// The entries that the replay has not been given yet.
    unsent: Vec<JournalEntry>,
    /// The time of the last checkpoint that was noted, and whether the run was over.
    noted: (Micros, bool),
    /// Whether it has been saved since it was begun or resumed.
    has_save: bool,
    score: Option<ScoreRecord>,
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
        manager.replays = list_replays(&folder);
        manager.disk = Some((folder.clone(), DiskThread::start(DataFolder::new(folder, files, records))));
        manager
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

    /// Returns the run that is being followed, and its slot.
    pub fn active(&self) -> Option<(&RunInfo, Option<usize>)> {
        self.run.as_ref().map(|run| (&run.info, run.slot))
    }

    /// Returns the score of the run that is being followed, once it is over. The authored route has none.
    pub fn score(&self) -> Option<ScoreRecord> {
        self.run.as_ref()?.score
    }

    pub fn status(&self) -> SaveStatus {
        match &self.run {
            Some(ActiveRun { slot: Some(_), has_save: true, noted: (_, false), .. }) => {
                match self.unwritten_saves {
                    1.. => SaveStatus::Saving,
                    0 if self.has_save_failed => SaveStatus::Failed,
                    0 => SaveStatus::Saved,
                }
            }
            _ => SaveStatus::NotKept,
        }
    }

    /// Reads the world of a practice record, as it was when it was played.
    pub fn world_of(&self, visited: &VisitedWorld, data: &GameData) -> Result<RunWorld, FileError> {
        let folder = self.disk.as_ref().map_or(Path::new(""), |disk| &disk.0);
        match visited.file {
            Some(file) => RunWorld::read(&store::world_path(folder, file), data),
            None => format_1::world(visited.source, &data.files),
        }
    }

    /// Starts to follow `session`. The run before it must have been [ended](Self::end).
    pub fn begin(
        &mut self,
        info: RunInfo,
        slot: Option<usize>,
        date: u64,
        session: &Session,
        data: &GameData,
    ) {
        let Some(journal) = &session.journal else { return };
        let start = journal.checkpoint.clone();
        let line =
            RunWorld { world: start.journey.world.clone(), content: session.content.clone() }.to_line();
        let file = crc32fast::hash(&line);
        let before = self.records.worlds.clone();
        format_1::adopt(&mut self.records, info.source, file, &data.files);
        if let Some(old) = self.world_before_edit.take() {
            self.records.move_visits(info.source, old, file);
        }
        self.run = Some(ActiveRun {
            info: info.clone(),
            slot,
            date,
            world_file: (file, Some(line)),
            // `follow` adds those that are fresh.
            unsent: journal.entries[..journal.entries.len().saturating_sub(journal.fresh.len())].to_vec(),
            noted: (start.time, false),
            has_save: false,
            score: None,
        });
        self.send(move |store| store.begin_replay(&info, &start));
        if self.records.worlds != before {
            self.write_visits();
        }
        self.note_place(session);
    }

    /// Says that the next run to [begin](Self::begin) is this one under edited rules, so that it is not listed twice for practice.
    pub fn expect_edit(&mut self) {
        self.world_before_edit = self.run.as_ref().map(|run| run.world_file.0);
    }

    /// Call once a frame, just before the session's events are cleared.
    pub fn follow(&mut self, session: &Session) {
        let Some((run, journal)) = self.run.as_mut().zip(session.journal.as_ref()) else { return };
        if self.disk.is_some() {
            run.unsent.extend(&journal.fresh);
        }
        let state = (journal.checkpoint.time, session.outcome().is_some());
        if std::mem::replace(&mut run.noted, state) != state {
            self.note_place(session);
            self.extend_replay();
            if state.1 { self.note_outcome(session) } else { self.save(session) }
        } else if session.has_begun()
            && journal.fresh.iter().any(|entry| matches!(entry.input, SessionInput::Check(_)))
        {
            self.extend_replay();
        }
    }

    /// The songs that the next save names.
    pub fn set_songs<'a>(&mut self, songs: impl Iterator<Item = &'a PathBuf> + Clone) {
        if let Some(run) = self.run.as_mut().filter(|run| !run.info.songs.iter().eq(songs.clone())) {
            run.info.songs = songs.cloned().collect();
        }
    }

    /// Saves the run as it is now, unless it has not begun, is over, or is already saved so.
    pub fn save(&mut self, session: &Session) {
        let Some(run) = self.run.as_mut().filter(|_| session.has_begun() && session.outcome().is_none())
        else {
            return;
        };
        let Some((slot, recording)) = run.slot.zip(Recording::of(session)) else { return };
        let saved = SavedRun::new(run.info.clone(), recording);
        let is_on_the_disk = std::mem::replace(&mut run.has_save, true) && !self.has_save_failed;
        if is_on_the_disk
            && self.saved(slot).is_some_and(|last| {
                last.info == saved.info && last.recording.entries == saved.recording.entries
            })
        {
            return;
        }
        self.set_slot(slot, Slot::Saved(saved.clone(), SlotSummary::of(session)));
        self.latest = slot;
        self.unwritten_saves += 1;
        self.send(move |store| store.save(slot, &saved));
    }

    /// Saves the run, ends its replay and stops following it.
    pub fn end(&mut self, session: &Session) {
        self.follow(session);
        self.save(session);
        self.end_replay(session);
    }

    /// Ends the replay of a game that has crashed, and returns its path. A save would only crash again.
    pub fn abandon(&mut self, session: &Session) -> Option<PathBuf> {
        let run = self.run.as_mut()?;
        run.unsent.extend(session.journal.iter().flat_map(|journal| &journal.fresh));
        let entries = [&run.unsent[..], &[session.last_entry()]].concat();
        self.run = None;
        self.send(move |store| store.end_replay(&entries));
        self.flush().ok().and(self.replays.first().cloned())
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

    fn note_place(&mut self, session: &Session) {
        let Some((run, journey)) = self.run.as_ref().zip(session.journey.as_ref()) else { return };
        if self.records.visit(run.info.source, run.world_file.0, journey, session.party()) {
            self.write_visits();
        }
    }

    /// Writes the run's world, if it is not yet written, and then the records that name it.
    fn write_visits(&mut self) {
        if let Some((file, line)) =
            self.run.as_mut().and_then(|run| Some((run.world_file.0, run.world_file.1.take()?)))
        {
            self.send(move |store| store.write_world(file, &line));
        }
        let records = self.records.clone();
        self.send(move |store| store.write_records(records).into());
    }

    /// Records the score, and only then frees the slot. A finished campaign keeps its last save.
    fn note_outcome(&mut self, session: &Session) {
        let Some((run, journey)) = self.run.as_mut().zip(session.journey.as_ref()) else { return };
        run.score = run.info.source.params().map(|params| ScoreRecord {
            params,
            points: ScoreParts::of(session).map_or(0, |parts| parts.total()),
            is_won: matches!(journey.outcome, Some((Outcome::Won, _))),
            seconds: session.played.0 / 1_000_000,
            date: run.date,
            was_assisted: journey.was_assisted,
        });
        if let Some(score) = run.score {
            self.records.add_score(score);
        }
        let freed = run.slot.filter(|_| !journey.world.is_campaign());
        if let Some(slot) = freed {
            self.set_slot(slot, Slot::Empty);
        }
        let records = self.records.clone();
        self.send(move |store| {
            store.write_records(records).and_then(|()| freed.map_or(Ok(()), |slot| store.clear(slot))).into()
        });
    }

    fn extend_replay(&mut self) {
        if let Some(run) = self.run.as_mut().filter(|_| self.disk.is_some()) {
            let entries = Vec::from_iter(run.unsent.drain(..));
            self.send(move |store| store.extend_replay(&entries));
        }
    }

    /// A run that never left the start gets no file.
    fn end_replay(&mut self, session: &Session) {
        if let Some(mut run) = self.run.take().filter(|_| session.has_begun()) {
            run.unsent.push(session.last_entry());
            self.send(move |store| store.end_replay(&run.unsent));
        }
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
        self.replays.splice(0..0, report.new_replay);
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

fn list_replays(folder: &Path) -> Vec<PathBuf> {
    let files =
        fs::read_dir(folder.join("replays")).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut replays: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "replay")).collect();
    replays.sort_by(|one, other| other.cmp(one));
    replays.truncate(REPLAYS_LISTED);
    replays
}
