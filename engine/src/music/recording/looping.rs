//! Makes a file go round in a whole number of beats.

use std::sync::Arc;

use crate::music::sound::Samples;
use crate::music::{Beat, Seconds};

/// A file is a whole number of beats long if it is within this time, or this share of its length. The second allows for
/// a tempo that is given to two decimal places.
const SLACK: Seconds = Seconds(0.001);
const SLACK_SHARE: f64 = 5e-5;

/// What is known of a file's beats. Lengths are in its frames.
pub struct Metre {
    pub beat: f64,
    pub first_beat: i64,
    pub beats_per_bar: u32,
    pub beats: Option<u32>,
}

/// A file that is played from its first beat for ever.
pub struct Loop {
    pub samples: Arc<Samples>,
    pub beats: Beat,
    /// The frames in one pass. They last exactly `beats`, so the audio and the beat cannot drift apart.
    pub length: i64,
    first_beat: i64,
    /// How many frames follow the end of a pass. They fade out over the start of the next.
    tail: i64,
    /// The file is one pass, so what comes before its first beat ends each pass.
    is_whole_file: bool,
    volume: f32,
}

impl Loop {
    /// The first beat must be in the file.
    pub fn new(samples: Arc<Samples>, metre: &Metre, volume: f32) -> Self {
        let whole = samples.frames.len() as i64;
        let rest = whole - metre.first_beat;
        let bar = f64::from(metre.beats_per_bar);
        // Returns the beats in `frames`, if they are a multiple of `unit`, and as many as were asked for.
        let fit = |(frames, unit): (i64, f64)| {
            let beats =
                metre.beats.map_or((frames as f64 / metre.beat / unit).round().max(1.0) * unit, f64::from);
            let slack = (SLACK.0 * f64::from(samples.rate)).max(SLACK_SHARE * frames as f64);
            ((frames as f64 - beats * metre.beat).abs() <= slack).then_some((beats, frames))
        };
        let exact = [(rest, bar), (whole, bar), (rest, 1.0), (whole, 1.0)].into_iter().find_map(fit);
        let (beats, length) = exact.unwrap_or_else(|| {
            let beats = metre.beats.map_or(nearest_bars(rest as f64 / metre.beat, bar), f64::from);
            (beats, (beats * metre.beat).round() as i64)
        });
        Self {
            samples,
            beats: Beat(beats),
            length,
            first_beat: metre.first_beat,
            tail: (rest - length).clamp(0, metre.longest_tail().min(length)),
            is_whole_file: length == whole,
            volume,
        }
    }

    /// Returns a frame of the endless performance, whose frame 0 is the first beat.
    pub fn frame(&self, number: i64) -> [f32; 2] {
        if number < 0 {
            return [0.0; 2];
        }
        let within = number % self.length;
        let place = self.first_beat + within;
        let mut frame = self.samples.frame(if self.is_whole_file { place % self.length } else { place });
        if number >= self.length && within < self.tail {
            let level = 1.0 - (within as f32 / self.tail as f32).powi(2);
            let [left, right] = self.samples.frame(place + self.length);
            frame = [frame[0] + left * level, frame[1] + right * level];
        }
        frame.map(|sample| sample * self.volume)
    }
}

impl Metre {
    fn longest_tail(&self) -> i64 {
        (self.beat * f64::from(self.beats_per_bar)) as i64
    }
}

/// Returns the beats in the loop of a file that lasts `beats`. It is over a bar line more often than short of one, since
/// its last notes ring on. A file of less than a bar goes round in whole beats.
fn nearest_bars(beats: f64, bar: f64) -> f64 {
    let bars = ((beats + (bar / 2.0).min(1.0)) / bar).floor();
    if bars < 1.0 { beats.round().max(1.0) } else { bars * bar }
}
