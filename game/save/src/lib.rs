//! What the player stores: saves, replays and records. `docs/files.md` has the formats.
//!
//! A save and a replay are the same kind of file, a [`SavedRun`]. It holds its own world and rules, so it does not depend
//! on the game's. [`SaveManager`] keeps the files of a run as it is played.

mod audit;
mod auto_saved;
mod career;
mod code;
mod container;
mod day;
pub mod disk;
mod format_1;
mod json_file;
mod manager;
mod records;
mod run;
mod schema;
mod slots;
mod worker;
mod writer;

pub use audit::{Audit, RunResult, Verdict};
pub use auto_saved::AutoSaved;
pub use career::{Career, Counts, Dailies, GardenVisit, History, PastRun};
pub use code::{CodeError, RunCode};
pub use container::ReadError;
pub use day::Day;
pub use json_file::JsonFile;
pub use manager::{SaveManager, SaveStatus};
pub use records::{Records, ScoreRecord, VisitedWorld};
pub use run::{RunInfo, RunWorld, SavedRun};
pub use slots::{FileWarning, Slot, SlotSummary};
pub use writer::RunWriter;
