//! Saves, replays and best scores, and their files. `docs/files.md` has the formats.

mod index;
mod records;
mod slots;
mod tape;

pub use index::{SaveIndex, Slot, SlotSummary};
pub use records::{HighScore, Records, VisitedWorld};
pub use slots::SlotFile;

pub use tape::{ReplayFile, ReplayWriter};
