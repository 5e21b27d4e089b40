//! Plays recordings at the output's rate, with no click where one ends and another begins.

use super::Recording;
use crate::music::Seconds;
use crate::music::synth::SampleRate;

const FADE: Seconds = Seconds(0.003);

pub struct Playback {
    /// The fade's factor on the last frame, and what a frame adds to it.
    level: f32,
    step: f32,
}

impl Playback {
    pub fn new(rate: SampleRate) -> Self {
        Self { level: 0.0, step: (rate.frames(FADE) as f32).recip() }
    }

    /// Fades in again, since the next frame does not follow from the last.
    pub fn cut(&mut self) {
        self.level = 0.0;
    }

    /// Overwrites `out` with the audio from `from`, a frame every `stride`. It ends after `remaining` frames.
    pub fn play(
        &mut self,
        recording: &Recording,
        from: Seconds,
        stride: Seconds,
        remaining: u64,
        out: &mut [[f32; 2]],
    ) {
        let buffer = &recording.buffer;
        let from = from.0 * buffer.rate;
        let stride = stride.0 * buffer.rate;
        let ready = buffer.want(from as i64);
        for (index, out) in out.iter_mut().enumerate() {
            let place = from + stride * index as f64;
            let [before, this, next, after] = [-1, 0, 1, 2].map(|offset| {
                let number = (place.floor() as i64).saturating_add(offset);
                let [left, right] = if ready.contains(&number) { buffer.frame(number) } else { [0.0; 2] };
                kira::Frame { left, right }
            });
            self.level = (self.level + self.step).min((remaining - index as u64) as f32 * self.step).min(1.0);
            let frame = kira::interpolate_frame(before, this, next, after, (place - place.floor()) as f32);
            *out = [frame.left * self.level, frame.right * self.level];
        }
    }
}
