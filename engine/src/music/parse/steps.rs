//! Reads rows of steps, in `pattern` and `effect` blocks.

use std::iter;

use super::{
    Beat, Block, Definitions, Degree, Instrument, Line, Note, Pitch, Result, Tone, check_note_count,
    sort_by_time,
};

/// The marks that can end a step, with their velocities. The longer of two alike comes first.
const VELOCITIES: [(&str, f32); 3] = [("!", 1.0), ("??", 0.28), ("?", 0.5)];
const PLAIN_VELOCITY: f32 = 0.75;

/// The time from one stroke of a tremolo to the next.
const TREMOLO_STROKE: Beat = Beat(1.0 / 6.0);
/// How hard a tremolo's down and up strokes are, next to its first.
const TREMOLO_WEIGHTS: [f32; 2] = [0.75, 0.6];

/// Whole bars of notes, for any instrument.
pub struct Pattern {
    pub length: Beat,
    pub notes: Vec<Note>,
}

/// Reads a `pattern` block.
pub fn pattern(block: &Block, beats_per_bar: u32) -> Result<Pattern> {
    let timing = StepTiming::read(&block.head)?;
    let per_bar = (timing.steps_per_beat * beats_per_bar) as usize;
    let mut steps = Vec::new();
    for line in &block.body {
        let words: Vec<_> = iter::once(&line.keyword).chain(&line.rest).collect();
        for bar in words.split(|word| **word == "|") {
            if bar.len() != per_bar {
                let found = bar.len();
                return Err(line.error(format!("a bar needs {per_bar} steps, not {found}")));
            }
            steps.extend(bar.iter().map(|word| (line, **word)));
        }
    }
    if steps.is_empty() {
        return Err(block.head.error("a pattern needs at least one bar"));
    }
    let mut notes = Vec::new();
    timing.write_row(&steps, 0, &mut notes)?;
    let length = timing.span(steps.len());
    Ok(Pattern { length, notes })
}

/// Reads an `effect` block, whose lines sound together.
pub fn effect(block: &Block, instruments: &Definitions<Instrument>) -> Result<Vec<Note>> {
    let timing = StepTiming::read(&block.head)?;
    let mut notes = Vec::new();
    for line in &block.body {
        let steps: Vec<_> = line.rest.iter().map(|word| (line, *word)).collect();
        timing.write_row(&steps, instruments.index(line, line.keyword)?, &mut notes)?;
    }
    if notes.is_empty() {
        return Err(block.head.error("an effect needs at least one note"));
    }
    sort_by_time(&mut notes);
    Ok(notes)
}

/// How steps become time.
struct StepTiming {
    steps_per_beat: u32,
    /// The delay from each note of a stack to the next.
    strum: Beat,
}

impl StepTiming {
    fn read(head: &Line) -> Result<Self> {
        let mut settings = head.settings_after_name()?;
        let timing = Self {
            steps_per_beat: settings.number("steps", 1..=16, 2)?,
            strum: Beat(settings.number("strum", 0.0..=0.25, 0.0)?),
        };
        settings.finish()?;
        Ok(timing)
    }

    fn span(&self, steps: usize) -> Beat {
        Beat(steps as f64 / f64::from(self.steps_per_beat))
    }

    /// Adds the notes of a row of steps, each of which comes with its line.
    fn write_row(&self, row: &[(&Line, &str)], instrument: usize, notes: &mut Vec<Note>) -> Result<()> {
        let mut position = 0;
        for held in row.chunk_by(|_, (_, next)| *next == "-") {
            let (line, word) = held[0];
            let start = self.span(position);
            let length = self.span(held.len());
            position += held.len();
            if word == "." {
                continue;
            }
            let (stack, velocity, tremolo) = split_marks(word);
            for (string, name) in stack.split('+').enumerate() {
                let (tone, octaves_up) =
                    tone(name).ok_or_else(|| line.error(format!("`{word}` is not a note")))?;
                // A strum spreads the notes over their own length at most, never past the row.
                let lag = (self.strum.0 * string as f64).min(length.0 / 2.0);
                let note = Note {
                    start: Beat(start.0 + lag),
                    length: Beat(length.0 - lag),
                    tone,
                    octaves_up,
                    velocity,
                    instrument,
                };
                if tremolo {
                    notes.extend(strokes(note));
                } else {
                    notes.push(note);
                }
                check_note_count(line, notes.len())?;
            }
        }
        Ok(())
    }
}

/// Takes a step's marks off its end, as a velocity and whether it is a tremolo.
fn split_marks(word: &str) -> (&str, f32, bool) {
    let (word, tremolo) = word.strip_suffix('~').map_or((word, false), |it| (it, true));
    let marked = |&(mark, velocity)| Some((word.strip_suffix(mark)?, velocity));
    let (stack, velocity) = VELOCITIES.iter().find_map(marked).unwrap_or((word, PLAIN_VELOCITY));
    (stack, velocity, tremolo)
}

/// Reads a tone, and the number of octaves that its marks raise it.
fn tone(word: &str) -> Option<(Tone, i32)> {
    let name = word.trim_end_matches(['\'', ',']);
    let octaves_up = match &word[name.len()..] {
        ",," => -2,
        "," => -1,
        "" => 0,
        "'" => 1,
        "''" => 2,
        _ => return None,
    };
    let tone = match name {
        "x" => Tone::Own,
        "1" => Tone::Degree(Degree::Root),
        "3" => Tone::Degree(Degree::Third),
        "5" => Tone::Degree(Degree::Fifth),
        "7" => Tone::Degree(Degree::Seventh),
        _ => Tone::Named(Pitch::parse(name)?),
    };
    Some((tone, octaves_up))
}

/// Breaks a held note into quick strokes, which is how a plucked string sustains.
fn strokes(note: Note) -> impl Iterator<Item = Note> {
    let count = (note.length.0 / TREMOLO_STROKE.0).round().max(1.0) as usize;
    let length = Beat(note.length.0 / count as f64);
    (0..count).map(move |stroke| {
        let weight = if stroke == 0 { 1.0 } else { TREMOLO_WEIGHTS[stroke % 2] };
        let velocity = note.velocity * weight;
        Note { length, velocity, ..note }.delayed(Beat(stroke as f64 * length.0))
    })
}
