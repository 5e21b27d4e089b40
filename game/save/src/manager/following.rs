//! Follows a run as it is played, and decides when its save, its replay and the records are written.

use std::path::PathBuf;

use hecatia_data::GameData;
use hecatia_sim::session::{JournalEntry, Recording, Session, SessionInput};
use hecatia_sim::units::Micros;

use super::{SaveManager, SaveStatus};
use crate::records::boss_phase;
use crate::{RunInfo, RunResult, RunWorld, SavedRun, ScoreRecord, Slot, SlotSummary, format_1};

pub(super) struct ActiveRun {
    info: RunInfo,
    pub(super) slot: Option<usize>,
    /// As YYYYMMDD.
    date: u64,
    /// The number of its world's file, and that file's line until the file has been asked for.
    world_file: (u32, Option<Vec<u8>>),
    /// The entries that the replay has not been given yet.
    unsent: Vec<JournalEntry>,
    /// The time of the last checkpoint that was noted, and whether the run was over.
    noted: (Micros, bool),
    /// The phase of the boss when the place was last noted.
    noted_phase: usize,
    /// Whether it has been saved since it was begun or resumed.
    has_save: bool,
    score: Option<ScoreRecord>,
}

impl SaveManager {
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
            noted_phase: 0,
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
        let is_elsewhere = std::mem::replace(&mut run.noted, state) != state;
        let phase = boss_phase(session);
        if std::mem::replace(&mut run.noted_phase, phase) < phase || is_elsewhere {
            self.note_place(session);
        }
        if is_elsewhere {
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

    fn note_place(&mut self, session: &Session) {
        let Some(run) = &self.run else { return };
        if self.records.visit(run.info.source, run.world_file.0, session) {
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
        let RunResult { points, is_won, seconds, was_assisted } = RunResult::of(session);
        let date = run.date;
        run.score = run.info.source.params().map(|params| ScoreRecord {
            params,
            points,
            is_won,
            seconds,
            date,
            was_assisted,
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
            self.checker.get_mut().forget();
            self.send(move |store| store.end_replay(&run.unsent));
        }
    }
}
