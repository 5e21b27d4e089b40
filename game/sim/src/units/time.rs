//! Beats, ticks and microseconds.

use serde::Deserialize;

macro_rules! count {
    ($(#[$about:meta])* $name:ident) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub i64);

        impl std::ops::Add for $name {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }
    };
}

count! {
    /// A beat by its number, or a length of whole beats.
    Beats
}

count! {
    /// The simulation's unit of time. 24 to the beat divide into halves, triplets and eighths.
    Ticks
}

count! {
    /// Microseconds of the song, with beat 0 at 0.
    Micros
}

impl Beats {
    pub const ONE: Self = Self(1);
    pub const BAR: Self = Self(4);

    pub const fn ticks(self) -> Ticks {
        Ticks(self.0 * Ticks::BEAT.0)
    }

    /// Rounds up to a bar line, or to whole bars.
    pub fn ceil_to_bar(self) -> Self {
        self + Self(Self(-self.0).within_bar())
    }

    pub fn within_bar(self) -> i64 {
        self.0.rem_euclid(Self::BAR.0)
    }
}

impl From<i32> for Beats {
    fn from(beats: i32) -> Self {
        Self(beats.into())
    }
}

impl From<i32> for Ticks {
    fn from(ticks: i32) -> Self {
        Self(ticks.into())
    }
}

impl Ticks {
    pub const BEAT: Self = Self(24);
    pub const HALF_BEAT: Self = Self(12);
    pub const QUARTER_BEAT: Self = Self(6);

    /// Returns the beat that this tick falls in.
    pub fn beat(self) -> Beats {
        Beats(self.0.div_euclid(Self::BEAT.0))
    }

    pub fn within_beat(self) -> Self {
        self - self.beat().ticks()
    }
}

impl Micros {
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis * 1000)
    }
}
