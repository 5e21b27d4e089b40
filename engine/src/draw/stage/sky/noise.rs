//! Seeded random numbers, smooth noise, and the small curves that shape them.

use glam::{FloatExt, Vec2};

use crate::draw::hash::hash;

const OCTAVES: i32 = 5;

/// Returns a random number from 0 to just under 1.
pub(super) fn random(seed: u64, x: i32, y: i32) -> f32 {
    (hash(seed, x, y) >> 40) as f32 / (1 << 24) as f32
}

/// Numbers drawn one after another.
pub(super) struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = hash(self.0, 0, 0);
        low.lerp(high, random(self.0, 0, 1))
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.between(0.0, count as f32) < 1.0
    }
}

/// Returns noise from 0 to 1, with a bump about every unit.
pub(super) fn smooth(seed: u64, at: Vec2) -> f32 {
    let cell = at.floor().as_ivec2();
    let share = (at - at.floor()).map(|share| ease(0.0, 1.0, share));
    let row = |y| random(seed, cell.x, y).lerp(random(seed, cell.x + 1, y), share.x);
    row(cell.y).lerp(row(cell.y + 1), share.y)
}

/// Returns noise from 0 to 1, in straight slopes that meet in a peak or a pass at every unit.
pub(super) fn jagged(seed: u64, at: f32) -> f32 {
    let height = |cell: i32| (random(seed, cell, 0) + (cell & 1) as f32 * 0.6) / 1.6;
    height(at.floor() as i32).lerp(height(at.floor() as i32 + 1), at - at.floor())
}

/// Sums `noise` at doubling frequencies. `roughness`, from 0 to 1, is the fractional part of the
/// fractal dimension: each octave has 2^(roughness − 1) of the last one's height.
pub(super) fn fractal(seed: u64, roughness: f32, noise: impl Fn(u64, f32) -> f32) -> f32 {
    let gain = (roughness - 1.0).exp2();
    let mut sum = 0.0;
    let mut total = 0.0;
    let mut weight = 1.0;
    for octave in 0..OCTAVES {
        sum += weight * noise(seed.wrapping_add(octave as u64), (1 << octave) as f32);
        total += weight;
        weight *= gain;
    }
    sum / total
}

/// Returns 0 at `from` and 1 at `to`, with no corner at either.
pub(super) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = within((value - from) / (to - from), 0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Clamps a value, and turns NaN into `low`.
pub(super) fn within(value: f32, low: f32, high: f32) -> f32 {
    if value > low { value.min(high) } else { low }
}
