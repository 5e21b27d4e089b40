//! Single cycles of the basic waves, with no harmonic too high for the note that plays them.

use std::f32::consts::{FRAC_2_PI, PI, TAU};

const INDEX_BITS: u32 = 11;
const LENGTH: usize = 1 << INDEX_BITS;
/// Each table of a wave has twice the harmonics of the one before, from 1 to 256.
const OCTAVES: usize = 9;

/// A position in a cycle, or a step through it. A whole cycle is 2³², so it wraps by itself.
#[derive(Debug, Clone, Copy, Default)]
pub struct Phase(u32);

impl Phase {
    /// Creates the phase that is `cycles`, of either sign, from the start.
    #[inline]
    pub fn from_cycles(cycles: f32) -> Self {
        Self((cycles * 4_294_967_296.0) as i64 as u32)
    }

    /// Returns the phase that is `step` further on.
    #[inline]
    pub fn plus(self, step: Self) -> Self {
        Self(self.0.wrapping_add(step.0))
    }
}

/// One cycle, and its first sample again so that interpolation need not wrap.
#[derive(Clone)]
pub struct Table([f32; LENGTH + 1]);

impl Table {
    /// Returns the wave's value at `phase`.
    #[inline]
    pub fn at(&self, phase: Phase) -> f32 {
        const FRACTION_BITS: u32 = u32::BITS - INDEX_BITS;
        const ONE: u32 = 1 << FRACTION_BITS;
        let index = (phase.0 >> FRACTION_BITS) as usize;
        let fraction = (phase.0 % ONE) as f32 / ONE as f32;
        self.0[index] + fraction * (self.0[index + 1] - self.0[index])
    }

    /// Given a saw, returns a pulse: the difference of two saws `width` apart. It has no offset.
    #[inline]
    pub fn pulse_at(&self, phase: Phase, width: Phase) -> f32 {
        self.at(phase) - self.at(phase.plus(width))
    }
}

/// Every table that the oscillators read.
pub struct Wavetables {
    pub sine: Box<Table>,
    saws: Vec<Table>,
    triangles: Vec<Table>,
}

impl Wavetables {
    /// Sums each wave's Fourier series.
    pub fn new() -> Self {
        let angle = |index| TAU * index as f32 / LENGTH as f32;
        let sine = Box::new(Table(std::array::from_fn(|index| angle(index).sin())));
        Self {
            saws: octaves(&sine, |harmonic| FRAC_2_PI / harmonic as f32),
            triangles: octaves(&sine, |harmonic| {
                let sign = [0.0, 1.0, 0.0, -1.0][harmonic % 4];
                sign * 8.0 / (PI * harmonic as f32).powi(2)
            }),
            sine,
        }
    }

    /// Returns the brightest saw that does not alias at `frequency`, in cycles per frame.
    pub fn saw(&self, frequency: f32) -> &Table {
        &self.saws[octave_for(frequency)]
    }

    /// Returns the brightest triangle that does not alias at `frequency`, in cycles per frame.
    pub fn triangle(&self, frequency: f32) -> &Table {
        &self.triangles[octave_for(frequency)]
    }
}

fn octave_for(frequency: f32) -> usize {
    let harmonics_that_fit = (0.5 / frequency) as u32;
    (harmonics_that_fit.max(1).ilog2() as usize).min(OCTAVES - 1)
}

fn octaves(sine: &Table, amplitude_of: impl Fn(usize) -> f32) -> Vec<Table> {
    let mut tables = Vec::with_capacity(OCTAVES);
    let mut sum = Table([0.0; LENGTH + 1]);
    for harmonic in 1..=1 << (OCTAVES - 1) {
        let amplitude = amplitude_of(harmonic);
        for (index, sample) in sum.0.iter_mut().enumerate() {
            *sample += amplitude * sine.0[index * harmonic % LENGTH];
        }
        if harmonic.is_power_of_two() {
            tables.push(sum.clone());
        }
    }
    tables
}
