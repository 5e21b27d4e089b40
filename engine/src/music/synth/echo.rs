//! The shared echo.

use super::delay::Delay;
use super::filter::OnePole;
use super::{SampleRate, Seconds};

/// Repeats are duller than the note, so that they sit behind it.
const DAMPING_HERTZ: f32 = 2800.0;

/// An echo that bounces between left and right.
pub struct Echo {
    left: Delay,
    right: Delay,
    damping: OnePole,
    feedback: f32,
}

impl Echo {
    /// Creates an echo whose repeats are `delay` apart, each `feedback` times the one before.
    pub fn new(delay: Seconds, feedback: f32, rate: SampleRate) -> Self {
        Self {
            left: Delay::new(delay, rate),
            right: Delay::new(delay, rate),
            damping: OnePole::new(rate.cycles(DAMPING_HERTZ)),
            feedback,
        }
    }

    /// Takes a sample and returns a frame of repeats alone.
    pub fn process(&mut self, input: f32) -> [f32; 2] {
        let (left, right) = (self.left.oldest(), self.right.oldest());
        self.left.push(self.damping.process(input + right * self.feedback));
        self.right.push(left * self.feedback);
        [left, right]
    }
}
