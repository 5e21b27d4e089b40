//! Conversion between song time and ticks.

use crate::units::{Beats, Micros, RuleOptions, Ticks};

/// Microseconds a minute, times the thousand in `milli_bpm`, over ticks a beat.
const SCALE: i64 = 60_000_000 * 1000 / Ticks::BEAT.0;

/// A tempo in whole numbers, so that every machine puts a key on the same beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BeatGrid {
    milli_bpm: i64,
}

impl BeatGrid {
    /// The tempo that the rules count in unless another is asked for. A piece at another tempo only changes the speed.
    pub const USUAL: Self = Self { milli_bpm: 120_000 };

    pub fn from_milli_bpm(milli_bpm: u32) -> Self {
        Self { milli_bpm: milli_bpm.max(1).into() }
    }

    /// Returns the time on `other` that is as many beats from the start as `time` is on this grid.
    pub fn convert(self, time: Micros, other: Self) -> Micros {
        Micros((time.0 * self.milli_bpm).div_euclid(other.milli_bpm))
    }

    pub fn milli_bpm(self) -> i64 {
        self.milli_bpm
    }

    /// Returns the tempo that steps are taken at.
    pub fn of_steps(self, options: RuleOptions) -> Self {
        Self { milli_bpm: self.milli_bpm * if options.half_steps { 2 } else { 1 } }
    }

    /// Returns the last tick at or before `time`.
    pub fn tick_at(self, time: Micros) -> Ticks {
        Ticks((time.0 * self.milli_bpm).div_euclid(SCALE))
    }

    /// Returns the first microsecond of `tick`.
    pub fn time_of(self, tick: Ticks) -> Micros {
        Micros(-(-tick.0 * SCALE).div_euclid(self.milli_bpm))
    }

    /// Returns the beat nearest to `time`. Exactly half way belongs to the later beat.
    pub fn nearest_beat(self, time: Micros) -> Beats {
        (self.tick_at(time) + Ticks::HALF_BEAT).beat()
    }

    /// Returns the first time that is nearer to the beat after `beat`.
    pub fn half_past(self, beat: Beats) -> Micros {
        self.time_of(beat.ticks() + Ticks::HALF_BEAT)
    }
}
