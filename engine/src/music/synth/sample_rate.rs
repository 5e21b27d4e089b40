//! The link between seconds and frames.

use super::Seconds;

/// Frames per second.
#[derive(Debug, Clone, Copy)]
pub struct SampleRate(u32);

impl SampleRate {
    /// Creates the supported rate that is nearest to `hertz`.
    pub fn clamped(hertz: u32) -> Self {
        Self(hertz.clamp(8_000, 384_000))
    }

    /// Returns the frames in a second.
    pub fn hertz(self) -> f64 {
        f64::from(self.0)
    }

    /// Returns the whole number of frames nearest to `time`, or zero for a negative one.
    pub fn frames(self, time: Seconds) -> u64 {
        (time.0 * f64::from(self.0)).round() as u64
    }

    /// Returns how long `frames` last.
    pub fn duration(self, frames: u64) -> Seconds {
        Seconds(frames as f64 / f64::from(self.0))
    }

    /// Returns the frequency `hertz` in cycles per frame.
    pub fn cycles(self, hertz: f32) -> f32 {
        hertz / self.0 as f32
    }
}
