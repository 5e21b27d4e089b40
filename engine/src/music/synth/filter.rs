//! Filters. A cutoff is in cycles per frame.

use std::f32::consts::{PI, TAU};

use super::flush;

/// Cutoffs stop short of half the sample rate, where a filter's coefficients blow up.
const MAX_CUTOFF: f32 = 0.45;

/// A low-pass of 6 dB an octave.
#[derive(Debug, Clone, Copy)]
pub struct OnePole {
    step: f32,
    output: f32,
}

impl OnePole {
    /// Creates a filter at rest.
    pub fn new(cutoff: f32) -> Self {
        let step = 1.0 - (-TAU * cutoff).exp();
        Self { step, output: 0.0 }
    }

    /// Filters one sample.
    #[inline]
    pub fn process(&mut self, input: f32) -> f32 {
        self.output = flush(self.output + self.step * (input - self.output));
        self.output
    }
}

/// A state-variable filter of 12 dB an octave. Its trapezoidal integrators keep it stable however
/// fast the cutoff moves.
#[derive(Debug, Clone, Copy, Default)]
pub struct TwoPole {
    gain: f32,
    damping: f32,
    normalizer: f32,
    band_state: f32,
    low_state: f32,
}

/// The two sides of a filter's cutoff.
pub struct Bands {
    pub low: f32,
    pub high: f32,
}

impl TwoPole {
    /// Creates a filter at rest, whose gain at the cutoff is `q`.
    pub fn new(cutoff: f32, q: f32) -> Self {
        let mut filter = Self { damping: q.recip(), ..Self::default() };
        filter.set_cutoff(cutoff);
        filter
    }

    /// Moves the cutoff.
    pub fn set_cutoff(&mut self, cutoff: f32) {
        self.gain = (PI * cutoff.min(MAX_CUTOFF)).tan();
        self.normalizer = (1.0 + self.gain * (self.gain + self.damping)).recip();
    }

    /// Filters one sample.
    #[inline]
    pub fn process(&mut self, input: f32) -> Bands {
        let feedback = (self.gain + self.damping) * self.band_state + self.low_state;
        let high = (input - feedback) * self.normalizer;
        let band = self.gain * high + self.band_state;
        let low = self.gain * band + self.low_state;
        self.band_state = self.gain * high + band;
        self.low_state = self.gain * band + low;
        Bands { low, high }
    }

    /// Brings the filter to rest if it is nearly there. Call it now and then.
    pub fn settle(&mut self) {
        if flush(self.band_state.abs() + self.low_state.abs()) == 0.0 {
            self.band_state = 0.0;
            self.low_state = 0.0;
        }
    }
}
