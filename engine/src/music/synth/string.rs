//! A plucked string, by the Karplus-Strong method: a wave goes round a loop and dulls as it goes.

use std::f32::consts::TAU;

use super::wavetable::Phase;
use super::{SampleRate, Seconds, Wavetables, flush};

/// The lowest pitch, which sets the memory that every string reserves.
const LOWEST_HERTZ: f32 = 40.0;
/// The highest pitch, in cycles per frame. A shorter loop cannot be tuned.
const HIGHEST_FREQUENCY: f32 = 0.2;
/// The partial whose decay time a score gives.
const REFERENCE_HERTZ: f32 = 1000.0;

/// A string that can be plucked at any pitch.
pub struct PluckedString {
    rate: SampleRate,
    /// The loop's whole frames. It never outgrows its first capacity.
    wave: Vec<f32>,
    position: usize,
    /// The pole of the low-pass that takes the treble first.
    damping: f32,
    damped: f32,
    /// The coefficient of the all-pass that adds the last fraction of a frame to the loop.
    tuning: f32,
    tuning_state: f32,
}

impl PluckedString {
    /// Creates a string at rest.
    pub fn new(rate: SampleRate) -> Self {
        Self {
            rate,
            wave: vec![0.0; rate.cycles(LOWEST_HERTZ).recip() as usize + 1],
            position: 0,
            damping: 0.0,
            damped: 0.0,
            tuning: 0.0,
            tuning_state: 0.0,
        }
    }

    /// Plucks the string at the fraction `place` of its length, tuned to `frequency` in cycles
    /// per frame.
    pub fn pluck(&mut self, frequency: f32, place: f32, ring: Seconds, tables: &Wavetables) {
        let frequency = frequency.clamp(self.rate.cycles(LOWEST_HERTZ), HIGHEST_FREQUENCY);
        let period = frequency.recip();
        let angle = TAU * frequency;
        self.damping = self.damping_for(period, ring);

        // The low-pass delays the wave too, so the rest of the loop must be that much shorter.
        let lag = (self.damping * angle.sin()).atan2(1.0 - self.damping * angle.cos()) / angle;
        let length = (period - lag - 0.5).floor();
        let fraction = period - lag - length;
        self.tuning = (angle * (1.0 - fraction) / 2.0).sin() / (angle * (1.0 + fraction) / 2.0).sin();

        // An ideal string pushes on its bridge with a pulse wave, as wide as the place plucked.
        let saw = tables.saw(length.recip());
        let width = Phase::from_cycles(place);
        let sample = |frame| saw.pulse_at(Phase::from_cycles(frame as f32 / length), width);
        self.wave.clear();
        self.wave.extend((0..length as usize).map(sample));
        self.position = 0;
        self.damped = 0.0;
        self.tuning_state = 0.0;
    }

    /// Returns the next sample.
    #[inline]
    pub fn advance(&mut self) -> f32 {
        let sample = self.wave[self.position];
        self.damped = sample + self.damping * (self.damped - sample);
        let tuned = self.tuning * self.damped + self.tuning_state;
        self.tuning_state = self.damped - self.tuning * tuned;
        self.wave[self.position] = tuned;
        self.position += 1;
        if self.position == self.wave.len() {
            self.position = 0;
            self.damped = flush(self.damped);
        }
        sample
    }

    /// Finds the pole that gives the same decay at every pitch and sample rate.
    fn damping_for(&self, period: f32, ring: Seconds) -> f32 {
        // A pole p takes p w² / 2 (1 - p)² nepers a trip from a partial at w radians a frame.
        let trips = self.rate.frames(ring).max(1) as f32 / period;
        let nepers = 1000.0_f32.ln() / trips;
        let k = 2.0 * nepers / (TAU * self.rate.cycles(REFERENCE_HERTZ)).powi(2);
        2.0 * k / (2.0 * k + 1.0 + (4.0 * k + 1.0).sqrt())
    }
}
