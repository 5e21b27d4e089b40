//! A piece of music and its sound effects.

use std::sync::Arc;

use super::chord::Chord;
use super::instrument::{Instrument, Room};
use super::note::Note;
use super::{Beat, Recording, ScoreError, Sound, Tempo, parse};

/// A looping piece of music, with its instruments and the sound effects that go with it.
///
/// Clones share their notes, so they are cheap.
#[derive(Debug, Clone, PartialEq)]
pub struct Score {
    pub(super) tempo: Tempo,
    pub(super) beats_per_bar: u32,
    pub(super) room: Room,
    pub(super) instruments: Arc<[Instrument]>,
    /// By instrument.
    pub(super) names: Arc<[String]>,
    pub(super) muted: Arc<[bool]>,
    pub(super) piece: Arc<Passage>,
    pub(super) effects: Arc<[(String, Vec<Note>)]>,
    /// By effect, the file that is played in place of its notes. The list may stop short.
    pub(super) sounds: Arc<[Option<Sound>]>,
    pub(super) recording: Option<Recording>,
}

/// One of a score's sound effects, for [`Performer::cue`](super::Performer::cue).
///
/// It belongs to the score that gave it, at any tempo. In another score it is another effect, or
/// silence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Effect {
    pub(super) index: usize,
    pub(super) percent: u8,
    pub(super) steps_up: i8,
}

impl Effect {
    /// Returns the same effect at `percent` of its written amplitude, up to 100.
    #[must_use]
    pub fn at_volume(self, percent: u8) -> Self {
        Self { percent: percent.min(100), ..self }
    }

    /// Returns the same effect with each degree moved `steps` up the chord: from the root to the third, the fifth and
    /// then the octave. Named pitches and drums stay as they are.
    #[must_use]
    pub fn raised(self, steps: i8) -> Self {
        Self { steps_up: steps, ..self }
    }
}

impl Score {
    /// Reads a score in the format that `docs/music.md` describes.
    ///
    /// # Errors
    ///
    /// Returns the first fault in the text. Going over a limit is one: 1 MiB of text, 1,024
    /// definitions of each kind, 4,096 bars and 100,000 notes.
    pub fn parse(text: &str) -> Result<Self, ScoreError> {
        parse::score(text)
    }

    /// Makes a score of one empty bar at 120 BPM. The bar has 1 to 16 beats.
    pub(crate) fn silent(beats_per_bar: u32) -> Self {
        let text = format!(
            "format 1\ntempo 120\nbeats-per-bar {beats_per_bar}\nsection rest\n  chords C\nplay rest"
        );
        Self::parse(&text).expect("the score is valid")
    }

    /// Returns the speed at which the score is played.
    #[must_use]
    pub fn tempo(&self) -> Tempo {
        self.tempo
    }

    /// Returns the same music, at the same pitch, at another speed.
    #[must_use]
    pub fn with_tempo(&self, tempo: Tempo) -> Self {
        Self { tempo, ..self.clone() }
    }

    /// Returns the same music and effects played over `recording`, whose beats they follow.
    ///
    /// Its tempo is the recording's. At any other, the recording is played faster or slower, and its pitch changes.
    #[must_use]
    pub fn over(&self, recording: Recording) -> Self {
        Self { tempo: recording.tempo(), recording: Some(recording), ..self.clone() }
    }

    /// Returns whether it is played over a [`Recording`] or a [`Music`](super::Music).
    #[must_use]
    pub fn has_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Returns the same music, in which the effect `name` is `sound`. If there is no such effect, it is added.
    ///
    /// The sound plays once. A [raised](Effect::raised) effect plays it higher, as if it were the root of the chord.
    #[must_use]
    pub fn with_sound(&self, name: &str, sound: &Sound) -> Self {
        let mut score = self.clone();
        let index = self.effect(name).map_or(self.effects.len(), |effect| effect.index);
        if index == self.effects.len() {
            score.effects = self.effects.iter().cloned().chain([(name.to_owned(), Vec::new())]).collect();
        }
        let mut sounds = self.sounds.to_vec();
        sounds.resize(score.effects.len(), None);
        sounds[index] = Some(sound.clone());
        Self { sounds: sounds.into(), ..score }
    }

    /// Returns the same music without the instruments whose names have one of `words`, such as `bass` in
    /// `hall-bass`. It replaces any earlier muting, and leaves the effects whole.
    #[must_use]
    pub fn muting(&self, words: &[&str]) -> Self {
        let is_muted = |name: &String| name.split('-').any(|word| words.contains(&word));
        Self { muted: self.names.iter().map(is_muted).collect(), ..self.clone() }
    }

    /// Returns the number of beats in a bar.
    #[must_use]
    pub fn beats_per_bar(&self) -> u32 {
        self.beats_per_bar
    }

    /// Returns the length of one pass through the piece: a whole number of bars, at least one.
    /// Over a [`Music`](super::Music), it is the length of that.
    #[must_use]
    pub fn length(&self) -> Beat {
        self.recording.as_ref().and_then(Recording::loop_length).unwrap_or(self.piece.length)
    }

    /// Looks up a sound effect by the name the score gives it.
    #[must_use]
    pub fn effect(&self, name: &str) -> Option<Effect> {
        let index = self.effects.iter().position(|(known, _)| known == name)?;
        Some(Effect { index, percent: 100, steps_up: 0 })
    }

    /// Returns the names of its effects.
    pub fn effect_names(&self) -> impl Iterator<Item = &str> {
        self.effects.iter().map(|(name, _)| name.as_str())
    }

    /// Returns how many steps up the chord each of an effect's degrees is, in order of time.
    ///
    /// With [`Effect::raised`], another effect can play that tune a note at a time.
    pub fn chord_steps(&self, effect: Effect) -> impl Iterator<Item = i8> {
        self.phrase(effect).iter().filter_map(Note::chord_step).map(|step| step as i8)
    }

    /// Returns the file that is played in place of an effect's notes.
    pub(super) fn sound(&self, effect: Effect) -> Option<&Sound> {
        self.sounds.get(effect.index)?.as_ref()
    }

    /// Returns an effect's notes in order of time.
    pub(super) fn phrase(&self, effect: Effect) -> &[Note] {
        self.effects.get(effect.index).map_or(&[], |(_, notes)| notes)
    }

    /// Returns the note `index` notes into the endless performance, unless the piece has none.
    pub(super) fn looped_note(&self, index: u64) -> Option<Note> {
        let count = self.piece.notes.len() as u64;
        let passes = index.checked_div(count)?;
        let note = self.piece.notes[(index % count) as usize];
        Some(note.delayed(Beat(passes as f64 * self.piece.length.0)))
    }

    /// Returns how many notes of the endless performance start before `beat`.
    pub(super) fn notes_before(&self, beat: Beat) -> u64 {
        let beat = beat.0.max(0.0);
        let length = self.piece.length.0;
        let notes = &self.piece.notes;
        let passes = (beat / length).floor();
        let in_this_pass = notes.partition_point(|note| note.start.0 < beat - passes * length);
        passes as u64 * notes.len() as u64 + in_this_pass as u64
    }

    /// Returns the chord that sounds at `beat` of the endless performance.
    pub(super) fn chord_at(&self, beat: Beat) -> Chord {
        // A note on a change takes the new chord, even if rounding has put it a hair early.
        let beat = Beat((beat.0 + 1e-6).rem_euclid(self.piece.length.0));
        let chords = &self.piece.chords;
        let begun = chords.partition_point(|(start, _)| *start <= beat);
        chords[begun.saturating_sub(1)].1
    }
}

/// A stretch of music: a section, or the whole piece.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Passage {
    pub length: Beat,
    /// In order of time, the first on beat 0.
    pub chords: Vec<(Beat, Chord)>,
    /// In order of time.
    pub notes: Vec<Note>,
}

impl Passage {
    /// Plays `next` after the end of this passage.
    pub fn append(&mut self, next: &Self) {
        let end = self.length;
        let chords = next.chords.iter();
        self.chords.extend(chords.map(|&(start, chord)| (Beat(end.0 + start.0), chord)));
        self.notes.extend(next.notes.iter().map(|note| note.delayed(end)));
        self.length.0 += next.length.0;
    }
}
