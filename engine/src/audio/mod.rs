//! Plays a score through kira, and says which beat is leaving the speaker.
//!
//! One count of samples is the truth for both the music and the beat, so they cannot drift apart.

mod clock;
mod output;
mod player;
mod sound;

pub use output::{OutputInfo, probe_output};
pub use player::Player;
