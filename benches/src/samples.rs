//! The stopwatch: notes each frame, and sums them up.

use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};
use hecatia_engine::gpu::{AdapterInfo, FrameStats};

use crate::origin::Origin;
use crate::report::{FORMAT, Phases, Report, Times};
use crate::scenes::Kind;

pub struct Samples {
    process: ProcessTime,
    last: (Instant, ThreadTime),
    frame_ms: Vec<f64>,
    cpu_ms: Vec<f64>,
    gpu_ms: Vec<f64>,
    batch_ms: Vec<f64>,
    fill: Duration,
    /// Times and bytes are sums; calls and instances are the last frame's.
    total: FrameStats,
}

fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

impl Samples {
    pub fn start(frames: usize) -> Self {
        let [frame_ms, cpu_ms, gpu_ms, batch_ms] = [(); 4].map(|()| Vec::with_capacity(frames));
        let process = ProcessTime::now();
        let last = (Instant::now(), ThreadTime::now());
        Self {
            process,
            last,
            frame_ms,
            cpu_ms,
            gpu_ms,
            batch_ms,
            fill: Duration::ZERO,
            total: FrameStats::default(),
        }
    }

    /// Notes a frame that has just ended, and returns its length.
    pub fn add(&mut self, (fill, stats): (Duration, FrameStats)) -> Duration {
        let before = std::mem::replace(&mut self.last, (Instant::now(), ThreadTime::now()));
        let length = self.last.0 - before.0;
        // Windows counts a thread's time only in steps of 16 ms.
        let cpu = if cfg!(windows) {
            length.saturating_sub(stats.wait)
        } else {
            self.last.1.duration_since(before.1)
        };
        self.frame_ms.push(ms(length));
        self.cpu_ms.push(ms(cpu));
        self.gpu_ms.extend(stats.gpu.map(ms));
        self.batch_ms.push(ms(fill + stats.sort + stats.upload));
        self.fill += fill;
        let total = &mut self.total;
        total.draw_calls = stats.draw_calls;
        total.instances = stats.instances;
        total.uploaded_bytes += stats.uploaded_bytes;
        total.sort += stats.sort;
        total.upload += stats.upload;
        total.submit += stats.submit;
        total.wait += stats.wait;
        length
    }

    pub fn report(
        &self,
        kind: Kind,
        count: usize,
        window: bool,
        adapter: &AdapterInfo,
        first_frame: Duration,
    ) -> Report {
        let frames = self.frame_ms.len();
        let total = &self.total;
        let mean = |sum: Duration| ms(sum) / frames.max(1) as f64;
        Report {
            all_threads_ms: mean(self.process.elapsed()),
            format: FORMAT,
            origin: Origin::here(),
            counts_at_60fps: None,
            threads: None,
            scene: kind.name(),
            count,
            frames,
            rounds: 1,
            window,
            adapter: adapter.name.clone(),
            driver: adapter.driver.clone(),
            backend: adapter.backend.name().to_owned(),
            software: adapter.is_software,
            draw_calls: total.draw_calls,
            instances: total.instances,
            uploaded_bytes: total.uploaded_bytes / frames.max(1) as u64,
            cpu_ms: Times::of(&self.cpu_ms).unwrap_or_default(),
            frame_ms: Times::of(&self.frame_ms).unwrap_or_default(),
            gpu_ms: Times::of(&self.gpu_ms),
            batch_ms: Times::of(&self.batch_ms),
            phases_ms: Phases {
                fill: mean(self.fill),
                sort: mean(total.sort),
                upload: mean(total.upload),
                submit: mean(total.submit),
                wait: mean(total.wait),
            },
            first_frame_ms: ms(first_frame),
            peak_memory_bytes: hecatia_contest::peak_memory_bytes(),
        }
    }
}
