//! Plays a programme's recordings at the output's rate, with neither a gap nor a click where one follows another.

use std::ops::Range;

use super::{Audio, Recording};
use crate::music::programme::Span;
use crate::music::sound::interpolate;
use crate::music::synth::SampleRate;
use crate::music::{Programme, Seconds};

const FADE: Seconds = Seconds(0.003);
/// A recording that ends within this many of its frames of a change of track ends on it.
const NEIGHBOURS: f64 = 2.0;

pub struct Playback {
    rate: SampleRate,
    /// The factor on the last frame, which rises after a skip or a wait for the decoder, and what a frame adds to it.
    level: f32,
    step: f32,
}

impl Playback {
    pub fn new(rate: SampleRate) -> Self {
        Self { rate, level: 1.0, step: (rate.frames(FADE) as f32).recip() }
    }

    /// Fades in again, since the next frame does not follow from the last.
    pub fn cut(&mut self) {
        self.level = 0.0;
    }

    /// Overwrites `out`, which is all in one span, with the audio from the frame `first`. Where there is no recording
    /// it writes nothing, and returns false.
    pub fn play(&mut self, programme: &Programme, first: u64, out: &mut [[f32; 2]]) -> bool {
        let (before, span, next) = programme.spans_around(|span| self.rate.frames(span.time) <= first);
        let [start, end] = [first, first + out.len() as u64].map(|frame| self.rate.duration(frame));
        let entry =
            before.filter(|_| start.0 < span.time.0 + FADE.0).and_then(|before| Seam::new(before, span));
        let exit = next.filter(|next| end.0 > next.time.0 - FADE.0).and_then(|next| Seam::new(span, next));
        let current = Playhead::new(span);
        if current.is_none() && entry.is_none() && exit.is_none() {
            return false;
        }
        // A recording that follows itself needs its old place until the seam is past, so that is asked for last.
        for playhead in current.iter().chain(entry.iter().flat_map(|seam| &seam.old)) {
            playhead.want(start);
        }
        for (number, out) in (first..).zip(out) {
            let time = self.rate.duration(number);
            let is_ready = current.as_ref().is_none_or(|playhead| playhead.is_ready(time));
            self.level = if is_ready { (self.level + self.step).min(1.0) } else { 0.0 };
            let frame = match entry.iter().chain(&exit).find(|seam| seam.covers(time)) {
                Some(seam) => seam.audio_at(time),
                None => audio_at(&current, time),
            };
            *out = frame.map(|sample| sample * self.level);
        }
        true
    }
}

/// A change of track, with a recording on one side or both.
struct Seam<'a> {
    time: Seconds,
    old: Option<Playhead<'a>>,
    new: Option<Playhead<'a>>,
    /// When the crossfade begins. Audio that was cut to meet here has none, and is joined sample to sample.
    fade_from: Option<Seconds>,
}

impl<'a> Seam<'a> {
    fn new(old: &'a Span, new: &'a Span) -> Option<Self> {
        if old.track == new.track {
            return None;
        }
        let time = new.time;
        let (old, new) = (Playhead::new(old), Playhead::new(new));
        old.as_ref().or(new.as_ref())?;
        let goes_on = old.as_ref().is_some_and(|old| old.sounds_beside(time, 1.0));
        let has_run_up = new.as_ref().is_some_and(|new| new.sounds_beside(time, -1.0));
        let is_repeat = old.as_ref().map(|old| old.recording) == new.as_ref().map(|new| new.recording);
        let fade_from = match (goes_on, has_run_up) {
            (false, false) => None,
            // Before the line there is nothing to fade to, and a loop must not dip.
            (true, false) if is_repeat => Some(time),
            // The new downbeat keeps its attack, and the old one is never heard.
            _ => Some(Seconds(time.0 - FADE.0)),
        };
        Some(Self { time, old, new, fade_from })
    }

    fn covers(&self, time: Seconds) -> bool {
        (time.0 - self.time.0).abs() < FADE.0
    }

    fn audio_at(&self, time: Seconds) -> [f32; 2] {
        let [old_share, new_share] = self.fade_from.map_or([1.0; 2], |from| {
            let share = ((time.0 - from.0) / FADE.0).clamp(0.0, 1.0) as f32;
            [1.0 - share, share]
        });
        let [old, new] = [&self.old, &self.new].map(|playhead| audio_at(playhead, time));
        [0, 1].map(|side| old[side] * old_share + new[side] * new_share)
    }
}

/// A span's recording, read by the time in the performance.
struct Playhead<'a> {
    recording: &'a Recording,
    /// When the span starts, the recording's frame then, and how many of its frames pass in a second.
    start: Seconds,
    start_place: f64,
    speed: f64,
    /// The frames that a stream has ready.
    ready: Range<i64>,
}

impl<'a> Playhead<'a> {
    fn new(span: &'a Span) -> Option<Self> {
        let (recording, from, speed) = span.recording_at(span.time)?;
        let (rate, ready) = match &recording.audio {
            Audio::Stream(buffer) => (buffer.rate, buffer.ready()),
            Audio::Loop(audio) => (f64::from(audio.samples.rate), 0..0),
        };
        Some(Self { recording, start: span.time, start_place: from.0 * rate, speed: speed * rate, ready })
    }

    /// Tells a stream's decoder where the music is.
    fn want(&self, time: Seconds) {
        if let Audio::Stream(buffer) = &self.recording.audio {
            buffer.want(self.place_at(time) as i64);
        }
    }

    fn is_ready(&self, time: Seconds) -> bool {
        self.frame(self.place_at(time) as i64).is_some()
    }

    /// Returns whether there is any sound in a fade's length after `time`, or before it if `direction` is −1.
    fn sounds_beside(&self, time: Seconds, direction: f64) -> bool {
        let nearest = self.place_at(time) + direction * NEIGHBOURS;
        let mut numbers = (0..(FADE.0 * self.speed) as u32).map(|step| nearest + direction * f64::from(step));
        numbers.any(|number| self.frame(number.floor() as i64).is_some_and(|frame| frame != [0.0; 2]))
    }

    fn place_at(&self, time: Seconds) -> f64 {
        self.start_place + (time.0 - self.start.0) * self.speed
    }

    fn frame(&self, number: i64) -> Option<[f32; 2]> {
        match &self.recording.audio {
            Audio::Stream(buffer) => buffer.frame(number, &self.ready),
            Audio::Loop(audio) => Some(audio.frame(number)),
        }
    }
}

fn audio_at(playhead: &Option<Playhead>, time: Seconds) -> [f32; 2] {
    let Some(playhead) = playhead else { return [0.0; 2] };
    interpolate(playhead.place_at(time), |number| playhead.frame(number).unwrap_or_default())
}
