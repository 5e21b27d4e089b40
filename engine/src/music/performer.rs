//! Turns a score into samples.

#[cfg(test)]
mod tests;

use std::fmt;

use super::cue::Cues;
use super::note::Note;
use super::recording::Playback;
use super::sound_effects::SoundEffects;
use super::synth::{Bus, MAX_BLOCK, NoteStart, SampleRate, Synth};
use super::{Beat, Effect, Grid, Programme, Score, Seconds, Track};

/// The grid for late cues, which is fine enough to feel prompt and coarse enough to stay in rhythm.
const LATE_GRID: Grid = Grid::per_beat(8);
/// How many notes back to look for those still held, on joining the music in the middle.
const LOOK_BACK: u64 = 256;

/// Plays a [`Score`] round and round, with sound effects in its time and key.
///
/// Beat 0 is frame 0, and every note starts on the frame nearest to its beat counted from there,
/// so the music never drifts. Only [`Performer::new`] allocates and nothing locks, so the other
/// methods are safe in an audio callback.
pub struct Performer {
    programme: Programme,
    rate: SampleRate,
    synth: Synth,
    playback: Playback,
    sounds: SoundEffects,
    cues: Cues,
    /// The track under way, and how many of its notes have been started.
    track: Track,
    notes_played: u64,
    frames_rendered: u64,
}

impl Performer {
    /// Creates a performer at beat 0. A `sample_rate` outside 8,000 to 384,000 Hz is clamped.
    #[must_use]
    pub fn new(score: Score, sample_rate: u32) -> Self {
        let rate = SampleRate::clamped(sample_rate);
        let synth = Synth::new(rate, score.room, score.tempo);
        let programme = Programme::new(score);
        Self {
            synth,
            playback: Playback::new(rate),
            sounds: SoundEffects::new(rate),
            track: programme.last_track(),
            programme,
            rate,
            cues: Cues::new(),
            notes_played: 0,
            frames_rendered: 0,
        }
    }

    /// Creates a performer that joins `score` at `frame`. Of the notes before that, only those still held are heard.
    #[must_use]
    pub fn starting_at(score: Score, sample_rate: u32, frame: u64) -> Self {
        let mut performer = Self::new(score, sample_rate);
        performer.skip_to(frame);
        performer
    }

    /// Overwrites `out` with the next frames, each a left and a right sample.
    ///
    /// The samples are the same however the performance is cut into calls.
    pub fn render(&mut self, mut out: &mut [[f32; 2]]) {
        while !out.is_empty() {
            let next_event = self.enter_span().min(self.start_due_notes()).min(self.start_due_sounds());
            let frames = (next_event - self.frames_rendered).min(out.len().min(MAX_BLOCK) as u64);
            let (block, rest) = out.split_at_mut(frames as usize);
            let is_backed = self.playback.play(&self.programme, self.frames_rendered, block);
            let sounds = self.sounds.render(&self.programme, block.len());
            self.synth.render(block, is_backed, sounds);
            self.frames_rendered += frames;
            out = rest;
        }
    }

    /// Plays `effect` from the beat `at`, placed by `pan` between -1 (left) and 1 (right).
    ///
    /// If its first note has been rendered already, the effect starts on the next eighth of a beat.
    /// Cues of one effect for one moment sound once, at their average pan. Up to 64 cues can be
    /// waiting or under way; beyond that, the one that starts last is dropped.
    pub fn cue(&mut self, effect: Effect, at: Beat, pan: f32) {
        self.cue_from(self.programme.last_track(), effect, at, pan);
    }

    /// Fades the music to a dull thud, as if behind a door, or back. Effects stay clear.
    pub fn muffle(&mut self, on: bool) {
        self.synth.muffle(on);
    }

    /// Makes the music seasick and sour: its pitch wobbles slowly, and its notes go out of tune.
    ///
    /// It glides to `amount`, from 0 (as composed) to 1. The beat, the bass and the effects are unchanged.
    pub fn warp(&mut self, amount: f32) {
        self.synth.warp(clamp_or_zero(amount, 0.0, 1.0));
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

    /// Fades the music alone to `gain` times its amplitude, as [`Performer::set_gain`] does the whole.
    pub fn set_music_gain(&mut self, gain: f32) {
        self.synth.music_gain.aim_at(clamp_or_zero(gain, 0.0, 1.0));
        if self.frames_rendered == 0 {
            self.synth.music_gain.arrive();
        }
    }

    /// Returns the number of frames rendered since beat 0.
    #[must_use]
    pub fn frames_rendered(&self) -> u64 {
        self.frames_rendered
    }

    /// Cues an effect of `track`, which need not be the one that is playing.
    pub(crate) fn cue_from(&mut self, track: Track, effect: Effect, at: Beat, pan: f32) {
        let first = self
            .programme
            .score(track)
            .filter(|score| score.sound(effect).is_none())
            .and_then(|score| score.phrase(effect).first());
        let sounds_at = Beat(at.0 + first.map_or(0.0, |note| note.start.0));
        let in_time =
            at.0.is_finite() && self.rate.frames(self.programme.time_of(sounds_at)) >= self.frames_rendered;
        let start = if in_time { Beat(at.0.max(0.0)) } else { LATE_GRID.next(self.first_unplayed_beat()) };
        self.cues.add(track, effect, start, clamp_or_zero(pan, -1.0, 1.0));
    }

    pub(crate) fn programme(&self) -> &Programme {
        &self.programme
    }

    /// Follows `programme` from now on, and leaves the old one in its place to be freed elsewhere.
    pub(crate) fn swap_programme(&mut self, programme: &mut Programme) {
        std::mem::swap(&mut self.programme, programme);
    }

    /// Leaps forward to `frame`. What was due on the way is never played, unless it is still held.
    pub(crate) fn skip_to(&mut self, frame: u64) {
        if std::mem::replace(&mut self.frames_rendered, frame) == 0 {
            self.synth.finish_fades();
        }
        self.playback.cut();
        self.sounds.clear();
        self.cues.forget_before(self.first_unplayed_beat());
        self.enter_span();
        self.join_track();
    }

    /// Returns the beat from which notes round to this frame or a later one.
    fn first_unplayed_beat(&self) -> Beat {
        let half_frame = self.rate.duration(1).0 / 2.0;
        self.programme.beat_at(Seconds(self.rate.duration(self.frames_rendered).0 - half_frame))
    }

    /// Takes up the score and tempo of this frame, and returns the frame on which they next change.
    fn enter_span(&mut self) -> u64 {
        let (span, next) =
            self.programme.span_where(|span| self.rate.frames(span.time) <= self.frames_rendered);
        let next_change = next.map_or(u64::MAX, |next| self.rate.frames(next.time));
        self.synth.set_room(span.score.room, span.tempo);
        if std::mem::replace(&mut self.track, span.track) != span.track {
            self.join_track();
        }
        next_change
    }

    /// Lets go of the music's notes, and finds the place in the track under way.
    fn join_track(&mut self) {
        self.synth.release_music();
        let (span, _) = self.programme.span_where(|span| self.rate.frames(span.time) <= self.frames_rendered);
        let now = self.first_unplayed_beat();
        self.notes_played = span.score.notes_before(Beat(now.0 - span.score_start.0));
        let earlier = self.notes_played.saturating_sub(LOOK_BACK)..self.notes_played;
        for note in earlier.filter_map(|index| span.score.looped_note(index)) {
            let note = note.delayed(span.score_start);
            let mut note_start = note_start(&self.programme, &span.score, &note, 0.0);
            note_start.held.0 -= self.programme.time_of(now).0 - self.programme.time_of(note.start).0;
            // To strike a drum or a string again would put a note off the grid.
            if note_start.held > self.rate.duration(1)
                && note_start.instrument.sustains()
                && !span.score.muted[note.instrument]
            {
                self.synth.play(Bus::Music, &note_start);
            }
        }
    }

    /// Starts the effects that are files and begin on this frame, and returns the frame of the next one.
    fn start_due_sounds(&mut self) -> u64 {
        let mut next_start = u64::MAX;
        self.cues.offer_sounds(&self.programme, |track, effect, beat, pan| {
            let start = self.rate.frames(self.programme.time_of(beat));
            if start > self.frames_rendered {
                next_start = next_start.min(start);
                return false;
            }
            let span = self.programme.span_at(beat);
            let chord = span.score.chord_at(Beat(beat.0 - span.score_start.0));
            self.sounds.play(track, effect, chord, pan);
            true
        });
        next_start
    }

    /// Starts the notes that begin on this frame, and returns the frame of the next one.
    fn start_due_notes(&mut self) -> u64 {
        let programme = &self.programme;
        let (span, _) = programme.span_where(|span| self.rate.frames(span.time) <= self.frames_rendered);
        let mut next_start = u64::MAX;
        let mut try_play = |score: &Score, note: Note, bus, pan| {
            let start = self.rate.frames(programme.time_of(note.start));
            let is_due = start <= self.frames_rendered;
            if !is_due {
                next_start = next_start.min(start);
            } else if bus == Bus::Effects || !score.muted[note.instrument] {
                self.synth.play(bus, &note_start(programme, score, &note, pan));
            }
            is_due
        };
        while let Some(note) = span.score.looped_note(self.notes_played)
            && try_play(&span.score, note.delayed(span.score_start), Bus::Music, 0.0)
        {
            self.notes_played += 1;
        }
        self.cues.offer(programme, |score, note, pan| try_play(score, note, Bus::Effects, pan));
        next_start
    }
}

impl fmt::Debug for Performer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Performer").field("frames_rendered", &self.frames_rendered).finish_non_exhaustive()
    }
}

/// Settles what the score leaves to the moment: a note's pitch, and its length in seconds.
fn note_start<'a>(programme: &Programme, score: &'a Score, note: &Note, pan: f32) -> NoteStart<'a> {
    let instrument = &score.instruments[note.instrument];
    let span = programme.span_at(note.start);
    let end = Beat(note.start.0 + note.length.0);
    let chord = span.score.chord_at(Beat(note.start.0 - span.score_start.0));
    NoteStart {
        instrument,
        hertz: note.pitch(instrument, chord).hertz(),
        held: Seconds(programme.time_of(end).0 - programme.time_of(note.start).0),
        velocity: note.velocity,
        pan,
    }
}

/// Clamps `value`, and turns NaN, which would stay in the filters for ever, into zero.
pub fn clamp_or_zero(value: f32, min: f32, max: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(min, max) }
}
