//! Notes as a score writes them.

use super::Beat;
use super::chord::{Chord, Degree};
use super::instrument::Instrument;
use super::pitch::{OCTAVE, Pitch};

const TRIAD: [Degree; 3] = [Degree::Root, Degree::Third, Degree::Fifth];

/// How a note's pitch is written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tone {
    /// By name.
    Named(Pitch),
    /// As a degree of the chord of the moment.
    Degree(Degree),
    /// Not at all: the instrument's own pitch, as for a drum.
    Own,
}

/// One sound, in a pattern, an effect or the whole piece.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Note {
    /// Counted from the start of whatever holds the note.
    pub start: Beat,
    /// How long it is held before its release begins.
    pub length: Beat,
    pub tone: Tone,
    pub octaves_up: i32,
    /// A factor on the instrument's amplitude.
    pub velocity: f32,
    /// An index into the score's instruments.
    pub instrument: usize,
}

impl Note {
    /// Returns the pitch that `instrument` plays for this note while `chord` sounds.
    pub fn pitch(&self, instrument: &Instrument, chord: Chord) -> Pitch {
        let lowest = instrument.pitch;
        let pitch = match self.tone {
            Tone::Named(pitch) => pitch,
            Tone::Own => lowest,
            Tone::Degree(degree) if instrument.folded => {
                lowest.up_to_class(chord.root + chord.interval(degree))
            }
            Tone::Degree(degree) => lowest.up_to_class(chord.root).transposed(chord.interval(degree)),
        };
        pitch.transposed(OCTAVE * self.octaves_up)
    }

    /// Returns how many steps above the chord's root a degree is. A seventh counts as the octave.
    pub fn chord_step(&self) -> Option<i32> {
        let Tone::Degree(degree) = self.tone else { return None };
        Some(degree as i32 + TRIAD.len() as i32 * self.octaves_up)
    }

    /// Returns the same note `steps` up the chord, if it is a degree.
    pub fn raised(self, steps: i8) -> Self {
        let Some(step) = self.chord_step().filter(|_| steps != 0) else { return self };
        let step = step + i32::from(steps);
        let per_octave = TRIAD.len() as i32;
        let tone = Tone::Degree(TRIAD[step.rem_euclid(per_octave) as usize]);
        Self { tone, octaves_up: step.div_euclid(per_octave), ..self }
    }

    /// Returns the same note, later by `delay`.
    pub fn delayed(self, delay: Beat) -> Self {
        let start = Beat(self.start.0 + delay.0);
        Self { start, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fifth_of(chord: &str, folded: bool) -> Option<Pitch> {
        let note = Note {
            start: Beat(0.0),
            length: Beat(1.0),
            tone: Tone::Degree(Degree::Fifth),
            octaves_up: 0,
            velocity: 1.0,
            instrument: 0,
        };
        let instrument = Instrument { folded, ..Instrument::default() };
        Chord::parse(chord).map(|chord| note.pitch(&instrument, chord))
    }

    #[test]
    fn degrees_stack_on_the_first_root_from_the_instruments_pitch_up() {
        assert_eq!(fifth_of("C", false), Pitch::parse("G4"));
        assert_eq!(fifth_of("Bdim", false), Pitch::parse("F5"));
    }

    #[test]
    fn folded_degrees_stay_within_one_octave() {
        assert_eq!(fifth_of("Bdim", true), Pitch::parse("F4"));
    }
}
