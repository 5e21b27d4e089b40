//! The files of one data folder. It lives on the disk's thread.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use hecatia_data::FileError;
use hecatia_sim::session::{Checkpoint, JournalEntry};

use crate::json_file::write_changes;
use crate::slots::SlotFile;
use crate::{JsonFile, Records, RunInfo, RunWorld, RunWriter, SavedRun, disk};

pub struct DataFolder {
    folder: PathBuf,
    slots: Vec<SlotFile>,
    /// The slots that another copy of the game has taken, and those that are used in their place.
    moved: BTreeMap<usize, usize>,
    /// As they were last read or written. None if the file must be left alone.
    records: Option<Records>,
    replay: Option<(RunWriter, ReplayFile)>,
}

/// What a job has done.
#[derive(Default)]
pub struct WriteReport {
    pub error: Option<FileError>,
    pub is_a_save: bool,
    pub moved_slot: Option<(usize, usize)>,
    pub new_replay: Option<PathBuf>,
}

struct ReplayFile {
    kind: &'static str,
    /// It is made with the first entries.
    file: Option<(PathBuf, File)>,
    /// What cannot be written is kept, and tried again with the next entries.
    unwritten: Vec<u8>,
}

impl From<Result<(), FileError>> for WriteReport {
    fn from(result: Result<(), FileError>) -> Self {
        Self { error: result.err(), ..Self::default() }
    }
}

pub fn world_path(folder: &Path, file: u32) -> PathBuf {
    folder.join(format!("worlds/{file}.world"))
}

impl DataFolder {
    pub fn new(folder: PathBuf, slots: Vec<SlotFile>, records: Option<Records>) -> Self {
        Self { folder, slots, moved: BTreeMap::new(), records, replay: None }
    }

    pub fn save(&mut self, slot: usize, run: &SavedRun) -> WriteReport {
        let mut report = WriteReport { is_a_save: true, ..WriteReport::default() };
        let mut slot = self.slot_in_use(slot);
        if !self.slots[slot].is_ours() {
            let is_free = |index: &usize| self.slots[*index].is_unused() && !self.moved.contains_key(index);
            let Some(free) = (0..self.slots.len()).find(is_free) else {
                let cause = "another copy of the game has this run's slot, and none is free";
                return WriteReport {
                    error: Some(FileError::new(self.folder.join("saves"), cause)),
                    ..report
                };
            };
            self.moved.insert(slot, free);
            report.moved_slot = Some((slot, free));
            slot = free;
        }
        WriteReport {
            error: self.slots[slot].write(RunWriter::save(&run.info, &run.recording)).err(),
            ..report
        }
    }

    pub fn clear(&mut self, slot: usize) -> Result<(), FileError> {
        let slot = self.slot_in_use(slot);
        if self.slots[slot].is_ours() { self.slots[slot].clear() } else { Ok(()) }
    }

    pub fn write_world(&self, file: u32, line: &[u8]) -> WriteReport {
        let path = world_path(&self.folder, file);
        if path.exists() {
            WriteReport::default()
        } else {
            disk::write(&path, &RunWorld::file_of(line)).into()
        }
    }

    /// Also removes the file of each world that has dropped off the list.
    pub fn write_records(&mut self, records: Records) -> Result<(), FileError> {
        let Some(written) = self.records.as_mut().filter(|written| **written != records) else {
            return Ok(());
        };
        let on_disk = write_changes(&self.folder.join(Records::FILE), written, &records)?;
        for file in written.worlds.iter().filter_map(|world| world.file) {
            if on_disk.worlds.iter().chain(&records.worlds).all(|world| world.file != Some(file)) {
                // One that is left behind only takes a little room.
                let _ = fs::remove_file(world_path(&self.folder, file));
            }
        }
        *written = records;
        Ok(())
    }

    pub fn begin_replay(&mut self, info: &RunInfo, start: &Checkpoint) -> WriteReport {
        let kind = match info.source.params() {
            None => "pilgrimage",
            Some(_) if start.journey.world.is_campaign() => "campaign",
            Some(_) => "expedition",
        };
        self.replay =
            Some((RunWriter::replay(info, start), ReplayFile { kind, file: None, unwritten: Vec::new() }));
        WriteReport::default()
    }

    pub fn extend_replay(&mut self, entries: &[JournalEntry]) -> WriteReport {
        let Some((writer, file)) = &mut self.replay else { return WriteReport::default() };
        writer.add(entries);
        file.append(&self.folder, writer.take_bytes())
    }

    pub fn end_replay(&mut self, entries: &[JournalEntry]) -> WriteReport {
        let Some((mut writer, mut file)) = self.replay.take() else { return WriteReport::default() };
        writer.add(entries);
        file.append(&self.folder, writer.finish())
    }

    /// Jobs that were sent before a move was reported still name the old slot.
    fn slot_in_use(&self, slot: usize) -> usize {
        self.moved.get(&slot).map_or(slot, |&moved| self.slot_in_use(moved))
    }
}

impl ReplayFile {
    fn append(&mut self, folder: &Path, bytes: Vec<u8>) -> WriteReport {
        self.unwritten.extend(bytes);
        let was_made = self.file.is_some();
        let error = self.write(folder).err();
        WriteReport {
            error,
            new_replay: self.file.as_ref().filter(|_| !was_made).map(|file| file.0.clone()),
            ..WriteReport::default()
        }
    }

    fn write(&mut self, folder: &Path) -> Result<(), FileError> {
        let (path, file) = match &mut self.file {
            Some(file) => file,
            none => none.insert(create(&folder.join(super::REPLAYS), self.kind)?),
        };
        while !self.unwritten.is_empty() {
            let written = file.write(&self.unwritten).map_err(|error| FileError::writing(&*path, error))?;
            self.unwritten.drain(..written);
        }
        Ok(())
    }
}

fn create(folder: &Path, kind: &str) -> Result<(PathBuf, File), FileError> {
    let stem = format!("{}-{kind}", disk::time_stamp());
    let names = (1..100)
        .map(|number| if number == 1 { format!("{stem}.replay") } else { format!("{stem}-{number}.replay") });
    let path = names.map(|name| folder.join(name)).find(|path| !path.exists()).unwrap_or_default();
    let file = fs::create_dir_all(folder).and_then(|()| File::create_new(&path));
    Ok((path, file.map_err(|error| FileError::writing(folder, error))?))
}
