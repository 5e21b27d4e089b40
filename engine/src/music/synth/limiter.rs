//! Keeps the mix from clipping.

use super::{SampleRate, Seconds, decay_factor, flush, scale};

/// Below this amplitude nothing changes.
const KNEE: f32 = 0.56;
/// No sample exceeds this, which is -2.9 dBFS. Without looking ahead the peaks between samples
/// cannot be seen, so the way up to -1 dBTP is left for them.
const CEILING: f32 = 0.72;
const RELEASE: Seconds = Seconds(1.5);

/// A soft limiter with no latency: it turns down at once, and recovers slowly.
pub struct Limiter {
    knee: f32,
    ceiling: f32,
    peak: f32,
    release: f32,
}

impl Limiter {
    /// Creates a limiter that has heard only silence.
    pub fn new(rate: SampleRate) -> Self {
        Self::between(KNEE, CEILING, rate)
    }

    /// Creates one that changes nothing below the amplitude `knee`, and lets no sample past `ceiling`.
    pub fn between(knee: f32, ceiling: f32, rate: SampleRate) -> Self {
        let release = decay_factor(RELEASE, rate.duration(1));
        Self { knee, ceiling, peak: 0.0, release }
    }

    /// Returns whether it has recovered, so that the past no longer matters.
    pub fn is_idle(&self) -> bool {
        self.peak <= self.knee
    }

    /// Limits one frame. Both sides get the same gain, so sounds keep their places.
    pub fn process(&mut self, frame: [f32; 2]) -> [f32; 2] {
        let loudest = frame[0].abs().max(frame[1].abs());
        self.peak = flush(self.peak * self.release).max(loudest);
        if self.is_idle() {
            return frame;
        }
        let excess = self.peak - self.knee;
        let room = self.ceiling - self.knee;
        let allowed = self.knee + room * excess / (excess + room);
        scale(frame, allowed / self.peak)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn no_sample_exceeds_the_ceiling(
            frames in prop::collection::vec([-100.0..100.0_f32, -1.0..1.0], 1..100),
        ) {
            let mut limiter = Limiter::new(SampleRate::clamped(48_000));
            for frame in frames {
                prop_assert!(limiter.process(frame).iter().all(|sample| sample.abs() <= CEILING));
            }
        }

        #[test]
        fn quiet_sound_passes_at_once_and_unchanged(frame in [-KNEE..KNEE, -KNEE..KNEE]) {
            prop_assert_eq!(Limiter::new(SampleRate::clamped(48_000)).process(frame), frame);
        }
    }
}
