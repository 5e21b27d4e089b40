//! What the game knows of the player's saves, replays and records, for its menus.

use std::path::PathBuf;

use super::{Records, ReplayFile};

#[derive(Debug, Default)]
pub struct SaveIndex {
    pub slots: [Slot; 3],
    /// The one that was written last.
    pub latest: usize,
    pub records: Records,
    /// The newest first.
    pub replays: Vec<PathBuf>,
    /// Whether anything is being kept. It is not in a script's game, or with no home folder.
    pub is_kept: bool,
    /// The last save could not be written.
    pub is_failing: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Slot {
    #[default]
    Empty,
    Saved(ReplayFile),
    /// Its file is a newer version's, or cannot be read or moved. It is left alone.
    Barred,
}

impl SaveIndex {
    pub fn empty_slot(&self) -> Option<usize> {
        self.slots.iter().position(|slot| matches!(slot, Slot::Empty)).filter(|_| self.is_kept)
    }

    pub fn saved(&self, slot: usize) -> Option<&ReplayFile> {
        if let Some(Slot::Saved(reel)) = self.slots.get(slot) { Some(reel) } else { None }
    }
}
