//! Watches a game, and keeps its saves, replays and records on the disk.
//!
//! Nothing here stops play. A failure is told to the player, once.

use std::fs;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use hecatia_data::WorldSource;
use hecatia_sim::session::{Recording, Session};
use hecatia_sim::units::Micros;
use hecatia_worldgen::WorldSize;

use super::home;
use super::saves::{Records, ReplayFile, ReplayWriter, SaveIndex, Slot, SlotFile};
use crate::outbox::Outbox;
use crate::run::{Run, SaveTarget};
use crate::{Assets, Error};

const REPLAYS_LISTED: usize = 50;

pub struct SaveManager {
    folder: PathBuf,
    files: [SlotFile; 3],
    /// As they were last read or written. None if the file must be left alone.
    records: Option<Records>,
    following: Option<Following>,
    /// Every failure that has been told.
    told: Vec<String>,
}

/// The run that is being played.
struct Following {
    attempt: u64,
    tape: ReplayWriter,
    /// A run that never leaves the start gets no file.
    replay: Option<(PathBuf, File)>,
    /// The time of the checkpoint that was saved last, and whether the run was over then.
    saved: (Micros, bool),
}

impl SaveManager {
    /// Adds to `news` whatever the player must be told.
    pub fn open(folder: PathBuf, assets: &Assets, news: &mut Vec<String>) -> (Self, SaveIndex) {
        let mut saves = SaveIndex { is_enabled: true, ..SaveIndex::default() };
        let files = std::array::from_fn(|index| {
            let file;
            (file, saves.slots[index]) = SlotFile::open(&folder, index, assets, news);
            file
        });
        saves.latest = (0..files.len())
            .rev()
            .max_by_key(|&index| (saves.saved(index).is_some(), SlotFile::written_at(&files[index])))
            .unwrap_or(0);
        let records = home::open_kept::<Records>(&folder, news, &assets.words);
        saves.records = records.clone().unwrap_or_default();
        let replays =
            fs::read_dir(folder.join("replays")).into_iter().flatten().flatten().map(|entry| entry.path());
        saves.replays = replays.filter(|path| path.extension().is_some_and(|it| it == "replay")).collect();
        saves.replays.sort_by(|one, other| other.cmp(one));
        saves.replays.truncate(REPLAYS_LISTED);
        (Self { folder, files, records, following: None, told: Vec::new() }, saves)
    }

    /// Once a frame, before the game forgets its happenings.
    pub fn keep(&mut self, run: &mut Run, saves: &mut SaveIndex, outbox: &mut Outbox) {
        let (mut target, parted) = (run.save_target, run.previous.take());
        let troubles = [
            parted.map_or(Ok(()), |(mut target, session)| self.close_run(&mut target, &session, saves)),
            target.as_mut().map_or(Ok(()), |target| self.follow(target, run.attempt, &run.session, saves)),
            self.write_records(saves),
        ];
        run.save_target = target;
        for trouble in troubles.into_iter().filter_map(Result::err).map(|error| error.to_string()) {
            if !self.told.contains(&trouble) {
                outbox.notify(&trouble, run);
                self.told.push(trouble);
            }
        }
    }

    /// The game is about to end, as it is.
    pub fn close(mut self, run: &mut Run, saves: &mut SaveIndex, outbox: &mut Outbox) -> Result<(), Error> {
        self.keep(run, saves, outbox);
        run.session.clear_events();
        run.save_target.map_or(Ok(()), |mut target| self.close_run(&mut target, &run.session, saves))
    }

    /// The game has crashed. Its replay is ended, and its path given, but a save would only crash again.
    pub fn abandon(mut self, run: &Run, saves: &mut SaveIndex) -> Option<PathBuf> {
        self.following.take()?.finish(&self.folder, run.save_target?.source, &run.session, saves).ok()
    }

    fn follow(
        &mut self,
        target: &mut SaveTarget,
        attempt: u64,
        session: &Session,
        saves: &mut SaveIndex,
    ) -> Result<(), Error> {
        let Some(journal) = &session.journal else { return Ok(()) };
        let state = (journal.checkpoint.time, session.outcome().is_some());
        match self.following.as_mut().filter(|it| it.attempt == attempt) {
            Some(following) => following.tape.follow(session),
            None => {
                self.following = ReplayWriter::replay(target.source, session).map(|tape| Following {
                    attempt,
                    tape,
                    replay: None,
                    saved: state,
                })
            }
        }
        let Some(following) = self.following.as_mut().filter(|it| it.saved != state) else { return Ok(()) };
        following.saved = state;
        let flushed = following.flush(&self.folder, target.source, saves);
        self.save(target, session, saves).and(flushed)
    }

    fn close_run(
        &mut self,
        target: &mut SaveTarget,
        session: &Session,
        saves: &mut SaveIndex,
    ) -> Result<(), Error> {
        let Some(following) = self.following.take().filter(|_| session.has_begun()) else { return Ok(()) };
        let ended = following.finish(&self.folder, target.source, session, saves);
        self.save(target, session, saves).and(ended.map(drop))
    }

    /// A run that is over frees its slot, but a finished campaign can still be walked about in.
    fn save(
        &mut self,
        target: &mut SaveTarget,
        session: &Session,
        saves: &mut SaveIndex,
    ) -> Result<(), Error> {
        let Some(mut slot) = target.slot else { return Ok(()) };
        if session.outcome().is_some() {
            if target.source.params().is_none_or(|params| params.size != WorldSize::Campaign)
                && self.files[slot].is_ours()
            {
                saves.slots[slot] = Slot::Empty;
                self.files[slot].clear()?;
            }
            return Ok(());
        }
        // Another copy of the game has taken the slot, and what it wrote must stay.
        while !self.files[slot].is_ours() {
            saves.slots[slot] = Slot::Barred;
            target.slot = None;
            target.slot = saves.empty_slot();
            slot = target.slot.ok_or_else(|| {
                Error::file(
                    self.folder.join("saves"),
                    "another copy of the game has this run's slot, and none is free",
                )
            })?;
        }
        let Some((bytes, recording)) = ReplayWriter::save(target.source, session).zip(Recording::of(session))
        else {
            return Ok(());
        };
        saves.slots[slot] = Slot::Saved(ReplayFile { origin: target.source, recording: recording.into() });
        saves.latest = slot;
        let written = self.files[slot].write(bytes);
        saves.is_failing = written.is_err();
        written
    }

    fn write_records(&mut self, saves: &mut SaveIndex) -> Result<(), Error> {
        let Some(written) = self.records.as_mut().filter(|written| **written != saves.records) else {
            return Ok(());
        };
        home::read_kept(&self.folder).into_iter().for_each(|theirs| saves.records.merge(theirs));
        written.clone_from(&saves.records);
        home::write_kept(&self.folder, written)
    }
}

impl Following {
    fn finish(
        mut self,
        folder: &Path,
        origin: WorldSource,
        session: &Session,
        saves: &mut SaveIndex,
    ) -> Result<PathBuf, Error> {
        self.tape.follow(session);
        self.tape.end(session);
        self.flush(folder, origin, saves)?;
        Ok(self.replay.map(|it| it.0).unwrap_or_default())
    }

    /// What cannot be written is kept, and tried again at the next place.
    fn flush(&mut self, folder: &Path, origin: WorldSource, saves: &mut SaveIndex) -> Result<(), Error> {
        let (path, file) = match &mut self.replay {
            Some(replay) => replay,
            none => none.insert(
                create_replay(&folder.join("replays"), origin)
                    .inspect(|it| saves.replays.insert(0, it.0.clone()))?,
            ),
        };
        while !self.tape.bytes.is_empty() {
            let written = file.write(&self.tape.bytes).map_err(|error| Error::writing(&*path, error))?;
            self.tape.bytes.drain(..written);
        }
        Ok(())
    }
}

fn create_replay(folder: &Path, origin: WorldSource) -> Result<(PathBuf, File), Error> {
    let kind = origin.params().map_or("pilgrimage", |params| {
        if params.size == WorldSize::Campaign { "campaign" } else { "expedition" }
    });
    let stem = format!("{}-{kind}", home::time_stamp());
    let names = (1..100)
        .map(|number| if number == 1 { format!("{stem}.replay") } else { format!("{stem}-{number}.replay") });
    let path = names.map(|name| folder.join(name)).find(|path| !path.exists()).unwrap_or_default();
    let file = fs::create_dir_all(folder)
        .and_then(|()| File::create_new(&path))
        .map_err(|error| Error::writing(folder, error))?;
    Ok((path, file))
}
