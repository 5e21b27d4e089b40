//! A whole number with a range, which is checked when it is read.

use hecatia_sim::units::Micros;
use serde::{Deserialize, Serialize};

pub type TempoPercent = BoundedSetting<60, 150>;
pub type Volume = BoundedSetting<0, 100>;
/// A lag in milliseconds. Late is positive.
pub type Offset = BoundedSetting<-1000, 1000>;

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct BoundedSetting<const MIN: i64, const MAX: i64>(i64);

impl<const MIN: i64, const MAX: i64> BoundedSetting<MIN, MAX> {
    pub fn clamped(value: i64) -> Self {
        Self(value.clamp(MIN, MAX))
    }

    pub fn get(self) -> i64 {
        self.0
    }

    pub fn plus(self, change: i64) -> Self {
        Self::clamped(self.0 + change)
    }
}

impl Volume {
    pub const FULL: Self = Self(100);

    /// Returns the gain in percent. It is the square, so that equal steps of the slider sound about equal.
    pub fn amplitude(self) -> u8 {
        (self.0 * self.0).cast_unsigned().div_ceil(100) as u8
    }
}

impl Offset {
    pub fn micros(self) -> Micros {
        Micros::from_millis(self.0)
    }
}

impl<const MIN: i64, const MAX: i64> TryFrom<i64> for BoundedSetting<MIN, MAX> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        (MIN..=MAX)
            .contains(&value)
            .then_some(Self(value))
            .ok_or(format!("{value} is not from {MIN} to {MAX}"))
    }
}
