//! The files of the three save slots, each with its last good copy.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::tape::{Flaw, LIMIT_KIB};
use super::{ReplayFile, Slot};
use crate::Error;
use crate::words::phrase;
use crate::{home, storage};

pub struct SlotFile {
    path: PathBuf,
    previous: PathBuf,
    /// What this copy of the game last read there, or wrote.
    known: Option<Vec<u8>>,
}

impl SlotFile {
    /// Adds to `news` whatever the player must be told.
    pub fn open(folder: &Path, index: usize, news: &mut Vec<String>) -> (Self, Slot) {
        let [path, previous] =
            ["save", "previous.save"].map(|end| folder.join(format!("saves/slot-{}.{end}", index + 1)));
        let mut file = Self { path, previous, known: None };
        let slot = match read(&file.path, news) {
            Some(Ok((reel, bytes))) => {
                file.known = Some(bytes);
                Slot::Saved(reel)
            }
            Some(Err(())) => Slot::Barred,
            None => match read(&file.previous, news) {
                Some(Ok((reel, _))) => {
                    news.push(
                        phrase!(
                            "Slot {index} goes on from the save before, one room earlier",
                            index = index + 1
                        )
                        .to_string(),
                    );
                    Slot::Saved(reel)
                }
                Some(Err(())) => Slot::Barred,
                None => Slot::Empty,
            },
        };
        (file, slot)
    }

    pub fn written_at(&self) -> Option<SystemTime> {
        fs::metadata(&self.path).ok()?.modified().ok()
    }

    /// Whether no other copy of the game has written there since this one looked.
    pub fn is_ours(&self) -> bool {
        !self.path.exists() || storage::read_bytes(&self.path, LIMIT_KIB).ok() == self.known
    }

    pub fn write(&mut self, bytes: Vec<u8>) -> Result<(), Error> {
        self.known.iter().try_for_each(|known| home::write(&self.previous, known))?;
        home::write(&self.path, &bytes)?;
        self.known = Some(bytes);
        Ok(())
    }

    /// The older copy goes first, so that it never comes back in the newer one's place.
    pub fn clear(&mut self) -> Result<(), Error> {
        for path in [&self.previous, &self.path].into_iter().filter(|path| path.exists()) {
            fs::remove_file(path).map_err(|error| Error::writing(path, error))?;
        }
        self.known = None;
        Ok(())
    }
}

/// None if there is no file, or no longer one. An error is a file that has to be left as it is.
fn read(path: &Path, news: &mut Vec<String>) -> Option<Result<(ReplayFile, Vec<u8>), ()>> {
    let bytes = path.exists().then(|| storage::read_bytes(path, LIMIT_KIB))?;
    let trouble = match bytes.map(|bytes| (ReplayFile::parse(&bytes), bytes)) {
        Ok((Ok(reel), bytes)) => return Some(Ok((reel, bytes))),
        Ok((Err(Flaw::Damaged(cause)), _)) if let Ok(aside) = home::set_aside(path) => {
            news.push(
                phrase!(
                    "A save is damaged, and was set aside as {aside}: {cause}",
                    aside = aside.display(),
                    cause
                )
                .to_string(),
            );
            return None;
        }
        Ok((Err(flaw), _)) => Error::file(path, flaw),
        Err(error) => error,
    };
    news.push(phrase!("A save is left as it is: {trouble}", trouble).to_string());
    Some(Err(()))
}
