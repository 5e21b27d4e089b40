//! The files of the three save slots, each with its last good copy.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::tape::{Flaw, LIMIT_KIB};
use super::{ReplayFile, Slot};
use crate::profile::home;
use crate::words::phrase;
use crate::{Assets, Error};

pub struct SlotFile {
    path: PathBuf,
    previous: PathBuf,
    /// What this copy of the game last read there, or wrote.
    known: Option<Vec<u8>>,
}

impl SlotFile {
    /// Adds to `news` whatever the player must be told.
    pub fn open(folder: &Path, index: usize, assets: &Assets, news: &mut Vec<String>) -> (Self, Slot) {
        let words = &assets.words;
        let [path, previous] =
            ["save", "previous.save"].map(|end| folder.join(format!("saves/slot-{}.{end}", index + 1)));
        let mut file = Self { path, previous, known: None };
        let slot = match read(&file.path, assets, news) {
            Some(Ok((reel, bytes))) => {
                file.known = Some(bytes);
                Slot::Saved(reel)
            }
            Some(Err(())) => Slot::Barred,
            None => match read(&file.previous, assets, news) {
                Some(Ok((reel, _))) => {
                    news.push(
                        phrase!(
                            words,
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
        !self.path.exists() || hecatia_data::read_bytes(&self.path, LIMIT_KIB).ok() == self.known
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
fn read(path: &Path, assets: &Assets, news: &mut Vec<String>) -> Option<Result<(ReplayFile, Vec<u8>), ()>> {
    let words = &assets.words;
    let bytes = path.exists().then(|| hecatia_data::read_bytes(path, LIMIT_KIB))?;
    let trouble = match bytes.map(|bytes| (ReplayFile::parse(&bytes, &assets.data), bytes)) {
        Ok((Ok(reel), bytes)) => return Some(Ok((reel, bytes))),
        Ok((Err(Flaw::Damaged(cause)), _)) if let Ok(aside) = home::set_aside(path) => {
            news.push(
                phrase!(
                    words,
                    "A save is damaged, and was set aside as {aside}: {cause}",
                    aside = aside.display(),
                    cause
                )
                .to_string(),
            );
            return None;
        }
        Ok((Err(flaw), _)) => Error::file(path, flaw),
        Err(error) => error.into(),
    };
    news.push(phrase!(words, "A save is left as it is: {trouble}", trouble).to_string());
    Some(Err(()))
}
