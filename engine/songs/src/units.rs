//! Numbers that say what they measure.

use serde::{Deserialize, Serialize};

/// A time since the start of the audio, or a duration.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Default, Serialize, Deserialize)]
pub struct Seconds(pub f64);

/// A tempo, in beats per minute.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Bpm(pub f64);

impl Bpm {
    /// Returns the tempo whose beats last `period`.
    #[must_use]
    pub(crate) fn from_period(period: Seconds) -> Self {
        Self(60.0 / period.0)
    }

    /// Returns how long a beat lasts.
    #[must_use]
    pub fn period(self) -> Seconds {
        Seconds(60.0 / self.0)
    }
}

/// A loudness by EBU R 128. Records are mastered to between about -20 and -6.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Lufs(pub f64);

/// How far a timing can be trusted, from 0 to 1. It ranks timings, and is not a probability.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Confidence(pub f64);

impl Confidence {
    /// That of a timing which a person wrote or tapped.
    pub const CERTAIN: Self = Self(1.0);

    /// Returns whether the player should be asked to check the beat.
    #[must_use]
    pub fn is_doubtful(self) -> bool {
        self.0 < 0.5
    }
}
