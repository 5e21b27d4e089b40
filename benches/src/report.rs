//! What one scene measured. This is the JSON that is printed and saved.

use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;
/// A run is cut into this many stretches, whose medians show how steady it was.
const STRETCHES: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub scene: String,
    pub count: usize,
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
        })
    }

    fn widen(&mut self, other: Self) {
        self.worst = self.worst.max(other.worst);
        self.spread = [self.spread[0].min(other.spread[0]), self.spread[1].max(other.spread[1])];
    }
}

impl Report {
    /// Returns the middle round by CPU time, with the spread and the worst frame of them all.
    pub fn of_rounds(mut rounds: Vec<Self>) -> Option<Self> {
        rounds.sort_by(|a, b| a.cpu_ms.p50.total_cmp(&b.cpu_ms.p50));
        let mut middle = rounds.get(rounds.len() / 2)?.clone();
        middle.rounds = rounds.len();
        for round in rounds {
            middle.cpu_ms.widen(round.cpu_ms);
            middle.frame_ms.widen(round.frame_ms);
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
        let expected = Times { p50: 100.0, p99: 198.0, worst: 200.0, mean: 100.5, spread: [20.0, 180.0] };
        assert_eq!(Times::of(&rising), Some(expected));
        assert_eq!(Times::of(&[3.0]).map(|times| (times.p50, times.spread)), Some((3.0, [3.0; 2])));
        assert_eq!(Times::of(&[]), None);
    }
}
