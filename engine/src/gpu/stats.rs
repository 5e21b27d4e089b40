use std::time::{Duration, Instant};

use glam::{Vec2, vec2};

use crate::draw::{Batch, Color, Font, Frame, Sprite, TextStyle};

/// What one frame cost. These counters are always on.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FrameStats {
    /// One for each batch that was neither empty nor kept as a picture, up to three for a stage, and those of effects.
    /// None if the window could not be seen, or already showed this frame.
    pub draw_calls: u32,
    /// Sprites and stage figures drawn.
    pub instances: u64,
    /// Bytes sent to the GPU.
    pub uploaded_bytes: u64,
    /// Time spent sorting.
    pub sort: Duration,
    /// Time spent copying into the staging buffer.
    pub upload: Duration,
    /// Time spent recording and submitting commands.
    pub submit: Duration,
    /// Time spent waiting for the GPU or the screen, and presenting.
    pub wait: Duration,
    /// The GPU's time for an earlier frame, when such a measurement has just come back.
    pub gpu: Option<Duration>,
}

/// Adds the counters of a render target to those of its frame.
impl std::ops::AddAssign for FrameStats {
    fn add_assign(&mut self, other: Self) {
        self.draw_calls += other.draw_calls;
        self.instances += other.instances;
        self.uploaded_bytes += other.uploaded_bytes;
        self.sort += other.sort;
        self.upload += other.upload;
        self.submit += other.submit;
        self.wait += other.wait;
    }
}

/// Times the parts of a frame, one after another.
pub(super) struct Laps(Instant);

impl Laps {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn next(&mut self) -> Duration {
        let now = Instant::now();
        now - std::mem::replace(&mut self.0, now)
    }
}

const HISTORY: usize = 120;
const HEIGHT: f32 = 84.0;

/// A panel of recent frame times and the last frame's counters.
#[derive(Clone, Debug)]
pub struct StatsOverlay {
    /// Oldest first.
    frame_times: [Duration; HISTORY],
    last: FrameStats,
}

impl Default for StatsOverlay {
    fn default() -> Self {
        Self { frame_times: [Duration::ZERO; HISTORY], last: FrameStats::default() }
    }
}

impl StatsOverlay {
    /// Notes a frame that took `frame_time` from start to start.
    pub fn record(&mut self, frame_time: Duration, stats: FrameStats) {
        self.frame_times.rotate_left(1);
        self.frame_times[HISTORY - 1] = frame_time;
        self.last = stats;
    }

    /// Pushes the panel, 128 × 84, with its top left corner at `corner`.
    pub fn draw(&self, batch: &mut Batch, font: &Font, corner: Vec2) {
        let ms = |time: Duration| time.as_secs_f32() * 1000.0;
        let mut bar =
            |at, size, color| batch.push(Sprite::new(Frame::PIXEL, corner + at).scale(size).tint(color));
        bar(Vec2::ZERO, vec2(HISTORY as f32 + 8.0, HEIGHT), Color::BLACK.faded(0.8));
        for (x, &time) in self.frame_times.iter().enumerate() {
            let color = Color::hex(if ms(time) > 17.5 { 0xff9f2e } else { 0x73ad4e });
            bar(vec2(x as f32 + 4.0, HEIGHT - 3.0), vec2(1.0, -(ms(time) * 0.6).clamp(1.0, 22.0)), color);
        }
        let recorded = || self.frame_times.iter().copied().filter(|time| !time.is_zero());
        let mean = ms(recorded().sum()) / recorded().count().max(1) as f32;
        let worst = ms(recorded().max().unwrap_or_default());
        let FrameStats { draw_calls, instances, uploaded_bytes, sort, upload, submit, .. } = self.last;
        let engine = ms(sort + upload + submit);
        let text = format_args!(
            "{mean:.1} ms, worst {worst:.1}\nrenderer {engine:.2} ms\ndraw calls {draw_calls}\n\
             instances {instances}\nuploaded {uploaded_bytes} B"
        );
        font.draw(batch, text, corner + 4.0, TextStyle::new(Color::WHITE));
    }
}
