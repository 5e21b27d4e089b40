//! A rhythm that is written as text, such as `"0..1..2. ."`.

use serde::Deserialize;

use crate::parse::quoted;
use crate::units::{Beats, Ticks};

const BAR: Ticks = Beats::BAR.ticks();
const MOST_BARS: usize = 32;
const MOST_STEPS: usize = 16;

/// Bars that repeat. Each word is a bar, which its characters share equally.
/// `.` is a rest, a digit is a note, and `x` is the note 0.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct CardRhythm {
    /// The time and the digit of each note. There is at least one.
    notes: Vec<(Ticks, usize)>,
    length: Ticks,
}

impl CardRhythm {
    /// Returns the digit of the note that falls exactly on `time`.
    pub fn digit_at(&self, time: Ticks) -> Option<usize> {
        let within = Ticks(time.0.rem_euclid(self.length.0));
        self.notes.iter().find(|note| note.0 == within).map(|note| note.1)
    }

    /// Returns how many notes fall from time 0 up to and on `time`.
    pub fn count_by(&self, time: Ticks) -> usize {
        if time < Ticks(0) {
            return 0;
        }
        let within = Ticks(time.0 % self.length.0);
        (time.0 / self.length.0) as usize * self.notes.len()
            + self.notes.partition_point(|note| note.0 <= within)
    }

    /// Returns the time and the digit of the note that has `index` notes before it.
    pub fn note(&self, index: usize) -> (Ticks, usize) {
        let (time, digit) = self.notes[index % self.notes.len()];
        (time + Ticks((index / self.notes.len()) as i64 * self.length.0), digit)
    }

    pub fn length(&self) -> Ticks {
        self.length
    }
}

impl TryFrom<String> for CardRhythm {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bars = text.split_whitespace().count();
        if bars > MOST_BARS {
            return Err(format!("a rhythm has at most {MOST_BARS} bars"));
        }
        let mut notes = Vec::new();
        for (bar, word) in (0..).zip(text.split_whitespace()) {
            let steps = word.chars().count();
            if steps > MOST_STEPS || BAR.0 % steps as i64 != 0 {
                return Err(format!("the bar {} needs 1, 2, 3, 4, 6, 8, 12 or 16 steps", quoted(word)));
            }
            for (step, sign) in (0..).zip(word.chars()).filter(|&(_, sign)| sign != '.') {
                let digit = if sign == 'x' { Some(0) } else { sign.to_digit(10) };
                let digit =
                    digit.ok_or_else(|| format!("the bar {} may have only digits, x and .", quoted(word)))?;
                notes.push((Ticks(bar * BAR.0 + step * BAR.0 / steps as i64), digit as usize));
            }
        }
        if notes.is_empty() {
            return Err("a rhythm needs a note".to_owned());
        }
        Ok(Self { notes, length: Ticks(bars as i64 * BAR.0) })
    }
}
