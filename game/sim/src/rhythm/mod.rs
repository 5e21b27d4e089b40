//! Turns timed key presses into orders on the beat grid. `docs/playing.md` has the seven rules.
//!
//! Keys are never sampled on the beat, which is just where players press and release them. Each
//! stroke's start and end are rounded to the nearest beat instead.

mod accuracy;
mod beat_reader;
mod control;
mod lane;
mod moments;
mod reader;
mod tempo;
#[cfg(test)]
mod tests;

pub use accuracy::{StepTiming, TimingAccuracy};
pub use beat_reader::{BeatPlay, BeatReader, TimedPress};
pub use control::Control;

pub use moments::CHORD_WINDOW;
pub use reader::StrokeReader;
pub use tempo::BeatGrid;
