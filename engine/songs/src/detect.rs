//! Finds the tempo, the beats and the bar lines of a recording.
//!
//! Two [`spectrogram`]s give the [`cues`]. Their repeats give the [`pulse`], which is either made exact
//! over the whole song, in [`steady`], or followed beat by beat, in [`drifting`]. Then come the [`bars`],
//! and the [`onsets`] that charts are made from.

mod bars;
mod cues;
mod drifting;
mod envelope;
mod onsets;
mod pulse;
mod spectrogram;
mod steady;

use self::cues::{BANDS, Cues, FOR_HARMONY, FOR_ONSETS, PITCH_CLASSES};
use self::envelope::Envelope;
use self::pulse::Pulse;
use self::spectrogram::Spectrogram;
use self::steady::Steady;
use crate::{Bpm, Confidence, Frame, Onset, Origin, Seconds, Timing};

const SHORTEST: Seconds = Seconds(4.0);
/// A mean amplitude about 90 dB below a loud song's.
const SILENT_LEVEL: f32 = 1e-3;
/// From here up, one tempo fits the song. Below, following the beat is tried too.
const STEADY_COHERENCE: f64 = 0.65;
/// Following always finds more onsets than an even grid does, so it has to find this many times more.
const MIN_GAIN_TO_FOLLOW: f64 = 1.5;
/// A beat this little before the audio starts is the song's first, measured a hair early.
const EARLY: f64 = 0.02;
/// The beats that give a drifting song its opening tempo.
const OPENING_BEATS: usize = 32;

/// Analyses a song's audio a piece at a time.
pub struct BeatDetector {
    bands: Spectrogram<BANDS>,
    pitches: Spectrogram<PITCH_CLASSES>,
}

pub struct Detected {
    pub timing: Timing,
    pub origin: Origin,
    pub confidence: Confidence,
    pub onsets: Vec<Onset>,
}

impl BeatDetector {
    pub fn new(sample_rate: u32) -> Self {
        Self {
            bands: Spectrogram::new(sample_rate, &FOR_ONSETS),
            pitches: Spectrogram::new(sample_rate, &FOR_HARMONY),
        }
    }

    pub fn feed(&mut self, frames: &[Frame]) {
        self.bands.feed(frames);
        self.pitches.feed(frames);
    }

    /// Finds the beat of what was heard, which lasted `length`, or says why there is none.
    pub fn detect(self, length: Seconds) -> Result<Detected, String> {
        if length < SHORTEST {
            return Err(format!("it is under {} s long, too short to find a beat in", SHORTEST.0));
        }
        if self.bands.level() < SILENT_LEVEL {
            return Err("it is silent, so it has no beat".to_owned());
        }
        detect(&Cues::new(&self.bands, &self.pitches), &self.bands, length)
            .ok_or_else(|| "no beat can be found in it".to_owned())
    }
}

fn detect(cues: &Cues, bands: &Spectrogram<BANDS>, length: Seconds) -> Option<Detected> {
    let pulse = Pulse::of(&cues.onsets)?;
    let steady = Steady::near(pulse.bpm, &cues.onsets)?;
    let mut beats = steady.beats(length);
    steady::align(&mut beats, steady.bpm, cues);
    let mut bpm = steady.bpm;
    let mut origin = Origin::Steady;

    if steady.coherence < STEADY_COHERENCE {
        let followed = drifting::beats(pulse.bpm, &cues.onsets);
        if cues.onsets.mean_at(&followed, 0.0) > MIN_GAIN_TO_FOLLOW * cues.onsets.mean_at(&beats, 0.0) {
            bpm = opening_tempo(&followed)?;
            origin = Origin::Drifting;
            beats = followed;
        }
    }
    beats.retain(|beat| (-EARLY..=length.0).contains(&beat.0));
    if beats.len() < 2 || !beats.is_sorted_by(|earlier, later| earlier < later) {
        return None;
    }
    let confidence = confidence(pulse, &beats, &cues.onsets);
    let timing = Timing { bpm, bar_lines: bars::bar_lines(&beats, cues), beats, pauses: Vec::new() };
    Some(Detected { timing, origin, confidence, onsets: onsets::find(cues, bands) })
}

fn opening_tempo(beats: &[Seconds]) -> Option<Bpm> {
    let count = beats.len().checked_sub(1).filter(|&count| count > 0)?.min(OPENING_BEATS);
    Some(Bpm::from_period(Seconds((beats[count].0 - beats[0].0) / count as f64)))
}

/// Returns a confidence that is high when the pulse is strong, has no close rival, and has onsets on its beats
/// throughout.
fn confidence(pulse: Pulse, beats: &[Seconds], onsets: &Envelope) -> Confidence {
    let ramp = |value: f64, none: f64, full: f64| ((value - none) / (full - none)).clamp(0.0, 1.0);
    let strength = ramp(pulse.strength, 0.04, 0.12);
    let lead = ramp(1.0 - pulse.rival_strength / pulse.strength.max(1e-9), -0.1, 0.15);
    let stretches = beats.chunks(16).map(|stretch| ramp(onsets.mean_at(stretch, 0.0), 0.2, 0.8));
    let support = stretches.sum::<f64>() / beats.len().div_ceil(16) as f64;
    Confidence(strength * lead * support)
}
