//! Decides when a stream is dead, or needs longer buffers.

use std::time::Duration;

use super::output::Vitals;

/// How often the watchdog looks. It counts looks and reads no clock, so the time for which the whole
/// process was stopped is not held against the device.
pub(super) const TICK: Duration = Duration::from_millis(25);
/// A device that is this late in asking for a buffer is gone.
const PATIENCE: Duration = Duration::from_millis(300);
/// A device that is waking up, or a Bluetooth one that is connecting, gets longer.
const PATIENCE_AT_FIRST: Duration = Duration::from_secs(3);
/// How many buffers a device may take at once on opening, before it has played any.
const FIRST_FILL: u32 = 8;
/// One underrun is bad luck. Another within this time means that the buffers are too short.
const PROBATION: Duration = Duration::from_secs(30);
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
    last: Vitals,
    silent_for: Duration,
    since_underrun: Duration,
}

impl Watchdog {
    pub fn new(buffer: Duration) -> Self {
        Self { buffer, last: Vitals::default(), silent_for: Duration::ZERO, since_underrun: PROBATION }
    }

    pub fn tick(&mut self, vitals: Vitals) -> Option<Verdict> {
        let last = std::mem::replace(&mut self.last, vitals);
        let is_under_way = vitals.buffers > FIRST_FILL;
        self.silent_for =
            if vitals.buffers == last.buffers { self.silent_for + TICK } else { Duration::ZERO };
        if self.silent_for > vitals.buffer + if is_under_way { PATIENCE } else { PATIENCE_AT_FIRST } {
            return Some(Verdict::Lost("the device stopped playing"));
        }

        self.since_underrun += TICK;
        if is_under_way && vitals.underruns != last.underruns {
            let gap = std::mem::take(&mut self.since_underrun);
            // One stall can be reported several times over.
            if (PATIENCE..PROBATION).contains(&gap) && self.buffer < LONGEST_BUFFER {
                return Some(Verdict::Grow(self.buffer * 2));
            }
        }
        None
    }
}
