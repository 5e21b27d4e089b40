//! Muffles the music with a low-pass filter, as if it were heard through a door.

use std::f32::consts::FRAC_1_SQRT_2;

use super::filter::TwoPole;
use super::{SampleRate, Seconds, Smoothed};

/// High enough to keep the knock of a kick, which is all that a small speaker plays of it.
const CUTOFF_HERTZ: f32 = 500.0;
/// A little of the clear sound stays, so that even a click track can be followed.
const DEPTH: f32 = 0.92;
const FADE: Seconds = Seconds(0.4);

/// A low-pass that fades in and out. When out, it changes nothing.
pub struct Muffle {
    amount: Smoothed,
    filters: [TwoPole; 2],
}

impl Muffle {
    /// Creates a muffle that is off.
    pub fn new(rate: SampleRate) -> Self {
        Self {
            amount: Smoothed::new(0.0, FADE, rate),
            filters: [TwoPole::new(rate.cycles(CUTOFF_HERTZ), FRAC_1_SQRT_2); 2],
        }
    }

    /// Starts to fade in or out.
    pub fn set(&mut self, on: bool) {
        self.amount.aim_at(if on { DEPTH } else { 0.0 });
    }

    /// Skips the rest of the fade.
    pub fn arrive(&mut self) {
        self.amount.arrive();
    }

    /// Returns whether it has faded right out.
    pub fn is_off(&self) -> bool {
        self.amount.is_zero()
    }

    /// Filters one frame.
    pub fn process(&mut self, mut frame: [f32; 2]) -> [f32; 2] {
        if self.is_off() {
            return frame;
        }
        let amount = self.amount.advance();
        for (sample, filter) in frame.iter_mut().zip(&mut self.filters) {
            *sample += amount * (filter.process(*sample).low - *sample);
            filter.settle();
        }
        frame
    }
}
