//! What one scene measured. This is the JSON that is printed and saved.

use serde::{Deserialize, Serialize};

use crate::origin::Origin;

pub const FORMAT: u32 = 2;
/// With fewer rounds, nothing can be said of how steady a 99th percentile is.
const FEWEST_ROUNDS_FOR_P99: usize = 3;
/// A run is cut into this many stretches, whose medians show how steady it was.
const STRETCHES: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    #[serde(flatten)]
    pub origin: Origin,
    pub scene: String,
    pub count: usize,
    /// After a search for 60 frames a second, the lowest and highest count that a round found.
    #[serde(default)]
    pub counts_at_60fps: Option<[usize; 2]>,
    /// The size of the pool that filled the batch, if one did.
    #[serde(default)]
    pub threads: Option<usize>,
    pub frames: usize,
    pub rounds: usize,
    pub window: bool,
    pub adapter: String,
    pub driver: String,
    pub backend: String,
    pub software: bool,
    pub draw_calls: u32,
    pub instances: u64,
    /// The mean of a frame.
    pub uploaded_bytes: u64,
    /// The CPU time of the thread that fills and submits the frame.
    pub cpu_ms: Times,
    /// From the start of a frame to the start of the next, by the clock.
    pub frame_ms: Times,
    pub gpu_ms: Option<Times>,
    /// Filling, sorting and uploading, by the clock, so that it holds for any number of threads. Format 1 lacks it.
    pub batch_ms: Option<Times>,
    /// The mean CPU time of the whole process, which includes a software rasterizer's.
    pub all_threads_ms: f64,
    pub phases_ms: Phases,
    pub first_frame_ms: f64,
    pub peak_memory_bytes: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Times {
    pub p50: f64,
    pub p99: f64,
    pub worst: f64,
    pub mean: f64,
    /// The lowest and highest median of any stretch of any round.
    pub spread: [f64; 2],
    /// The lowest and highest `p99` of any round, if there were three or more.
    #[serde(default)]
    pub p99_spread: Option<[f64; 2]>,
}

/// Means, by the clock.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Phases {
    pub fill: f64,
    pub sort: f64,
    pub upload: f64,
    pub submit: f64,
    pub wait: f64,
}

impl Times {
    /// Summarizes `samples`, or returns `None` if there are none.
    pub fn of(samples: &[f64]) -> Option<Self> {
        let stretches = samples.chunks(samples.len().div_ceil(STRETCHES).max(1));
        let medians: Vec<f64> = stretches.map(|stretch| percentile(stretch, 50)).collect();
        (!samples.is_empty()).then(|| Self {
            p50: percentile(samples, 50),
            p99: percentile(samples, 99),
            worst: percentile(samples, 100),
            mean: samples.iter().sum::<f64>() / samples.len() as f64,
            spread: [percentile(&medians, 0), percentile(&medians, 100)],
            p99_spread: None,
        })
    }

    fn widen(&mut self, rounds: impl Iterator<Item = Self>) {
        let mut p99s = Vec::new();
        for round in rounds {
            self.worst = self.worst.max(round.worst);
            self.spread = [self.spread[0].min(round.spread[0]), self.spread[1].max(round.spread[1])];
            p99s.push(round.p99);
        }
        self.p99_spread =
            (p99s.len() >= FEWEST_ROUNDS_FOR_P99).then(|| [0, 100].map(|rank| percentile(&p99s, rank)));
    }
}

impl Report {
    /// Returns the middle round by count and then by CPU time, with the spreads and the worst frame of them all.
    pub fn of_rounds(mut rounds: Vec<Self>) -> Option<Self> {
        rounds.sort_by(|a, b| a.count.cmp(&b.count).then(a.cpu_ms.p50.total_cmp(&b.cpu_ms.p50)));
        let mut middle = rounds.get(rounds.len() / 2)?.clone();
        middle.rounds = rounds.len();
        middle.cpu_ms.widen(rounds.iter().map(|round| round.cpu_ms));
        middle.frame_ms.widen(rounds.iter().map(|round| round.frame_ms));
        if let Some(gpu_ms) = &mut middle.gpu_ms {
            gpu_ms.widen(rounds.iter().filter_map(|round| round.gpu_ms));
        }
        if let Some(batch_ms) = &mut middle.batch_ms {
            batch_ms.widen(rounds.iter().filter_map(|round| round.batch_ms));
        }
        if let Some(counts) = &mut middle.counts_at_60fps {
            *counts = [rounds.first()?.count, rounds.last()?.count];
        }
        Some(middle)
    }
}

/// Returns a percentile by nearest rank, so that it is always a time that was measured.
pub fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_ranked_and_their_stretches_compared() {
        let rising: Vec<f64> = (1..=200).map(f64::from).collect();
        let expected = Times {
            p50: 100.0,
            p99: 198.0,
            worst: 200.0,
            mean: 100.5,
            spread: [20.0, 180.0],
            p99_spread: None,
        };
        assert_eq!(Times::of(&rising), Some(expected));
        assert_eq!(Times::of(&[3.0]).map(|times| (times.p50, times.spread)), Some((3.0, [3.0; 2])));
        assert_eq!(Times::of(&[]), None);
    }
}
