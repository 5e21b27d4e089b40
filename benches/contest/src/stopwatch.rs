use std::path::PathBuf;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use crate::Scene;

/// Frames that are drawn before any is measured.
pub const WARM_UP_FRAMES: usize = 20;
/// The frame whose picture is checked, counted from 1.
pub const PICTURE_FRAME: usize = 3;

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
    /// What to draw.
    pub scene: Scene,
    /// How many sprites.
    pub count: usize,
    /// Frames that are done.
    pub done: usize,
    frames: usize,
    picture: Option<PathBuf>,
    began: Instant,
    first_frame: Duration,
    warmed: (Instant, ProcessTime),
}

impl Peer {
    /// Takes `SCENE COUNT FRAMES` from the command line, or `SCENE COUNT --picture FILE`. Call it first thing.
    pub fn from_arguments() -> Self {
        let began = Instant::now();
        let words: Vec<String> = std::env::args().skip(1).collect();
        Self::parse(&words, began).unwrap_or_else(|| {
            eprintln!("usage: SCENE COUNT FRAMES, or SCENE COUNT --picture FILE");
            std::process::exit(2);
        })
    }

    fn parse(words: &[String], began: Instant) -> Option<Self> {
        let (frames, picture) = match words.get(2..)? {
            [frames] => (frames.parse().ok().filter(|&frames| frames > 0)?, None),
            [flag, file] if flag == "--picture" => (usize::MAX - WARM_UP_FRAMES, Some(file.into())),
            _ => return None,
        };
        Some(Self {
            scene: Scene::ALL.into_iter().find(|scene| scene.name() == words[0])?,
            count: words[1].parse().ok()?,
            done: 0,
            frames,
            picture,
            began,
            first_frame: Duration::ZERO,
            warmed: (began, ProcessTime::now()),
        })
    }

    /// Returns whether the run is for a picture, and this frame or an earlier one is the [`PICTURE_FRAME`].
    pub fn wants_picture(&self) -> bool {
        self.picture.is_some() && self.done + 1 >= PICTURE_FRAME
    }

    /// Writes the window's pixels, four bytes each from the top left, and prints what drew them.
    pub fn save_picture(&self, rgba: &[u8], adapter: &str) {
        if let Some(Err(error)) = self.picture.as_ref().map(|file| std::fs::write(file, rgba)) {
            eprintln!("cannot write the picture: {error}");
            std::process::exit(1);
        }
        println!(r#"{{"adapter": {adapter:?}}}"#);
    }

    /// Call it after each frame. After the last it prints the result, and returns true.
    ///
    /// `finish` must block until the GPU has drawn every frame so far. It is called before the clock is started and
    /// before it is stopped, so that a run pays for exactly its own frames, however many a driver queues.
    pub fn frame_done(&mut self, finish: impl Fn()) -> bool {
        self.done += 1;
        if self.done == 1 {
            self.first_frame = self.began.elapsed();
        } else if self.done == WARM_UP_FRAMES {
            finish();
            self.warmed = (Instant::now(), ProcessTime::now());
        }
        let is_last = self.done == WARM_UP_FRAMES + self.frames;
        if is_last {
            finish();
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
