//! Chords, and the degrees that follow them.

use super::pitch::{OCTAVE, split_class};

/// Each suffix with the semitones from the root to its four degrees. Where a chord has no
/// seventh the octave stands in, so that every degree is in tune with every chord.
const QUALITIES: [(&str, [i32; 4]); 10] = [
    ("", [0, 4, 7, OCTAVE]),
    ("m", [0, 3, 7, OCTAVE]),
    ("7", [0, 4, 7, 10]),
    ("m7", [0, 3, 7, 10]),
    ("maj7", [0, 4, 7, 11]),
    ("m7b5", [0, 3, 6, 10]),
    ("dim", [0, 3, 6, OCTAVE]),
    ("aug", [0, 4, 8, OCTAVE]),
    ("sus2", [0, 2, 7, OCTAVE]),
    ("sus4", [0, 5, 7, OCTAVE]),
];

/// A note of whichever chord is sounding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Degree {
    Root,
    Third,
    Fifth,
    Seventh,
}

/// A root and the notes stacked on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chord {
    /// Semitones above C.
    pub root: i32,
    intervals: [i32; 4],
}

impl Chord {
    /// Reads a symbol such as `C`, `F#m` or `Bbmaj7`.
    pub fn parse(symbol: &str) -> Option<Self> {
        let (root, suffix) = split_class(symbol)?;
        let &(_, intervals) = QUALITIES.iter().find(|(name, _)| *name == suffix)?;
        Some(Self { root, intervals })
    }

    /// Returns the semitones from the root to the note `steps` up its triad.
    pub fn semitones_up(self, steps: i8) -> i32 {
        self.intervals[steps.rem_euclid(3) as usize] + OCTAVE * i32::from(steps.div_euclid(3))
    }

    /// Returns the semitones from the root up to `degree`.
    pub fn interval(self, degree: Degree) -> i32 {
        self.intervals[degree as usize]
    }
}
