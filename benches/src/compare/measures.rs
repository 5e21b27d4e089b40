//! What a comparison looks at, and how it tells a change from noise.

use serde::Serialize;

use crate::report::{Report, Times};
use crate::table::{figure, grouped};

/// Runs of one program differ by this share from their layout in memory alone.
const LEAST_CHANGE: f64 = 0.1;
const MEBIBYTE: f64 = (1 << 20) as f64;

pub struct Measure {
    /// Its name in JSON.
    pub key: &'static str,
    pub title: &'static str,
    pub unit: Unit,
    pub read: fn(&Report) -> Option<Reading>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Milliseconds,
    Memory,
    BytesAFrame,
    /// The only one of which more is better.
    Count,
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub value: f64,
    /// The lowest and highest that it was seen to be, if that is known.
    range: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Faster,
    Slower,
    Smaller,
    Larger,
    Noise,
}

const fn measure(
    key: &'static str,
    title: &'static str,
    unit: Unit,
    read: fn(&Report) -> Option<Reading>,
) -> Measure {
    Measure { key, title, unit, read }
}

pub const MEASURES: [Measure; 10] = [
    measure("count_at_60fps", "most at 60 a second", Unit::Count, |run| {
        Some(Reading { value: run.count as f64, range: Some(run.counts_at_60fps?.map(|count| count as f64)) })
    }),
    measure("cpu_ms", "CPU p50", Unit::Milliseconds, |run| Some(median(run.cpu_ms))),
    measure("cpu_p99_ms", "CPU p99", Unit::Milliseconds, |run| Some(tail(run.cpu_ms))),
    measure("batch_ms", "fill to upload p50", Unit::Milliseconds, |run| run.batch_ms.map(median)),
    measure("frame_ms", "frame p50", Unit::Milliseconds, |run| Some(median(run.frame_ms))),
    measure("frame_p99_ms", "frame p99", Unit::Milliseconds, |run| Some(tail(run.frame_ms))),
    measure("gpu_ms", "GPU p50", Unit::Milliseconds, |run| run.gpu_ms.map(median)),
    measure("gpu_p99_ms", "GPU p99", Unit::Milliseconds, |run| run.gpu_ms.map(tail)),
    measure("peak_memory_bytes", "peak memory", Unit::Memory, |run| Some(steady(run.peak_memory_bytes))),
    measure("uploaded_bytes", "bytes sent", Unit::BytesAFrame, |run| Some(steady(run.uploaded_bytes))),
];

fn median(times: Times) -> Reading {
    Reading { value: times.p50, range: Some(times.spread) }
}

fn tail(times: Times) -> Reading {
    Reading { value: times.p99, range: times.p99_spread }
}

fn steady(bytes: u64) -> Reading {
    Reading { value: bytes as f64, range: Some([bytes as f64; 2]) }
}

impl Unit {
    /// Reports a change only if the ranges do not meet, and the values are apart by a tenth, or by `threshold` if less.
    pub fn judge(self, before: Reading, after: Reading, threshold: f64) -> Verdict {
        let is_below = |low: Reading, high: Reading| {
            low.range.zip(high.range).is_some_and(|(low, high)| low[1] < high[0])
                && low.value * (1.0 + LEAST_CHANGE.min(threshold)) < high.value
        };
        let [fell, rose] = match self {
            Self::Milliseconds => [Verdict::Faster, Verdict::Slower],
            Self::Memory | Self::BytesAFrame => [Verdict::Smaller, Verdict::Larger],
            Self::Count => [Verdict::Slower, Verdict::Faster],
        };
        match (is_below(after, before), is_below(before, after)) {
            (true, _) => fell,
            (_, true) => rose,
            _ => Verdict::Noise,
        }
    }

    /// Returns whether a change for the worse is past `threshold`, a share, and is large enough to matter to a game.
    pub fn is_too_far(self, before: f64, after: f64, threshold: f64) -> bool {
        let least = match self {
            Self::Milliseconds => 0.05,
            Self::Memory => 2.0 * MEBIBYTE,
            Self::BytesAFrame | Self::Count => 0.0,
        };
        let [low, high] = [before.min(after), before.max(after)];
        high > low * (1.0 + threshold) && high - low > least
    }

    pub fn show(self, value: f64) -> String {
        match self {
            Self::Milliseconds => format!("{} ms", figure(value)),
            Self::Memory => format!("{} MiB", figure(value / MEBIBYTE)),
            Self::BytesAFrame | Self::Count => grouped(value as usize),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_must_be_both_steady_and_large() {
        let reading = |low, value, high| Reading { value, range: Some([low, high]) };
        let judge = |after| Unit::Milliseconds.judge(reading(0.98, 1.0, 1.02), after, 0.5);
        assert_eq!(judge(reading(1.2, 1.3, 1.4)), Verdict::Slower);
        assert_eq!(judge(reading(0.6, 0.7, 0.8)), Verdict::Faster);
        assert_eq!(judge(reading(1.0, 1.5, 2.0)), Verdict::Noise, "large but unsteady");
        assert_eq!(judge(reading(1.04, 1.05, 1.06)), Verdict::Noise, "steady but small");
        assert_eq!(judge(Reading { value: 9.0, range: None }), Verdict::Noise, "seen once");
    }
}
