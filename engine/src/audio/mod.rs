//! Plays scores, [`Music`] and [`Sound`]s through kira, and says which beat is leaving the speaker.
//!
//! ```text
//! Instant ── clock ──▶ running time ── pauses ──▶ music time ── programme ──▶ Beat
//! ```
//!
//! The game's thread writes the pauses and the programme, a little ahead of what has been mixed. The
//! audio callback reads the same two to find the music for each frame, so the music and the beat
//! cannot drift apart. It reports when its frames are heard, and that steers the clock.

mod callback;
mod clock;
mod device_thread;
mod link;
mod output;
mod pace;
mod pauses;
mod player;
mod player_sounds;
mod recent;
#[cfg(target_os = "linux")]
mod routing;
mod scheduler;
mod sound;
#[cfg(test)]
mod tests;
mod timing;
mod voice_mixer;
mod voices;
mod watchdog;

pub use output::{OutputInfo, probe_output};
pub use player::Player;
pub use scheduler::Notice;
pub use voices::Voice;

pub use crate::music::{Music, Sound};
