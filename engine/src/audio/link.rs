//! All that passes between the game's thread and one stream's callback. Neither ever waits.

use std::time::{Duration, Instant};

use super::pauses::Pauses;
use super::voices::Slots;
use crate::music::{Beat, Effect, Programme, Seconds, Track};

/// What to play on each frame of the stream.
///
/// The callback hands each old plan back in the buffer that brought the new, so it frees nothing.
#[derive(Clone)]
pub(super) struct Plan {
    /// The running time of the stream's first frame. Until that is known the stream is silent.
    pub origin: Option<Seconds>,
    pub pauses: Pauses,
    pub programme: Programme,
}

impl Plan {
    /// Returns the running time of `beat`, which is infinite if a pause holds it back.
    pub fn running_at(&self, beat: Beat) -> Seconds {
        self.pauses.running_at(self.programme.time_of(beat), Seconds(f64::INFINITY))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mix {
    pub gain: f32,
    pub music_gain: f32,
    pub sound_gain: f32,
    pub is_muffled: bool,
    pub warp: f32,
}

impl Mix {
    pub const AS_COMPOSED: Self =
        Self { gain: 1.0, music_gain: 1.0, sound_gain: 1.0, is_muffled: false, warp: 0.0 };
}

pub(super) struct Cue {
    pub track: Track,
    pub effect: Effect,
    pub at: Beat,
    pub pan: f32,
}

/// The callback's report on one buffer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Report {
    /// The buffer's place in the stream, and its length.
    pub position: Seconds,
    pub length: Seconds,
    pub mixed_at: Instant,
    /// How much later its first frame is heard, as the driver has it.
    pub latency: Duration,
    pub driver: DriverState,
}

/// What is known of a stream's driver.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DriverState {
    /// How often the stream has run dry.
    pub underruns: u32,
    /// Whether its buffers are asked for at a fixed time before they are heard, whatever its timestamps say.
    pub has_true_pace: bool,
}

/// The game's end.
pub(super) struct Link {
    pub plan: triple_buffer::Input<Plan>,
    pub mix: triple_buffer::Input<Mix>,
    pub voices: triple_buffer::Input<Slots>,
    pub cues: rtrb::Producer<Cue>,
    pub reports: rtrb::Consumer<Report>,
}
