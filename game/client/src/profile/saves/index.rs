//! What the menus know of the player's saves, replays and records.

use std::path::PathBuf;

use hecatia_sim::units::Micros;

use super::{Records, ReplayFile};

#[derive(Debug, Default)]
pub struct SaveIndex {
    pub slots: [Slot; 3],
    /// The slot that was written last.
    pub latest: usize,
    pub records: Records,
    /// The newest replay is first.
    pub replays: Vec<PathBuf>,
    /// Whether anything is saved. Nothing is in a scripted game, or with no home folder.
    pub is_enabled: bool,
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

/// What a menu shows of a slot.
#[derive(Clone, Debug)]
pub enum SlotSummary {
    Empty,
    Barred,
    Saved { world: String, place: String, stones_left: usize, played: Micros },
}

impl SaveIndex {
    pub fn empty_slot(&self) -> Option<usize> {
        self.slots.iter().position(|slot| matches!(slot, Slot::Empty)).filter(|_| self.is_enabled)
    }

    pub fn saved(&self, slot: usize) -> Option<&ReplayFile> {
        if let Some(Slot::Saved(file)) = self.slots.get(slot) { Some(file) } else { None }
    }

    pub fn has_saves(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Saved(_)))
    }

    /// Describes each slot, in order.
    pub fn summaries(&self) -> impl Iterator<Item = SlotSummary> {
        self.slots.iter().map(|slot| match slot {
            Slot::Empty => SlotSummary::Empty,
            Slot::Barred => SlotSummary::Barred,
            Slot::Saved(file) => {
                let start = &file.recording.start;
                let journey = &start.journey;
                SlotSummary::Saved {
                    world: journey.world.name.clone(),
                    place: journey.title_of(journey.at).to_string(),
                    stones_left: journey.exploration.stones_left(&journey.world),
                    played: start.played,
                }
            }
        })
    }
}
