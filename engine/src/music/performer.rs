//! Turns a score into samples.

#[cfg(test)]
mod tests;

use std::fmt;

use super::cue::Cues;
use super::note::Note;
use super::synth::{Bus, MAX_BLOCK, SampleRate, Strike, Synth};
use super::{Beat, Effect, Grid, Score};

/// Where late cues go: fine enough to feel prompt, coarse enough to sound meant.
const LATE_GRID: Grid = Grid::per_beat(8);

/// Plays a [`Score`] round and round, with sound effects in its time and key.
///
/// Beat 0 is frame 0, and every note starts on the frame nearest to its beat counted from there,
/// so the music never drifts. Only [`Performer::new`] allocates and nothing locks, so the other
/// methods are safe in an audio callback.
pub struct Performer {
    score: Score,
    rate: SampleRate,
    synth: Synth,
    cues: Cues,
    notes_played: u64,
    frames_rendered: u64,
}

impl Performer {
    /// Creates a performer at beat 0. A `sample_rate` outside 8,000 to 384,000 Hz is clamped.
    #[must_use]
    pub fn new(score: Score, sample_rate: u32) -> Self {
        let rate = SampleRate::clamped(sample_rate);
        Self {
            synth: Synth::new(rate, score.room, score.tempo),
            score,
            rate,
            cues: Cues::new(),
            notes_played: 0,
            frames_rendered: 0,
        }
    }

    /// Overwrites `out` with the next frames, each a left and a right sample.
    ///
    /// The samples are the same however the performance is cut into calls.
    pub fn render(&mut self, mut out: &mut [[f32; 2]]) {
        while !out.is_empty() {
            let until_next_note = self.start_due_notes() - self.frames_rendered;
            let frames = until_next_note.min(out.len().min(MAX_BLOCK) as u64);
            let (block, rest) = out.split_at_mut(frames as usize);
            self.synth.render(block);
            self.frames_rendered += frames;
            out = rest;
        }
    }

    /// Plays `effect` from the beat `at`, placed by `pan` between -1 (left) and 1 (right).
    ///
    /// If that beat has been rendered already, the effect starts on the next eighth of a beat.
    /// Cues of one effect for one moment sound once, at their average pan. Up to 64 cues can be
    /// waiting or under way; beyond that, the one that starts last is dropped.
    pub fn cue(&mut self, effect: Effect, at: Beat, pan: f32) {
        let (tempo, now) = (self.score.tempo, self.frames_rendered);
        let in_time = at.0.is_finite() && self.rate.frames(tempo.time_of(at)) >= now;
        let start = if in_time {
            Beat(at.0.max(0.0))
        } else {
            LATE_GRID.next(tempo.beat_at(self.rate.duration(now)))
        };
        self.cues.add(effect, start, clamp_or_zero(pan, -1.0, 1.0));
    }

    /// Fades the music to a dull thud, as if behind a door, or back. Effects stay clear.
    pub fn muffle(&mut self, on: bool) {
        self.synth.muffle(on);
    }

    /// Fades the whole output to `gain` times its amplitude, from 0 to 1 (where it begins).
    ///
    /// Before the first frame there is no fade, so a muted performance starts in silence.
    pub fn set_gain(&mut self, gain: f32) {
        self.synth.gain.aim_at(clamp_or_zero(gain, 0.0, 1.0));
        if self.frames_rendered == 0 {
            self.synth.gain.arrive();
        }
    }

    /// Returns the number of frames rendered since beat 0.
    #[must_use]
    pub fn frames_rendered(&self) -> u64 {
        self.frames_rendered
    }

    /// Starts the notes that begin on this frame, and returns the frame of the next one.
    fn start_due_notes(&mut self) -> u64 {
        let score = &self.score;
        let mut next_start = u64::MAX;
        let mut try_play = |note: Note, bus, pan| {
            let start = self.rate.frames(score.tempo.time_of(note.start));
            let is_due = start <= self.frames_rendered;
            if is_due {
                self.synth.play(bus, &strike(score, &note, pan));
            } else {
                next_start = next_start.min(start);
            }
            is_due
        };
        while let Some(note) = score.looped_note(self.notes_played)
            && try_play(note, Bus::Music, 0.0)
        {
            self.notes_played += 1;
        }
        self.cues.offer(score, |note, pan| try_play(note, Bus::Effects, pan));
        next_start
    }
}

impl fmt::Debug for Performer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Performer").field("frames_rendered", &self.frames_rendered).finish_non_exhaustive()
    }
}

/// Settles what the score leaves to the moment: a note's pitch, and its length in seconds.
fn strike<'a>(score: &'a Score, note: &Note, pan: f32) -> Strike<'a> {
    let instrument = &score.instruments[note.instrument];
    Strike {
        instrument,
        hertz: note.pitch(instrument, score.chord_at(note.start)).hertz(),
        held: score.tempo.time_of(note.length),
        velocity: note.velocity,
        pan,
    }
}

/// Clamps `value`, and turns NaN, which would stay in the filters for ever, into zero.
fn clamp_or_zero(value: f32, min: f32, max: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(min, max) }
}
