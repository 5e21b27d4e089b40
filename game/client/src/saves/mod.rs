//! Saves, replays and best scores, and their files. `docs/files.md` has the formats.

mod records;
mod shelf;
mod slots;
mod tape;

pub use records::{Met, Records, Score};
pub use shelf::{SaveIndex, Slot};
pub use slots::SlotFile;
#[cfg(test)]
pub use tape::Flaw;
pub use tape::{Origin, ReplayFile, ReplayWriter};
