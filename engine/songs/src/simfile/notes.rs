//! Reads the rows of notes in a StepMania chart.
//!
//! Commas part the measures. Each is four beats, whatever the time signature, shared evenly among its lines. A chart
//! for two players has `&` between theirs.

use super::tags::Tag;
use super::timeline::Timeline;
use crate::problem::Warnings;
use crate::{Note, NoteKind, limits};

/// What is written in one lane of one row.
#[derive(Clone, Copy)]
enum Cell {
    Empty,
    Note(NoteKind),
    /// The start of a hold that is drawn but not judged.
    FakeHead,
    Tail,
}

/// A chart's notes, before they are sorted.
#[derive(Default)]
pub struct Notes {
    pub list: Vec<Note>,
    /// The beat of the first hold that is never closed. As in StepMania, such a hold is left out.
    pub unclosed: Option<f64>,
}

impl Notes {
    /// Stops early once there are more than [`limits::NOTES`].
    pub fn read(text: &str, lanes: usize, timeline: &Timeline) -> Self {
        let mut notes = Self::default();
        for player in text.split('&') {
            // For each lane, where its hold started, and its kind unless it is fake.
            let mut heads: [Option<(f64, Option<NoteKind>)>; limits::LANES] = [None; _];
            for (beat, row) in rows(player) {
                for (lane, cell) in cells(row).take(lanes).enumerate() {
                    let interrupted = match cell {
                        Cell::Empty => continue,
                        Cell::FakeHead => heads[lane].replace((beat, None)),
                        Cell::Note(kind @ (NoteKind::Hold | NoteKind::Roll)) => {
                            heads[lane].replace((beat, Some(kind)))
                        }
                        Cell::Note(kind) => {
                            notes.add(timeline, beat, lane, kind, None);
                            heads[lane].take()
                        }
                        Cell::Tail => {
                            if let Some((start, Some(kind))) = heads[lane].take() {
                                notes.add(timeline, start, lane, kind, Some(beat));
                            }
                            None
                        }
                    };
                    notes.leave_out(interrupted);
                }
                if notes.list.len() > limits::NOTES {
                    return notes;
                }
            }
            for head in heads {
                notes.leave_out(head);
            }
        }
        notes
    }

    pub fn add(&mut self, timeline: &Timeline, beat: f64, lane: usize, kind: NoteKind, end: Option<f64>) {
        if timeline.counts(beat) {
            self.list.push(Note::on_beat(&timeline.map, beat, lane, kind, end));
        }
    }

    /// Warns of any mistake, at the chart's `tag`.
    pub fn warn(&self, tag: &Tag, warnings: &mut Warnings) {
        if let Some(beat) = self.unclosed {
            warnings.add(|| {
                tag.problem(format_args!(
                    "the hold on beat {beat:.2} of this chart never ends; it is left out"
                ))
            });
        }
    }

    fn leave_out(&mut self, head: Option<(f64, Option<NoteKind>)>) {
        if let Some((beat, Some(_))) = head {
            self.unclosed.get_or_insert(beat);
        }
    }
}

/// Returns how many lanes a chart has: by its `kind`, or for a rare one by its first row.
pub fn lanes(kind: &str, text: &str) -> usize {
    match kind {
        "dance-single" => 4,
        "pump-single" => 5,
        "dance-solo" | "pump-halfdouble" => 6,
        "dance-double" | "dance-couple" | "dance-routine" => 8,
        "pump-double" | "pump-couple" | "pump-routine" => 10,
        _ => rows(text).next().map_or(4, |(_, row)| cells(row).take(limits::LANES).count()),
    }
}

/// Returns the beat of the last note, without reading the others.
pub fn last_beat(text: &str) -> Option<f64> {
    let of_player = |text: &str| {
        let last = text.rfind(|c: char| c.is_ascii_alphanumeric() && c != '0')?;
        let measure = text[..last].bytes().filter(|&byte| byte == b',').count();
        let start = text[..last].rfind(',').map_or(0, |comma| comma + 1);
        let end = text[last..].find(',').map_or(text.len(), |comma| last + comma);
        Some(beat_of(measure, lines(&text[start..=last]).count() - 1, lines(&text[start..end]).count()))
    };
    text.split('&').filter_map(of_player).reduce(f64::max)
}

fn rows(text: &str) -> impl Iterator<Item = (f64, &str)> {
    text.split(',').enumerate().flat_map(|(measure, text)| {
        let count = lines(text).count();
        lines(text).enumerate().map(move |(line, row)| (beat_of(measure, line, count), row))
    })
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// It divides only once, so that a note and an event on the same row have exactly the same beat.
fn beat_of(measure: usize, line: usize, lines: usize) -> f64 {
    4.0 * (measure as f64 * lines as f64 + line as f64) / lines as f64
}

/// A cell is one character, or StepF2's `{TYPE|LOOK|IS_FAKE|0}`. A `[SOUND]` or an `{ATTACK}` may follow it.
fn cells(mut row: &str) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        loop {
            let mut chars = row.chars();
            let first = chars.next()?;
            row = chars.as_str();
            let close = match first {
                '[' => ']',
                '{' => '}',
                _ => return Some(cell(first)),
            };
            let (inside, rest) = row.split_once(close).unwrap_or((row, ""));
            row = rest;
            if first == '{' && inside.contains('|') {
                let is_fake = inside.split('|').nth(2) == Some("1");
                return Some(match cell(inside.chars().next()?) {
                    Cell::Note(NoteKind::Hold | NoteKind::Roll) if is_fake => Cell::FakeHead,
                    Cell::Note(_) if is_fake => Cell::Empty,
                    cell => cell,
                });
            }
        }
    })
}

/// The letters from X are StepF2's, one for each player.
fn cell(character: char) -> Cell {
    match character {
        '1' | 'X'..='Z' => Cell::Note(NoteKind::Tap),
        '2' | 'x'..='z' => Cell::Note(NoteKind::Hold),
        '4' => Cell::Note(NoteKind::Roll),
        'M' => Cell::Note(NoteKind::Mine),
        '3' => Cell::Tail,
        _ => Cell::Empty,
    }
}
