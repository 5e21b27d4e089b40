//! The save slots: what is in each, and its file with the last good copy.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hecatia_data::{FileError, GameData, read_bytes};
use hecatia_sim::session::Session;
use hecatia_sim::units::Micros;

use crate::container::LIMIT_KIB;
use crate::{ReadError, SavedRun, disk};

pub const MOST_SLOTS: usize = 99;

#[derive(Clone, Debug, Default)]
pub enum Slot {
    #[default]
    Empty,
    Saved(SavedRun, SlotSummary),
    /// Its file is a newer version's or another copy's, or it cannot be read or moved. It is left alone.
    Barred,
}

/// How a run stood at the moment when it was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotSummary {
    pub stones_left: usize,
    pub played: Micros,
}

/// What the player must be told about her files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileWarning {
    /// A damaged file has been renamed.
    SetAside {
        aside: PathBuf,
        error: FileError,
    },
    /// A file cannot be used, and nothing will be written over it.
    LeftAlone(FileError),
    /// This slot goes on from the save before its last.
    FellBack(usize),
    WriteFailed(FileError),
}

pub struct SlotFile {
    path: PathBuf,
    previous: PathBuf,
    /// What this copy of the game last read there, or wrote.
    known: Option<Vec<u8>>,
}

enum Found {
    Nothing,
    Sound(SavedRun, Vec<u8>),
    Unusable,
}

impl Slot {
    fn of(run: SavedRun) -> Self {
        let summary = SlotSummary::of(&run.resume().0);
        Self::Saved(run, summary)
    }
}

impl SlotSummary {
    pub(crate) fn of(session: &Session) -> Self {
        Self { stones_left: hecatia_sim::scoring::stones_left(session), played: session.played }
    }
}

impl SlotFile {
    pub fn new(folder: &Path, index: usize) -> Self {
        let [path, previous] =
            ["save", "previous.save"].map(|end| folder.join(format!("saves/slot-{}.{end}", index + 1)));
        Self { path, previous, known: None }
    }

    pub fn read(&mut self, index: usize, data: &GameData, warnings: &mut Vec<FileWarning>) -> Slot {
        match read(&self.path, data, warnings) {
            Found::Sound(run, bytes) => {
                self.known = Some(bytes);
                Slot::of(run)
            }
            Found::Unusable => Slot::Barred,
            Found::Nothing => match read(&self.previous, data, warnings) {
                Found::Sound(run, _) => {
                    warnings.push(FileWarning::FellBack(index));
                    Slot::of(run)
                }
                Found::Unusable => Slot::Barred,
                Found::Nothing => Slot::Empty,
            },
        }
    }

    pub fn written_at(&self) -> Option<SystemTime> {
        fs::metadata(&self.path).ok()?.modified().ok()
    }

    pub fn is_unused(&self) -> bool {
        !self.path.exists() && !self.previous.exists()
    }

    /// Whether no other copy of the game has written there since this one looked.
    pub fn is_ours(&self) -> bool {
        !self.path.exists() || self.known.is_some() && read_bytes(&self.path, LIMIT_KIB).ok() == self.known
    }

    pub fn write(&mut self, bytes: Vec<u8>) -> Result<(), FileError> {
        if let Some(known) = &self.known {
            disk::write(&self.previous, known)?;
        }
        disk::write(&self.path, &bytes)?;
        self.known = Some(bytes);
        Ok(())
    }

    /// The older copy goes first, so that it never comes back in the newer one's place.
    pub fn clear(&mut self) -> Result<(), FileError> {
        for path in [&self.previous, &self.path].into_iter().filter(|path| path.exists()) {
            fs::remove_file(path).map_err(|error| FileError::writing(path, error))?;
        }
        self.known = None;
        Ok(())
    }
}

/// Sets the file aside if it is damaged.
fn read(path: &Path, data: &GameData, warnings: &mut Vec<FileWarning>) -> Found {
    if !path.exists() {
        return Found::Nothing;
    }
    let error = match read_bytes(path, LIMIT_KIB) {
        Err(error) => error,
        Ok(bytes) => {
            let whole =
                |run: SavedRun| if run.is_whole { Ok(run) } else { Err(ReadError::cut_short(bytes.len())) };
            match SavedRun::parse(&bytes, path, data).and_then(whole) {
                Ok(run) => return Found::Sound(run, bytes),
                Err(error @ ReadError::Damaged(_)) if let Ok(aside) = disk::set_aside(path) => {
                    warnings.push(FileWarning::SetAside { aside, error: FileError::new(path, error) });
                    return Found::Nothing;
                }
                Err(error) => FileError::new(path, error),
            }
        }
    };
    warnings.push(FileWarning::LeftAlone(error));
    Found::Unusable
}
