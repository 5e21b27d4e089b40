//! Turns the audio callback's coarse, jittery reports into a smooth time that never runs backwards.

use std::time::Instant;

use crate::music::Seconds;

/// The clock closes a small gap by running this much fast or slow, too little to see or feel.
const SLEW: f64 = 0.02;
/// A gap of more seconds than this is a dropout, and is closed at once.
const JUMP: f64 = 0.06;
/// How much of each report's disagreement is believed. The rest is taken for jitter.
const TRUST: f64 = 0.1;

/// The callback's word that `position` in the music is heard at `heard_at`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Report {
    pub position: Seconds,
    pub heard_at: Instant,
}

pub(super) struct Clock {
    epoch: Instant,
    /// The music's position at `epoch`, as the reports have it and as the clock now shows it.
    estimate: f64,
    offset: f64,
    has_report: bool,
    updated: Instant,
    latest: Seconds,
}

impl Clock {
    /// A clock that shows `position` at `now`, and with no reports keeps the system's time.
    pub fn new(now: Instant, position: Seconds) -> Self {
        Self {
            epoch: now,
            estimate: position.0,
            offset: position.0,
            has_report: false,
            updated: now,
            latest: position,
        }
    }

    pub fn report(&mut self, report: Report) {
        let offset = report.position.0 - self.since_epoch(report.heard_at);
        let is_news = !std::mem::replace(&mut self.has_report, true) || (offset - self.estimate).abs() > JUMP;
        if is_news {
            (self.estimate, self.offset) = (offset, offset);
        } else {
            self.estimate += (offset - self.estimate) * TRUST;
        }
    }

    /// The position at `now`. If the music has fallen back, it waits for the music to catch up.
    pub fn advance(&mut self, now: Instant) -> Seconds {
        let most = now.saturating_duration_since(self.updated).as_secs_f64() * SLEW;
        self.offset += (self.estimate - self.offset).clamp(-most, most);
        self.updated = now;
        self.latest = Seconds(self.position_at(now).0.max(self.latest.0));
        self.latest
    }

    pub fn position_at(&self, instant: Instant) -> Seconds {
        Seconds(self.since_epoch(instant) + self.offset)
    }

    fn since_epoch(&self, instant: Instant) -> f64 {
        instant.saturating_duration_since(self.epoch).as_secs_f64()
            - self.epoch.saturating_duration_since(instant).as_secs_f64()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// Plays 60 s of 10 ms callbacks, and gives each one's time and the clock's reading then.
    fn play(position_at: impl Fn(u32) -> f64) -> Vec<(f64, f64)> {
        let start = Instant::now();
        let mut clock = Clock::new(start, Seconds(0.0));
        let tick = |index: u32| {
            let now = start + Duration::from_millis(10) * index;
            clock.report(Report { position: Seconds(position_at(index)), heard_at: now });
            (f64::from(index) / 100.0, clock.advance(now).0)
        };
        (0..6000).map(tick).collect()
    }

    #[test]
    fn it_follows_the_samples_and_not_the_system_clock() {
        let (time, reading) = play(|index| f64::from(index) / 100.0 * 1.001)[5999];
        assert!((reading - time * 1.001).abs() < 0.001, "{reading} at {time}");
    }

    #[test]
    fn jitter_of_five_milliseconds_is_smoothed_to_one() {
        let readings = play(|index| f64::from(index) / 100.0 + [0.005, -0.005, 0.0][index as usize % 3]);
        assert!(readings[100..].iter().all(|(time, reading)| (reading - time).abs() < 0.001));
    }

    #[test]
    fn after_a_dropout_it_waits_for_the_music_and_never_runs_backwards() {
        let readings = play(|index| f64::from(index) / 100.0 - if index >= 300 { 0.25 } else { 0.0 });
        assert!(readings.is_sorted_by(|a, b| a.1 <= b.1));
        assert!((readings[330].1 - 3.05).abs() < 0.001);
    }

    #[test]
    fn with_no_reports_it_keeps_the_system_time() {
        let start = Instant::now();
        assert_eq!(Clock::new(start, Seconds(-1.0)).advance(start + Duration::from_secs(3)), Seconds(2.0));
    }
}
