//! Pitches and their names.

/// Semitones in an octave.
pub const OCTAVE: i32 = 12;

/// An equal-tempered pitch, numbered as in MIDI.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pitch(pub i32);

impl Pitch {
    /// Middle C.
    pub const C4: Self = Self(60);
    const A4: Self = Self(69);

    /// Reads a name such as `C4`, `F#2` or `Bb5`.
    pub fn parse(name: &str) -> Option<Self> {
        let (class, octave) = split_class(name)?;
        let &[digit @ b'0'..=b'9'] = octave.as_bytes() else {
            return None;
        };
        Some(Self(class + OCTAVE * (i32::from(digit - b'0') + 1)))
    }

    /// Returns the lowest pitch, from this one up, that is `class` semitones above some C.
    pub fn up_to_class(self, class: i32) -> Self {
        self.transposed((class - self.0).rem_euclid(OCTAVE))
    }

    /// Returns the pitch `semitones` higher.
    pub fn transposed(self, semitones: i32) -> Self {
        Self(self.0 + semitones)
    }

    /// Returns the frequency in hertz.
    pub fn hertz(self) -> f32 {
        440.0 * frequency_ratio((self.0 - Self::A4.0) as f32)
    }
}

/// Returns the factor that raises a frequency by `semitones`.
pub fn frequency_ratio(semitones: f32) -> f32 {
    (semitones / OCTAVE as f32).exp2()
}

/// Takes a letter and its sharp or flat off the front of `name`, as semitones above C.
pub fn split_class(name: &str) -> Option<(i32, &str)> {
    let (letter, rest) = name.split_at_checked(1)?;
    let natural = "C D EF G A B".find(letter).filter(|_| letter != " ")? as i32;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_follow_scientific_pitch_notation() {
        assert_eq!(Pitch::parse("C4"), Some(Pitch::C4));
        assert_eq!(Pitch::parse("A#3"), Pitch::parse("Bb3"));
        assert_eq!(Pitch::parse("Cb4"), Pitch::parse("B3"));
        assert_eq!(Pitch::parse("A3").map(Pitch::hertz), Some(220.0));
    }

    #[test]
    fn other_words_are_not_pitches() {
        for name in ["", "C", "H4", "c4", "C44", "C##4", "é4", "Cé"] {
            assert_eq!(Pitch::parse(name), None, "{name}");
        }
    }
}
