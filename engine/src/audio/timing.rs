//! Works out, from one stream's jittery reports, when its frames are heard.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::clock::{seconds_between, shifted};
use super::link::Report;

/// The reports that a median is taken over.
const WINDOW: usize = 48;
/// This many in a row make a pattern.
const RUN: usize = 7;
/// A step of more seconds than this is too big to slew.
const LEAP: f64 = 0.03;

/// When the stream's first frame was heard, or would have been had the stream never run dry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Start {
    /// The first estimate, or one that owes nothing to the last.
    New(Instant),
    Refined(Instant),
}

pub(super) struct Timing {
    epoch: Instant,
    /// What the latest reports make of the start, in seconds from `epoch`.
    starts: VecDeque<f64>,
    estimate: Option<f64>,
    /// The same, as the moment when a buffer was mixed less its end in the stream.
    mixings: VecDeque<f64>,
    latency: Duration,
}

impl Timing {
    pub fn new(epoch: Instant) -> Self {
        let (starts, mixings) = (VecDeque::with_capacity(WINDOW), VecDeque::with_capacity(WINDOW));
        Self { epoch, starts, estimate: None, mixings, latency: Duration::ZERO }
    }

    pub fn report(&mut self, report: Report) -> Option<Start> {
        let mixed = seconds_between(self.epoch, report.mixed_at) - report.position.0;
        if self.starts.len() == WINDOW {
            self.starts.pop_front();
            self.mixings.pop_front();
        }
        self.starts.push_back(mixed + report.latency.as_secs_f64());
        self.mixings.push_back(mixed - report.length.0);
        self.latency = report.latency;
        let _ = report.underruns;
        let old = self.starts.len().checked_sub(RUN)?;
        let is_new = self
            .estimate
            .is_none_or(|estimate| self.starts.range(old..).all(|start| (start - estimate).abs() > LEAP));
        if is_new {
            self.starts.drain(..old);
            self.mixings.drain(..old);
        }
        let sorted = &mut [0.0; WINDOW][..self.starts.len()];
        sorted.iter_mut().zip(&self.starts).for_each(|(slot, start)| *slot = *start);
        sorted.sort_unstable_by(f64::total_cmp);
        let start = shifted(self.epoch, *self.estimate.insert(sorted[sorted.len() / 2]));
        Some(if is_new { Start::New(start) } else { Start::Refined(start) })
    }

    /// How far into the stream the callback can have mixed by `now`, in seconds.
    pub fn mixed_by(&self, now: Instant) -> f64 {
        seconds_between(self.epoch, now) - self.mixings.iter().copied().fold(f64::INFINITY, f64::min)
    }

    pub fn latency(&self) -> Duration {
        self.latency
    }
}
