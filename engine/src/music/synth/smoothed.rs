//! Controls that move without a click.

use super::{SampleRate, Seconds, decay_factor, flush};

/// A value that glides to its target.
pub struct Smoothed {
    target: f32,
    /// Kept in place of the value, which rounding would strand just short of the target.
    distance: f32,
    factor: f32,
}

impl Smoothed {
    /// Creates a value whose moves are all but over after the time `glide`.
    pub fn new(value: f32, glide: Seconds, rate: SampleRate) -> Self {
        Self { target: value, distance: 0.0, factor: decay_factor(glide, rate.duration(1)) }
    }

    /// Sets off towards `target`.
    pub fn aim_at(&mut self, target: f32) {
        self.distance += self.target - target;
        self.target = target;
    }

    /// Skips the rest of the glide.
    pub fn arrive(&mut self) {
        self.distance = 0.0;
    }

    /// Returns whether the glide is over.
    pub fn has_arrived(&self) -> bool {
        self.distance == 0.0
    }

    /// Returns whether the value is zero, and stays so.
    pub fn is_zero(&self) -> bool {
        self.has_arrived() && self.target == 0.0
    }

    /// Moves on by a frame and returns the value.
    #[inline]
    pub fn advance(&mut self) -> f32 {
        self.distance = flush(self.distance * self.factor);
        self.target + self.distance
    }
}
