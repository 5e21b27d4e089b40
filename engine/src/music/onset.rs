//! Where a score's notes begin, for whatever is timed to them.

use super::note::Tone;
use super::{Beat, Score};

/// One note of a piece, without its pitch.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct NoteOnset {
    /// Counted from the start of the piece.
    pub start: Beat,
    /// How long it is held.
    pub length: Beat,
    /// Its velocity times its instrument's level in the mix.
    pub amplitude: f32,
    /// Its pitch is written by name, as a tune's are. A drum's is not, nor a degree of the chord.
    pub is_named: bool,
}

impl Score {
    /// Returns the notes of one pass through the piece that are not muted, in order of time.
    pub fn onsets(&self) -> impl Iterator<Item = NoteOnset> {
        self.piece.notes.iter().filter(|note| !self.muted[note.instrument]).map(|note| NoteOnset {
            start: note.start,
            length: note.length,
            amplitude: note.velocity * 10_f32.powf(self.instruments[note.instrument].mix.decibels / 20.0),
            is_named: matches!(note.tone, Tone::Named(_)),
        })
    }
}
