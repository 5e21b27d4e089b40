//! The memory in echoes and reverbs.

use super::{SampleRate, Seconds, flush};

/// Gives samples back a fixed time after they go in.
pub struct Delay {
    samples: Box<[f32]>,
    position: usize,
}

impl Delay {
    /// Creates a silent delay of `time`, and of one frame at least.
    pub fn new(time: Seconds, rate: SampleRate) -> Self {
        Self { samples: vec![0.0; rate.frames(time).max(1) as usize].into(), position: 0 }
    }

    /// Returns the sample that is due.
    #[inline]
    pub fn oldest(&self) -> f32 {
        self.samples[self.position]
    }

    /// Returns the sample that went in `frames` ago, from one frame up to the whole delay.
    #[inline]
    pub fn ago(&self, frames: usize) -> f32 {
        let index = self.position.checked_sub(frames);
        self.samples[index.unwrap_or_else(|| self.position + self.samples.len() - frames)]
    }

    /// Puts `sample` in, in place of the one that was due.
    #[inline]
    pub fn push(&mut self, sample: f32) {
        self.samples[self.position] = flush(sample);
        self.position += 1;
        if self.position == self.samples.len() {
            self.position = 0;
        }
    }
}
