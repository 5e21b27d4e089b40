//! How loud a song is, so that each can be played at the same level.

use ebur128::{EbuR128, Mode};
use serde::{Deserialize, Serialize};

use super::{Audio, Frame};
use crate::{Lufs, Problem};

/// The gate of EBU R 128, below which everything is silence.
const SILENCE: Lufs = Lufs(-70.0);
/// A quiet recording is raised by no more than this many decibels, or its hiss would be the song.
const MAX_BOOST: f64 = 12.0;

/// The level of a whole song.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loudness {
    /// Its integrated loudness. Silence is -70.
    pub integrated: Lufs,
    /// Its largest sample, where full scale is 1.
    pub peak: f32,
}

impl Loudness {
    /// Decodes all of `audio` to measure it.
    pub fn measure(audio: &Audio) -> Result<Self, Problem> {
        let mut decoder = audio.open()?;
        let mut meter = Meter::new(decoder.sample_rate());
        decoder.drain(|frames| {
            meter.feed(frames);
            Ok(())
        })?;
        Ok(meter.loudness())
    }

    /// Measures audio that is in memory. A `sample_rate` outside 8,000 to 384,000 Hz is clamped.
    #[must_use]
    pub fn of_frames(sample_rate: u32, frames: impl IntoIterator<Item = Frame>) -> Self {
        let mut meter = Meter::new(sample_rate.clamp(8_000, 384_000));
        let mut frames = frames.into_iter().peekable();
        while frames.peek().is_some() {
            meter.feed(&Vec::from_iter(frames.by_ref().take(4096)));
        }
        meter.loudness()
    }

    /// Returns what to multiply the samples by to reach `target`, or as near as they come without clipping.
    #[must_use]
    pub fn gain_to(self, target: Lufs) -> f32 {
        let decibels = (target.0 - self.integrated.0).min(MAX_BOOST);
        (10f64.powf(decibels / 20.0) as f32).min(1.0 / self.peak)
    }
}

pub struct Meter {
    filter: EbuR128,
    peak: f32,
}

impl Meter {
    pub fn new(sample_rate: u32) -> Self {
        let filter =
            EbuR128::new(2, sample_rate, Mode::I).expect("a decoder's rate is one that the meter takes");
        Self { filter, peak: 0.0 }
    }

    pub fn feed(&mut self, frames: &[Frame]) {
        let samples = frames.as_flattened();
        self.filter.add_frames_f32(samples).expect("whole stereo frames suit a stereo meter");
        self.peak = samples.iter().fold(self.peak, |peak, sample| peak.max(sample.abs()));
    }

    pub fn loudness(&self) -> Loudness {
        let integrated = self.filter.loudness_global().unwrap_or(SILENCE.0).max(SILENCE.0);
        Loudness { integrated: Lufs(integrated), peak: self.peak }
    }
}
