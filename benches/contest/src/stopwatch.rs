use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

/// Frames that are drawn before any is measured.
pub const WARM_UP_FRAMES: usize = 20;

/// The most memory that this process has held; off Linux, what it holds now.
pub fn peak_memory_bytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    kib.map(|kib| kib * 1024).or_else(|| Some(memory_stats::memory_stats()?.physical_mem as u64)).unwrap_or(0)
}

/// Measures another engine's run, and prints it in the fields that `hecatia-bench --json` uses.
pub struct Peer {
    pub count: usize,
    frames: usize,
    began: Instant,
    first_frame: Duration,
    done: usize,
    warmed: (Instant, ProcessTime),
}

impl Peer {
    /// Takes `COUNT FRAMES` from the command line. Call it first thing.
    pub fn from_arguments() -> Self {
        let began = Instant::now();
        let numbers: Option<Vec<usize>> = std::env::args().skip(1).map(|word| word.parse().ok()).collect();
        let Some(&[count, frames @ 1..=usize::MAX]) = numbers.as_deref() else {
            eprintln!("usage: COUNT FRAMES");
            std::process::exit(2);
        };
        Self {
            count,
            frames,
            began,
            first_frame: Duration::ZERO,
            done: 0,
            warmed: (began, ProcessTime::now()),
        }
    }

    /// Call it after each frame. After the last it prints the result, and returns true.
    pub fn frame_done(&mut self) -> bool {
        self.done += 1;
        match self.done {
            1 => self.first_frame = self.began.elapsed(),
            WARM_UP_FRAMES => self.warmed = (Instant::now(), ProcessTime::now()),
            _ => {}
        }
        let is_last = self.done == WARM_UP_FRAMES + self.frames;
        if is_last {
            let per_frame = |total: Duration| total.as_secs_f64() * 1e3 / self.frames as f64;
            println!(
                r#"{{"all_threads_ms": {}, "frame_ms": {{"mean": {}}}, "first_frame_ms": {}, "peak_memory_bytes": {}}}"#,
                per_frame(self.warmed.1.elapsed()),
                per_frame(self.warmed.0.elapsed()),
                self.first_frame.as_secs_f64() * 1e3,
                peak_memory_bytes(),
            );
        }
        is_last
    }
}
