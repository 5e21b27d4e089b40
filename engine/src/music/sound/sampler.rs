//! Plays one sound at the output's rate. This runs in the audio callback, so it borrows the sound and never owns it.

use kira::{Frame, Panning};

use super::Sound;
use crate::music::Seconds;

/// A change of volume or pan takes this long, and so does a stop.
const GLIDE: Seconds = Seconds(0.01);

/// A place in a sound, and the level that it has glided to.
#[derive(Clone, Copy)]
pub struct Sampler {
    output_rate: f64,
    /// In the sound's frames, counting on through each pass of a loop.
    place: f64,
    /// The factor on each side. Before the first frame there is nothing to glide from.
    gains: Option<Frame>,
}

impl Sampler {
    pub fn new(output_rate: f64) -> Self {
        Self { output_rate, place: 0.0, gains: None }
    }

    /// Creates a sampler that fades in where `sound` has got to after `elapsed`.
    pub fn joining(output_rate: f64, sound: &Sound, elapsed: Seconds) -> Self {
        Self { output_rate, place: elapsed.0 * sound.frames_per_second(), gains: Some(Frame::ZERO) }
    }

    /// Adds the next frames of `sound`, times `gain`, to `out`. Returns whether the sound has more.
    pub fn add_to(&mut self, out: &mut [[f32; 2]], sound: &Sound, gain: f32) -> bool {
        let samples = &*sound.samples;
        let stride = sound.frames_per_second() / self.output_rate;
        let target = Frame::from_mono(sound.volume * gain).panned(Panning(sound.pan));
        let gains = self.gains.get_or_insert(target);
        let most = (GLIDE.0 * self.output_rate).recip() as f32 * sound.volume.max(1.0);
        let frame = |number: i64| {
            samples.frame(if sound.is_looped { number % samples.unpadded as i64 } else { number })
        };
        for out in out {
            gains.left += (target.left - gains.left).clamp(-most, most);
            gains.right += (target.right - gains.right).clamp(-most, most);
            let [left, right] = interpolate(self.place, frame);
            *out = [out[0] + left * gains.left, out[1] + right * gains.right];
            self.place += stride;
        }
        sound.is_looped || self.place < samples.frames.len() as f64 + 1.0
    }

    /// Returns whether its level is zero.
    pub fn is_silent(&self) -> bool {
        self.gains == Some(Frame::ZERO)
    }
}

/// Returns the audio at `place`, which may be between two frames.
pub fn interpolate(place: f64, frame: impl Fn(i64) -> [f32; 2]) -> [f32; 2] {
    let whole = place.floor();
    let [before, this, next, after] = [-1, 0, 1, 2].map(|offset| {
        let [left, right] = frame((whole as i64).saturating_add(offset));
        Frame { left, right }
    });
    let Frame { left, right } = kira::interpolate_frame(before, this, next, after, (place - whole) as f32);
    [left, right]
}
