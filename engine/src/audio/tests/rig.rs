//! A made-up sound card, which knows when each of its frames is really heard.

use std::time::{Duration, Instant};

use crate::audio::callback::Callback;
use crate::audio::clock::{seconds_between, shifted};
use crate::audio::link::DriverState;
use crate::audio::scheduler::{Event, Scheduler};
use crate::audio::{OutputInfo, output};
use crate::music::{Beat, Score, Tempo};

pub const RATES: [u32; 3] = [44_100, 48_000, 96_000];

const KIT: &str = "
instrument click
  noise
  envelope attack=0 decay=0.005 sustain=0
instrument ping
  noise
  envelope attack=0 decay=0.005 sustain=0
  mix echo=1
instrument hum
  sine
  pitch A2
  envelope attack=0.02 release=0.3
instrument hall
  sine
  pitch A2
  envelope attack=0.02 release=0.3
  mix reverb=1 echo=1
pattern beats steps=1
  x x x x
pattern first steps=1
  x . . .
pattern long steps=1
  x - - -
";

/// A score of one bar of four beats at 120 BPM, in which `part` plays. Its effect is a click.
pub fn score(part: &str) -> Score {
    score_with(part, "effect tick\n  click x")
}

pub fn score_with(part: &str, more: &str) -> Score {
    let head = "format 1\ntempo 120\nbeats-per-bar 4";
    Score::parse(&format!("{head}{KIT}{more}\nsection only\n  chords A\n  {part}\nplay only")).unwrap()
}

pub fn bpm(bpm: f64) -> Tempo {
    Tempo::from_bpm(bpm).unwrap()
}

/// How the card behaves. Times are in seconds.
#[derive(Clone, Copy)]
pub struct Card {
    pub rate: u32,
    pub buffer: usize,
    pub latency: f64,
    /// How much faster than the system's clock it runs.
    pub drift: f64,
    /// Callbacks are late by up to this much.
    pub jitter: f64,
    /// The error in its timestamps.
    pub timestamp_error: f64,
    pub has_true_pace: bool,
}

impl Card {
    pub fn perfect(rate: u32) -> Self {
        Self {
            rate,
            buffer: 1000,
            latency: 0.05,
            drift: 0.0,
            jitter: 0.0,
            timestamp_error: 0.0,
            has_true_pace: false,
        }
    }

    pub fn cheap(rate: u32) -> Self {
        Self { drift: 100e-6, jitter: 0.004, ..Self::perfect(rate) }
    }
}

/// Sound after silence.
#[derive(Clone, Copy, Debug)]
pub struct Onset {
    pub frame: usize,
    /// The whole beat that the clock had nearest, and how many seconds after it the sound came.
    pub beat: f64,
    pub error: f64,
}

pub struct Rig {
    pub scheduler: Scheduler,
    pub now: Instant,
    pub card: Card,
    /// All of this stream's, and its left channel if that is set to `Some`.
    pub onsets: Vec<Onset>,
    pub recorded: Option<Vec<f32>>,
    /// Allocations and frees in the callback are counted as they happen.
    pub heap_calls: u64,
    callback: Option<Callback>,
    buffer: Vec<f32>,
    start: Instant,
    frames: usize,
    underruns: u32,
    was_silent: bool,
    beat: Beat,
    dice: u64,
}

impl Rig {
    pub fn without_card(score: Score) -> Self {
        let now = Instant::now();
        Self {
            scheduler: Scheduler::new(score, now),
            now,
            card: Card::perfect(48_000),
            onsets: Vec::new(),
            recorded: None,
            heap_calls: 0,
            callback: None,
            buffer: Vec::new(),
            start: now,
            frames: 0,
            underruns: 0,
            was_silent: true,
            beat: Beat(f64::NEG_INFINITY),
            dice: 1,
        }
    }

    /// A rig as `Player::start` leaves it: at the beginning of the lead-in.
    pub fn new(score: Score, card: Card) -> Self {
        let mut rig = Self::without_card(score);
        rig.plug_in(card);
        while rig.scheduler.is_starting() {
            rig.mix();
            rig.scheduler.listen(rig.now);
        }
        rig
    }

    /// A rig on a perfect card that records from now on.
    pub fn recording(score: impl Into<Score>, rate: u32) -> Self {
        Self { recorded: Some(Vec::new()), ..Self::new(score.into(), Card::perfect(rate)) }
    }

    /// Returns what has been recorded since the first sound.
    pub fn heard(&self) -> &[f32] {
        let recorded = self.recorded.as_deref().expect("it is recording");
        &recorded[recorded.iter().position(|&sample| sample != 0.0).expect("something was heard")..]
    }

    pub fn plug_in(&mut self, card: Card) {
        let (callback, link) = Callback::new(score(""), card.rate, 2);
        let info = OutputInfo { name: "made up".to_owned(), sample_rate: card.rate, latency: Duration::ZERO };
        self.scheduler.handle(Event::Opened(info, link), self.now);
        self.card = card;
        self.callback = Some(callback);
        self.frames = 0;
        self.start = shifted(self.now, card.latency);
        self.onsets.clear();
    }

    pub fn unplug(&mut self) {
        self.callback = None;
        self.scheduler.handle(Event::Failed(output::no_sound("unplugged")), self.now);
    }

    /// Delays everything from here on by `seconds`. Not every driver reports that.
    pub fn stall(&mut self, seconds: f64, is_reported: bool) {
        self.start = shifted(self.start, seconds);
        self.underruns += u32::from(is_reported);
    }

    /// Plays on, with a game frame after each buffer. The beat must never fall, nor leap.
    pub fn run(&mut self, seconds: f64) {
        let end = shifted(self.now, seconds);
        while self.now < end {
            let before = self.now;
            self.mix();
            let beat = self.scheduler.beat(self.now);
            let most = seconds_between(before, self.now) * 1.03 * Tempo::BPM_RANGE.end() / 60.0;
            let gain = beat.0 - std::mem::replace(&mut self.beat, beat).0;
            assert!(gain.is_infinite() || (0.0..=most).contains(&gain), "{gain} at {beat:?}");
            assert!((beat.0 - self.scheduler.beat_at(self.now).0).abs() < 1e-9);
        }
    }

    /// Plays on, with no game frames.
    pub fn look_away(&mut self, seconds: f64) {
        let end = shifted(self.now, seconds);
        while self.now < end {
            self.mix();
        }
        self.beat = Beat(f64::NEG_INFINITY);
    }

    pub fn run_to(&mut self, beat: f64) {
        while self.beat.0 < beat {
            self.run(0.001);
        }
    }

    /// A number from 0 to 1, the same on every run.
    pub fn random(&mut self) -> f64 {
        self.dice = self.dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.dice >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Returns the greatest error, in seconds, among the onsets from `beat` on. There must be some.
    pub fn worst_from(&self, beat: f64) -> f64 {
        let errors = self.onsets.iter().filter(|onset| onset.beat >= beat).map(|onset| onset.error.abs());
        errors.reduce(f64::max).expect("something was heard")
    }

    /// Returns the onsets, in frames from the first.
    pub fn onset_frames(&self) -> Vec<usize> {
        self.onsets.iter().map(|onset| onset.frame - self.onsets[0].frame).collect()
    }

    /// Returns how many seconds of this stream have been mixed.
    pub fn position(&self) -> f64 {
        self.frames as f64 / f64::from(self.card.rate)
    }

    fn heard_at(&self, frame: usize) -> Instant {
        shifted(self.start, frame as f64 / f64::from(self.card.rate) / (1.0 + self.card.drift))
    }

    /// Waits for the next callback, and runs it.
    fn mix(&mut self) {
        let heard_at = self.heard_at(self.frames);
        let late = self.random() * self.card.jitter;
        let Some(callback) = &mut self.callback else {
            self.now += Duration::from_millis(16);
            return;
        };
        self.now = self.now.max(shifted(heard_at, late - self.card.latency));
        let latency = shifted(heard_at, self.card.timestamp_error).saturating_duration_since(self.now);
        self.buffer.resize(self.card.buffer * 2, 9.0);
        let driver = DriverState { underruns: self.underruns, has_true_pace: self.card.has_true_pace };
        let heap = allocation_counter::measure(|| callback.fill(&mut self.buffer, self.now, latency, driver));
        // With nothing allocated, a free shows as a count below zero.
        self.heap_calls += heap.count_total + heap.count_current.unsigned_abs();

        for index in 0..self.card.buffer {
            let is_silent = self.buffer[index * 2] == 0.0;
            if std::mem::replace(&mut self.was_silent, is_silent) && !is_silent {
                let frame = self.frames + index;
                let heard_at = self.heard_at(self.frames + index);
                let beat = self.scheduler.beat_at(heard_at).0.round();
                let error = seconds_between(self.scheduler.instant_of(Beat(beat), self.now), heard_at);
                self.onsets.push(Onset { frame, beat, error });
            }
        }
        if let Some(recorded) = &mut self.recorded {
            recorded.extend(self.buffer.iter().step_by(2));
        }
        self.frames += self.card.buffer;
    }
}
