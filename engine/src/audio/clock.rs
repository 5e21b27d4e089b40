//! Running time: the seconds since beat 0 was due, pauses included, at the pace of the sound card.

use std::time::{Duration, Instant};

use crate::music::Seconds;

/// The clock closes a gap by running this much fast or slow, too little to see or feel.
const SLEW: f64 = 0.02;
/// The furthest offset in seconds, which any `Instant` can hold. Larger ones are clamped to it.
const MAX_OFFSET: f64 = 1e8;

/// Keeps the system's time until it is steered. It never jumps, stops or runs backwards.
pub(super) struct Clock {
    /// When it was last advanced, and what it showed then.
    updated: Instant,
    time: Seconds,
    /// The seconds that the clock has yet to gain.
    behind: f64,
}

impl Clock {
    pub fn new(now: Instant, time: Seconds) -> Self {
        Self { updated: now, time, behind: 0.0 }
    }

    /// Starts slewing so that the clock shows `time` at `instant`.
    pub fn steer(&mut self, instant: Instant, time: Seconds) {
        self.behind = time.0 - self.time_at(instant).0;
    }

    pub fn advance(&mut self, now: Instant) -> Seconds {
        let now = now.max(self.updated);
        let elapsed = seconds_between(self.updated, now);
        let gained = self.behind.clamp(-elapsed * SLEW, elapsed * SLEW);
        self.behind -= gained;
        self.updated = now;
        self.time = Seconds(self.time.0 + elapsed + gained);
        self.time
    }

    pub fn time_at(&self, instant: Instant) -> Seconds {
        Seconds(self.time.0 + seconds_between(self.updated, instant))
    }

    pub fn instant_of(&self, time: Seconds) -> Instant {
        shifted(self.updated, time.0 - self.time.0)
    }
}

/// Returns the seconds from `from` to `to`, which are negative if `to` is the earlier.
pub(super) fn seconds_between(from: Instant, to: Instant) -> f64 {
    to.saturating_duration_since(from).as_secs_f64() - from.saturating_duration_since(to).as_secs_f64()
}

/// Moves `instant` by `seconds` of either sign, or not at all if the system has no such instant.
pub(super) fn shifted(instant: Instant, seconds: f64) -> Instant {
    let distance =
        Duration::try_from_secs_f64(seconds.clamp(-MAX_OFFSET, MAX_OFFSET).abs()).unwrap_or_default();
    if seconds < 0.0 { instant.checked_sub(distance) } else { instant.checked_add(distance) }
        .unwrap_or(instant)
}
