//! Works out, from one stream's reports, when its frames are heard.
//!
//! There are two sources of timing. The driver's timestamps know the latency, but can wander by 20 ms for many seconds.
//! The pace at which the device asks for buffers is steady, but says nothing of the latency, and shifts when a sound
//! server rearranges its queues. The estimate drifts with the pace, and otherwise moves only as far as both agree.
//!
//! PipeWire's PulseAudio face has the worst timestamps and the truest pace, so there the estimate keeps to the pace.

use std::time::{Duration, Instant};

use super::clock::{seconds_between, shifted};
use super::link::Report;
use super::pace::{Pace, RUN, WINDOW};
use super::recent::Recent;

/// A stream that is empty asks for at least this many buffers at once, with made-up timestamps.
const FIRST_FILL: u32 = 3;
/// The two sources are compared once a second, this many times. Over half of the comparisons must change to move the
/// latency.
const COMPARISONS: usize = 41;
/// For this many seconds a stream's timestamps are followed, and the latency is learned from them.
/// PulseAudio's can begin 10 ms out; they pass through the truth about now, and then overshoot.
const LEARNING: f64 = 1.35;
/// PipeWire's PulseAudio face begins a whole cycle early, and takes this many seconds to pass through the truth.
const LEARNING_AT_TRUE_PACE: f64 = 2.1;
/// It settles half a cycle early, so there a latency stands until the timestamps differ by this many seconds.
const AGREEMENT_AT_TRUE_PACE: f64 = 0.015;
/// After a slip, the timestamps of a PulseAudio client take this many seconds to settle.
const SETTLING: f64 = 15.0;
/// A shift in the pace of fewer seconds than this is the card's clock drifting from the system's.
const DRIFT: f64 = 0.000_5;
/// Sources within this many seconds of each other agree.
const AGREEMENT: f64 = 0.005;
/// A sudden step of more seconds than this means that the stream has stalled, or has been rerouted.
const SUDDEN_STEP: f64 = 0.03;
/// A gradual step of more seconds than this means the same, since timestamps do not wander so far.
const MAX_WANDER: f64 = 0.06;

/// When the stream's first frame was heard, or would have been had the stream never stalled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Start {
    /// The first estimate, or one too far from the last to slew to.
    New(Instant),
    Refined(Instant),
}

/// Times are in seconds from `epoch`, less the buffer's position, so on a perfect device they are constant.
pub(super) struct Timing {
    epoch: Instant,
    last: Option<Report>,
    /// While the stream is filling up, how many buffers it has taken.
    filling: Option<u32>,
    /// When each buffer is heard by its timestamp, and when it was asked for.
    stamped: Recent<WINDOW>,
    asked: Pace,
    /// The promptest of `asked`.
    pace: f64,
    /// What must be added to the pace to give the start.
    latencies: Recent<COMPARISONS>,
    next_comparison: f64,
    /// The position from which the latency is being learned, unless that has been cut short.
    learning_since: Option<f64>,
    estimate: Option<f64>,
    longest_buffer: f64,
}

impl Timing {
    pub fn new(epoch: Instant) -> Self {
        Self {
            epoch,
            last: None,
            filling: Some(0),
            stamped: Recent::new(),
            asked: Pace::new(),
            pace: 0.0,
            latencies: Recent::new(),
            next_comparison: 0.0,
            learning_since: Some(0.0),
            estimate: None,
            longest_buffer: 0.0,
        }
    }

    /// Takes in a report, and returns the start if there is enough to go on.
    pub fn report(&mut self, report: Report) -> Option<Start> {
        if !self.is_flowing(report) {
            return None;
        }
        let asked = seconds_between(self.epoch, report.mixed_at) - report.position.0;
        if self.asked.push(asked) {
            self.note_slip(report);
        }
        self.stamped.push(asked + report.latency.as_secs_f64());
        self.longest_buffer = self.longest_buffer.max(report.length.0);

        if self.stamped.len() < RUN {
            return None;
        }
        if !report.driver.has_true_pace && self.has_jumped() {
            self.stamped.keep_last(RUN);
            self.asked.keep_last(RUN);
            self.learning_since = Some(report.position.0);
        }
        let pace = self.asked.promptest();
        let shift = pace - std::mem::replace(&mut self.pace, pace);
        let drift = if shift.abs() < DRIFT { shift } else { 0.0 };
        let estimate = match self.estimate {
            Some(estimate) if self.stamped.len() > RUN => self.refine(estimate + drift, report),
            _ => self.start_over(),
        };
        let is_near =
            self.estimate.replace(estimate).is_some_and(|last| (estimate - last).abs() <= SUDDEN_STEP);
        let start = shifted(self.epoch, estimate);
        Some(if is_near { Start::Refined(start) } else { Start::New(start) })
    }

    /// Returns how far into the stream the callback can have mixed by `now`, in seconds.
    pub fn mixed_by(&self, now: Instant) -> f64 {
        seconds_between(self.epoch, now) - self.pace + self.longest_buffer
    }

    pub fn latency(&self) -> Duration {
        self.last.map_or(Duration::ZERO, |report| report.latency)
    }

    /// Returns whether the stream, which is empty at first and after an underrun, has filled and begun to play.
    fn is_flowing(&mut self, report: Report) -> bool {
        let last = self.last.replace(report).unwrap_or(report);
        if report.driver.underruns != last.driver.underruns {
            self.filling = Some(0);
            self.learning_since = Some(report.position.0);
            self.stamped.keep_last(0);
            self.asked.keep_last(0);
        }
        let has_waited = seconds_between(last.mixed_at, report.mixed_at) > report.length.0 / 2.0;
        self.filling = self.filling.filter(|&taken| taken < FIRST_FILL || !has_waited).map(|taken| taken + 1);
        self.filling.is_none()
    }

    /// Forgets the timestamps from before a slip.
    fn note_slip(&mut self, report: Report) {
        self.stamped.keep_last(RUN);
        if report.driver.has_true_pace {
            self.learning_since = None;
            self.next_comparison = report.position.0 + SETTLING;
        }
    }

    /// Returns whether a whole run of timestamps has left the estimate, too fast or too far to be wandering.
    fn has_jumped(&self) -> bool {
        let (Some(estimate), Some([before, run @ ..])) = (self.estimate, self.stamped.last(RUN + 1)) else {
            return false;
        };
        run.iter().all(|stamped| {
            let is_sudden = (stamped - before).abs() > SUDDEN_STEP;
            (stamped - estimate).abs() > if is_sudden { SUDDEN_STEP } else { MAX_WANDER }
        })
    }

    /// Makes an estimate from the first reports, or the first since a stall.
    fn start_over(&mut self) -> f64 {
        let stamped = self.stamped.median();
        let paced = self.estimate.map_or(stamped, |_| self.pace + self.latencies.median());
        // A stall leaves the latency as it was, and is just what sets timestamps wandering.
        if (AGREEMENT..SUDDEN_STEP).contains(&(stamped - paced).abs()) {
            self.learning_since = None;
            return paced;
        }
        self.learn()
    }

    /// Learns the latency from the latest timestamps.
    fn learn(&mut self) -> f64 {
        let stamped = self.stamped.median_of_last(RUN);
        self.latencies.fill(stamped - self.pace);
        stamped
    }

    fn refine(&mut self, estimate: f64, report: Report) -> f64 {
        let (position, has_true_pace) = (report.position.0, report.driver.has_true_pace);
        let learning = if has_true_pace { LEARNING_AT_TRUE_PACE } else { LEARNING };
        if self.learning_since.is_some_and(|since| position < since + learning) {
            return self.learn();
        }
        let stamped = self.stamped.median();
        if position >= self.next_comparison {
            self.next_comparison = position + 1.0;
            let (known, seen) = (self.latencies.median(), stamped - self.pace);
            let stands = has_true_pace && (seen - known).abs() < AGREEMENT_AT_TRUE_PACE;
            self.latencies.push(if stands { known } else { seen });
        }
        let paced = self.pace + self.latencies.median();
        if has_true_pace { paced } else { estimate.clamp(stamped.min(paced), stamped.max(paced)) }
    }
}
