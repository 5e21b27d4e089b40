//! Reads the score format. Whatever gets through is safe to perform.

mod definitions;
mod instruments;
mod line;
mod sections;
mod settings;
mod steps;
#[cfg(test)]
mod tests;

use definitions::Definitions;
use line::{Block, Line};
use settings::Settings;
use steps::Pattern;

use super::chord::{Chord, Degree};
use super::instrument::{self, Instrument, Room};
use super::note::{Note, Tone};
use super::pitch::Pitch;
use super::score::Passage;
use super::{Beat, Score, ScoreError, Seconds, Tempo};

const MAX_BYTES: usize = 1 << 20;
const MAX_BARS: u32 = 4096;
const MAX_NOTES: usize = 100_000;

type Result<T> = std::result::Result<T, ScoreError>;

/// Reads a whole score.
pub fn score(text: &str) -> Result<Score> {
    if text.len() > MAX_BYTES {
        return Err(ScoreError::new(1, "a score can be 1 MiB at most"));
    }
    let mut blocks = line::blocks(text);
    let last_line = text.lines().count().max(1);
    let mut header = |keyword: &str, example: &str| {
        let missing = |line| ScoreError::new(line, format!("expected `{keyword} {example}`"));
        let line = blocks.next().ok_or_else(|| missing(last_line))?.alone()?;
        match line.rest[..] {
            [value] if line.keyword == keyword => Ok((line, value)),
            _ => Err(missing(line.number)),
        }
    };

    let (line, format) = header("format", "1")?;
    if format != "1" {
        return Err(line.error(format!("this is format {format}; only 1 can be read")));
    }
    let (line, bpm) = header("tempo", "120")?;
    let tempo = Tempo::from_bpm(line.number_in("tempo", bpm, Tempo::BPM_RANGE)?)
        .ok_or_else(|| line.error("the tempo is out of range"))?;
    let (line, beats) = header("beats-per-bar", "4")?;
    let mut draft = Draft::new(line.number_in("beats-per-bar", beats, 1..=16)?);

    for block in blocks {
        draft.read(block)?;
    }
    if draft.piece.chords.is_empty() {
        return Err(ScoreError::new(last_line, "the score has no `play` line"));
    }
    let (names, instruments): (Vec<_>, Vec<_>) = draft.instruments.into_named().unzip();
    Ok(Score {
        recording: None,
        sounds: [].into(),
        tempo,
        beats_per_bar: draft.beats_per_bar,
        room: draft.room,
        muted: vec![false; names.len()].into(),
        names: names.into(),
        instruments: instruments.into(),
        piece: draft.piece.into(),
        effects: draft.effects.into_named().collect(),
    })
}

/// Everything read so far.
struct Draft {
    beats_per_bar: u32,
    room: Room,
    instruments: Definitions<Instrument>,
    patterns: Definitions<Pattern>,
    sections: Definitions<Passage>,
    effects: Definitions<Vec<Note>>,
    piece: Passage,
    /// Notes held by sections, patterns and effects, since repeats let a short text ask for many.
    notes_defined: usize,
}

impl Draft {
    fn new(beats_per_bar: u32) -> Self {
        Self {
            beats_per_bar,
            room: Room::default(),
            instruments: Definitions::new("instrument"),
            patterns: Definitions::new("pattern"),
            sections: Definitions::new("section"),
            effects: Definitions::new("effect"),
            piece: Passage::default(),
            notes_defined: 0,
        }
    }

    fn read(&mut self, block: Block) -> Result<()> {
        let head = &block.head;
        match head.keyword {
            "room" => self.room = instruments::room(&block.alone()?)?,
            "play" => self.play(&block.alone()?)?,
            "instrument" => {
                let instrument = instruments::instrument(&block)?;
                self.instruments.define(head, instrument)?;
            }
            "pattern" => {
                let pattern = steps::pattern(&block, self.beats_per_bar)?;
                self.count_notes(head, &pattern.notes)?;
                self.patterns.define(head, pattern)?;
            }
            "section" => {
                let section = sections::section(&block, self)?;
                self.count_notes(head, &section.notes)?;
                self.sections.define(head, section)?;
            }
            "effect" => {
                let phrase = steps::effect(&block, &self.instruments)?;
                self.count_notes(head, &phrase)?;
                self.effects.define(head, phrase)?;
            }
            _ => {
                return Err(head.unexpected("room, instrument, pattern, section, play or effect"));
            }
        }
        Ok(())
    }

    fn play(&mut self, line: &Line) -> Result<()> {
        if line.rest.is_empty() {
            return Err(line.error("`play` needs the names of sections"));
        }
        for name in &line.rest {
            self.piece.append(self.sections.get(line, name)?);
            check_note_count(line, self.piece.notes.len())?;
            self.check_length(line, self.piece.length)?;
        }
        Ok(())
    }

    fn count_notes(&mut self, line: &Line, notes: &[Note]) -> Result<()> {
        self.notes_defined += notes.len();
        check_note_count(line, self.notes_defined)
    }

    fn check_length(&self, line: &Line, length: Beat) -> Result<()> {
        if length.0 > f64::from(MAX_BARS * self.beats_per_bar) {
            return Err(line.error(format!("a score can have {MAX_BARS} bars at most")));
        }
        Ok(())
    }
}

fn check_note_count(line: &Line, count: usize) -> Result<()> {
    if count > MAX_NOTES {
        return Err(line.error(format!("a score can have {MAX_NOTES} notes at most")));
    }
    Ok(())
}

fn sort_by_time(notes: &mut [Note]) {
    notes.sort_by(|a, b| a.start.0.total_cmp(&b.start.0));
}
