//! Judges and scores one dancer on one step chart.
//!
//! The numbers are those of ITGmania with the Simply Love theme. They are constants and not content, since a score must
//! mean what it does there. Times here are microseconds of the song's audio.

mod judge;
mod judgement;
mod life;
mod score;
#[cfg(test)]
mod tests;

pub use judge::{DanceEvent, HoldState, Judge, JudgedRow, NoteState, StepKind, StepNote};
pub use judgement::Judgement;
pub use life::Life;
pub use score::{DanceScore, Grade, Percentage};
