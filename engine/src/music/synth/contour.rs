//! The slow shapes of a note, which move once a tick: its envelope, sweeps and vibrato.

use std::f32::consts::TAU;

use super::instrument::{Envelope, Sweep, Vibrato};
use super::{Seconds, decay_factor, flush};

/// A value that falls exponentially.
#[derive(Debug, Clone, Copy, Default)]
pub struct Decay {
    pub value: f32,
    factor: f32,
}

impl Decay {
    /// Starts at `value` and falls by 60 dB in the time `decay`.
    pub fn new(value: f32, decay: Seconds, tick: Seconds) -> Self {
        let factor = decay_factor(decay, tick);
        Self { value, factor }
    }

    /// Follows `sweep`, in semitones.
    pub fn of_sweep(sweep: Sweep, tick: Seconds) -> Self {
        Self::new(sweep.semitones, sweep.decay, tick)
    }

    /// Returns the value, then moves on by a tick.
    pub fn tick(&mut self) -> f32 {
        let value = self.value;
        self.value = flush(value * self.factor);
        value
    }
}

/// An envelope under way.
#[derive(Debug, Clone, Copy, Default)]
pub struct Loudness {
    attack: f32,
    attack_step: f32,
    above_sustain: Decay,
    sustain: f32,
    ticks_held: u64,
    release: Decay,
}

impl Loudness {
    /// Starts `envelope` for a note that is released after the time `held`.
    pub fn new(envelope: Envelope, held: Seconds, tick: Seconds) -> Self {
        Self {
            attack: if envelope.attack.0 > 0.0 { 0.0 } else { 1.0 },
            attack_step: (tick.0 / envelope.attack.0.max(tick.0)) as f32,
            above_sustain: Decay::new(1.0 - envelope.sustain, envelope.decay, tick),
            sustain: envelope.sustain,
            ticks_held: (held.0 / tick.0) as u64,
            release: Decay::new(1.0, envelope.release, tick),
        }
    }

    /// Begins the release now.
    pub fn let_go(&mut self) {
        self.ticks_held = 0;
    }

    /// Returns the level now, from 0 to 1.
    pub fn level(&self) -> f32 {
        self.attack * self.ceiling()
    }

    /// Returns a level that the note will never exceed again.
    pub fn ceiling(&self) -> f32 {
        (self.sustain + self.above_sustain.value) * self.release.value
    }

    /// Moves on by a tick.
    pub fn tick(&mut self) {
        if self.attack < 1.0 {
            self.attack = (self.attack + self.attack_step).min(1.0);
        } else {
            self.above_sustain.tick();
        }
        if self.ticks_held > 0 {
            self.ticks_held -= 1;
        } else {
            self.release.tick();
        }
    }
}

/// A vibrato under way.
#[derive(Debug, Clone, Copy, Default)]
pub struct VibratoState {
    vibrato: Vibrato,
    age: Seconds,
}

impl VibratoState {
    /// Starts `vibrato`.
    pub fn new(vibrato: Vibrato) -> Self {
        let age = Seconds(0.0);
        Self { vibrato, age }
    }

    /// Moves on by the time `tick` and returns the offset in semitones.
    pub fn tick(&mut self, tick: Seconds) -> f32 {
        let Vibrato { semitones, hertz, onset } = self.vibrato;
        if semitones == 0.0 {
            return 0.0;
        }
        self.age.0 += tick.0;
        let growth = (self.age.0 / onset.0.max(self.age.0)) as f32;
        semitones * growth * (TAU * hertz * self.age.0 as f32).sin()
    }
}
