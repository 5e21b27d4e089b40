//! The pace at which a device asks for buffers, and the slips in it.
//!
//! A callback can be late, but never early, so the pace is that of the promptest. When PipeWire misses a cycle, all
//! that follows is asked for and heard that much later. Then no callback is prompt any more.

use super::recent::Recent;

/// The pace is judged on this many callbacks, which is two or three seconds' worth.
pub(super) const WINDOW: usize = 96;
/// This many reports in a row make a pattern.
pub(super) const RUN: usize = 5;
/// A callback is always prompt within this many seconds of the pace. A server's shortest cycles are longer.
const PROMPT: f64 = 0.001_5;
/// This many waits for a prompt callback show how long is usual.
const WAITS: usize = 24;

/// Times are in seconds, less the buffer's position, so on a perfect device they are constant.
pub(super) struct Pace {
    asked: Recent<WINDOW>,
    /// How many callbacks each prompt one took to come.
    waits: Recent<WAITS>,
    late_in_a_row: usize,
}

impl Pace {
    pub fn new() -> Self {
        let mut waits = Recent::new();
        // Some servers ask in a pattern that is prompt only now and then.
        waits.push((2 * RUN) as f64);
        Self { asked: Recent::new(), waits, late_in_a_row: 0 }
    }

    pub fn promptest(&self) -> f64 {
        self.asked.least()
    }

    /// Takes in a callback, and returns whether it shows that the stream has slipped.
    pub fn push(&mut self, asked: f64) -> bool {
        self.asked.push(asked);
        // Where a buffer is no whole number of the server's cycles, callbacks are spread over a cycle or more.
        let pace = self.promptest();
        if asked <= pace + PROMPT.max((self.asked.median() - pace) / 2.0) {
            self.waits.push((std::mem::take(&mut self.late_in_a_row) + 1) as f64);
            return false;
        }
        self.late_in_a_row += 1;
        let has_slipped = self.late_in_a_row >= RUN.max(2 * self.waits.greatest() as usize);
        if has_slipped {
            self.keep_last(self.late_in_a_row.div_ceil(2));
        }
        has_slipped
    }

    pub fn keep_last(&mut self, count: usize) {
        self.asked.keep_last(count);
        self.late_in_a_row = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn callbacks_that_wait_for_a_cycle_are_no_slip_and_a_missed_cycle_is() {
        for (buffer, cycle) in [(1176_u32, 2048), (1176, 1024), (1764, 1024), (1280, 1024), (1920, 256)] {
            let mut pace = Pace::new();
            let asked = |nth: u32| {
                let wait = (nth * buffer).next_multiple_of(cycle) - nth * buffer;
                f64::from(wait + if nth >= 1000 { cycle } else { 0 }) / 44_100.0
            };
            let slips = Vec::from_iter((0..2000).filter(|&nth| pace.push(asked(nth))));
            assert!(matches!(slips[..], [1000..1030]), "{buffer} in cycles of {cycle}: {slips:?}");
        }
    }
}
