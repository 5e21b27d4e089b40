//! Decides when a stream is dead, or needs longer buffers.

use std::time::Duration;

use super::output::StreamStats;

/// How often the watchdog looks. It counts looks and reads no clock, so the time for which the whole
/// process was stopped is not held against the device.
pub(super) const TICK: Duration = Duration::from_millis(25);
/// A device that is this late in asking for a buffer is gone.
const TIMEOUT: Duration = Duration::from_millis(300);
/// A device that is waking up, or a Bluetooth one that is connecting, gets longer.
const FIRST_TIMEOUT: Duration = Duration::from_secs(3);
/// How many buffers a device may take at once on opening, before it has played any.
const FIRST_FILL: u32 = 8;
/// One underrun is ignored. A second within this time means that the buffers are too short.
const UNDERRUN_WINDOW: Duration = Duration::from_secs(30);
const LONGEST_BUFFER: Duration = Duration::from_millis(160);

#[derive(Debug, PartialEq)]
pub(super) enum Verdict {
    Lost(&'static str),
    /// Open the stream again, with buffers of this length.
    Grow(Duration),
}

pub(super) struct Watchdog {
    /// The length of buffer that was asked for.
    buffer: Duration,
    last: StreamStats,
    silent_for: Duration,
    since_underrun: Duration,
}

impl Watchdog {
    pub fn new(buffer: Duration) -> Self {
        Self {
            buffer,
            last: StreamStats::default(),
            silent_for: Duration::ZERO,
            since_underrun: UNDERRUN_WINDOW,
        }
    }

    pub fn tick(&mut self, stats: StreamStats) -> Option<Verdict> {
        let last = std::mem::replace(&mut self.last, stats);
        let is_under_way = stats.buffers > FIRST_FILL;
        self.silent_for = if stats.buffers == last.buffers { self.silent_for + TICK } else { Duration::ZERO };
        if self.silent_for > stats.buffer + if is_under_way { TIMEOUT } else { FIRST_TIMEOUT } {
            return Some(Verdict::Lost("the device stopped playing"));
        }

        self.since_underrun += TICK;
        // One stall can be reported several times over.
        if is_under_way && stats.underruns != last.underruns && self.since_underrun > TIMEOUT {
            let is_second = std::mem::take(&mut self.since_underrun) < UNDERRUN_WINDOW;
            return (is_second && self.buffer < LONGEST_BUFFER).then(|| Verdict::Grow(self.buffer * 2));
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUFFER: Duration = Duration::from_millis(40);

    /// Watches for a minute a stream that has taken so many buffers, and run dry so often, by each
    /// millisecond. Returns the first verdict, and its millisecond.
    fn watch(buffer: Duration, counts: impl Fn(u32) -> (u32, u32)) -> Option<(Verdict, u32)> {
        let mut watchdog = Watchdog::new(buffer);
        (0..60_000).step_by(TICK.as_millis() as usize).find_map(|time| {
            let (buffers, underruns) = counts(time);
            Some((watchdog.tick(StreamStats { buffers, buffer, underruns })?, time))
        })
    }

    #[test]
    fn a_device_is_lost_300_ms_after_a_buffer_was_due() {
        let verdict = watch(BUFFER, |time| (time.min(2000) / 40, 0));
        assert!(matches!(verdict, Some((Verdict::Lost(_), 2340..=2365))), "{verdict:?}");
    }

    #[test]
    fn long_buffers_and_a_slow_start_are_no_loss() {
        assert_eq!(watch(Duration::from_millis(500), |time| (time / 500, 0)), None);
        assert_eq!(watch(BUFFER, |time| (3 + time.saturating_sub(2500) / 40, 0)), None);
    }

    #[test]
    fn a_device_that_never_starts_is_lost() {
        assert!(matches!(watch(BUFFER, |_| (3, 0)), Some((Verdict::Lost(_), 3000..=3100))));
    }

    #[test]
    fn two_stalls_close_together_double_the_buffer_up_to_a_limit() {
        let underrun_every = |period: u32| move |time: u32| (time / 40, time / period);
        assert_eq!(watch(BUFFER, underrun_every(5000)), Some((Verdict::Grow(BUFFER * 2), 10_000)));
        assert_eq!(watch(LONGEST_BUFFER, underrun_every(5000)), None);
        assert_eq!(watch(BUFFER, underrun_every(31_000)), None);
    }

    #[test]
    fn one_stall_reported_many_times_is_forgiven_but_endless_crackle_is_not() {
        assert_eq!(watch(BUFFER, |time| (time / 40, time.clamp(5000, 5100) - 5000)), None);
        assert!(matches!(watch(BUFFER, |time| (time / 40, time / 50)), Some((Verdict::Grow(_), ..1000))));
    }
}
