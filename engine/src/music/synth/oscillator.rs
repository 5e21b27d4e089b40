//! One layer of one note.

use std::f32::consts::TAU;

use super::contour::Decay;
use super::instrument::{Layer, Wave};
use super::string::PluckedString;
use super::wavetable::Phase;
use super::{SampleRate, Seconds, Wavetables, frequency_ratio};

/// Half the sample rate, in cycles per frame. Anything higher would alias.
const NYQUIST: f32 = 0.5;
/// A layer is not worth computing below this level.
const INAUDIBLE: f32 = 1e-4;

/// Plays a [`Layer`]. Frequencies are in cycles per frame.
pub struct Oscillator {
    wave: Wave,
    /// The layer's frequency as a multiple of the note's.
    tuning: f32,
    level: Decay,
    phase: Phase,
    modulator: Phase,
    fm_index: Decay,
    noise: u32,
    /// Noise spreads over the whole band, so a wider band needs more of it to sound the same.
    noise_gain: f32,
    string: PluckedString,
}

impl Oscillator {
    /// Creates a silent oscillator.
    pub fn new(rate: SampleRate) -> Self {
        Self {
            wave: Wave::Sine,
            tuning: 1.0,
            level: Decay::default(),
            phase: Phase::default(),
            modulator: Phase::default(),
            fm_index: Decay::default(),
            noise: 0,
            noise_gain: rate.cycles(48_000.0).sqrt().recip(),
            string: PluckedString::new(rate),
        }
    }

    /// Starts `layer` for a note at `frequency`. The same `seed` gives the same noise.
    pub fn start(&mut self, layer: &Layer, frequency: f32, seed: u32, tick: Seconds, tables: &Wavetables) {
        self.wave = layer.wave;
        self.tuning = frequency_ratio(layer.tune);
        self.level = Decay::new(layer.level, layer.decay, tick);
        (self.phase, self.modulator) = Default::default();
        match layer.wave {
            Wave::Fm { index, fade, .. } => self.fm_index = Decay::new(index, fade, tick),
            Wave::Pluck { position, ring } => {
                self.string.pluck(frequency * self.tuning, position, ring, tables);
            }
            Wave::Noise => self.noise = seed,
            Wave::Sine | Wave::Triangle | Wave::Saw | Wave::Pulse { .. } => {}
        }
    }

    /// Adds a tick of sound to `out`, for a note that is now at `frequency`.
    pub fn add_tick(&mut self, out: &mut [f32], frequency: f32, tables: &Wavetables) {
        let frequency = frequency * self.tuning;
        let level = Ramp::of(&mut self.level, out.len());
        if level.value < INAUDIBLE || (frequency >= NYQUIST && self.wave != Wave::Noise) {
            return;
        }
        let step = Phase::from_cycles(frequency);
        let mut phase = || {
            self.phase = self.phase.plus(step);
            self.phase
        };
        match self.wave {
            Wave::Sine => level.add(out, || tables.sine.at(phase())),
            Wave::Triangle => {
                let triangle = tables.triangle(frequency);
                level.add(out, || triangle.at(phase()));
            }
            Wave::Saw => {
                let saw = tables.saw(frequency);
                level.add(out, || saw.at(phase()));
            }
            Wave::Pulse { width } => {
                let saw = tables.saw(frequency);
                let width = Phase::from_cycles(width);
                level.add(out, || saw.pulse_at(phase(), width));
            }
            Wave::Fm { ratio, .. } => {
                let step = Phase::from_cycles(frequency * ratio);
                let depth = self.fm_index.tick().min(max_fm_index(frequency, ratio)) / TAU;
                level.add(out, || {
                    self.modulator = self.modulator.plus(step);
                    let shift = Phase::from_cycles(depth * tables.sine.at(self.modulator));
                    tables.sine.at(phase().plus(shift))
                });
            }
            Wave::Pluck { .. } => level.add(out, || self.string.advance()),
            Wave::Noise => level.add(out, || self.noise_gain * white_noise(&mut self.noise)),
        }
    }
}

/// Returns the largest index whose audible sidebands all fit below half the sample rate.
fn max_fm_index(frequency: f32, ratio: f32) -> f32 {
    // At an index i, sideband n is about (e i / 2n)ⁿ at most. Hold the first to alias to -54 dB.
    let first_to_alias = ((NYQUIST - frequency) / (frequency * ratio)).floor() + 1.0;
    0.736 * first_to_alias * 0.002_f32.powf(first_to_alias.recip())
}

/// Steps a linear congruential generator, and scales it to between -1 and 1.
#[inline]
fn white_noise(state: &mut u32) -> f32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    *state as i32 as f32 / i32::MAX as f32
}

/// A level that moves in a straight line through a tick, since steps would buzz.
struct Ramp {
    value: f32,
    step: f32,
}

impl Ramp {
    fn of(level: &mut Decay, frames: usize) -> Self {
        let value = level.tick();
        let step = (level.value - value) / frames as f32;
        Self { value, step }
    }

    #[inline]
    fn add(mut self, out: &mut [f32], mut source: impl FnMut() -> f32) {
        for sample in out {
            *sample += self.value * source();
            self.value += self.step;
        }
    }
}
