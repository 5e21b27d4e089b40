//! Reads Dance With Intensity's `.dwi` files, as StepMania does.

use std::collections::BTreeMap;
use std::path::Path;

use super::events::{Events, LONGEST_WAIT, ROWS_PER_BEAT, Row, SLOWEST_BPM, to_beat};
use super::lists::{Form, clock_time, list, number, single};
use super::media::FileName;
use super::notes::Notes;
use super::stepmania::header;
use super::tags::{Source, Tag, find, value_of};
use super::timeline::{Timeline, no_time_passes};
use super::{Charts, Simfile, check_limit};
use crate::audio::Effort;
use crate::problem::{Warnings, quoted};
use crate::{Bpm, Chart, Name, NoteKind, Problem, Seconds, limits};

/// A pad's panels. A solo pad has them in this order, and the others lack the two corners.
const LEFT: usize = 0;
const UP_LEFT: usize = 1;
const DOWN: usize = 2;
const UP: usize = 3;
const UP_RIGHT: usize = 4;
const RIGHT: usize = 5;
const FOUR_PANELS: &[usize] = &[LEFT, DOWN, UP, RIGHT];
const SIX_PANELS: &[usize] = &[LEFT, UP_LEFT, DOWN, UP, UP_RIGHT, RIGHT];

/// Each tag that holds a chart, with its kind, its pads and the panels of each.
const MODES: [(&str, &str, usize, &[usize]); 4] = [
    ("SINGLE", "dance-single", 1, FOUR_PANELS),
    ("DOUBLE", "dance-double", 2, FOUR_PANELS),
    ("COUPLE", "dance-couple", 2, FOUR_PANELS),
    ("SOLO", "dance-solo", 1, SIX_PANELS),
];

pub(super) fn read(
    path: &Path,
    text: &str,
    effort: Effort,
    warnings: &mut Warnings,
) -> Result<Simfile, Problem> {
    let tags = Source { path, text }.tags()?;
    let mut timeline = timeline(path, &tags, warnings)?;
    let mut last_row = None;
    let mut charts = Charts::default();
    for tag in &tags {
        let Some(&(_, kind, pads, panels)) = MODES.iter().find(|mode| tag.is(mode.0)) else { continue };
        let value = tag.value();
        let fields: Vec<_> = value.split(':').take(2 + pads).collect();
        let [difficulty, meter, _, ..] = fields[..] else {
            warnings.add(|| tag.problem("this chart is not DIFFICULTY:METER:STEPS; it is left out"));
            continue;
        };
        let mut notes = Notes::default();
        for (pad, text) in fields[2..].iter().enumerate() {
            let steps = Steps::read(text);
            check_limit(path, steps.count, limits::NOTES, "notes")?;
            if let Some(wrong) = steps.wrong {
                warnings.add(|| {
                    tag.problem(format_args!(
                        "{} in this chart is not a step; it is a rest",
                        quoted(&wrong.to_string())
                    ))
                });
            }
            last_row =
                last_row.max(steps.panels.iter().filter_map(|rows| rows.keys().next_back().copied()).max());
            for (lane, &panel) in panels.iter().enumerate().filter(|_| effort == Effort::Exact) {
                add_lane(&mut notes, &steps.panels[panel], pad * panels.len() + lane, &timeline);
            }
        }
        if last_row.map(to_beat) > Some(limits::BEATS as f64 - 1.0) {
            return Err(tag.problem(format_args!("the chart is over the limit of {} beats", limits::BEATS)));
        }
        notes.warn(tag, warnings);
        charts.add(
            path,
            Chart::new(
                header(kind, "", difficulty, meter),
                pads * panels.len(),
                notes.list,
                timeline.map.clone(),
            ),
            None,
        )?;
    }
    timeline.last_beat = last_row.map_or(timeline.last_beat, to_beat);
    Ok(Simfile {
        title: Name::new(&value_of(&tags, "TITLE"), ""),
        subtitle: Name::default(),
        artist: Name::new(&value_of(&tags, "ARTIST"), ""),
        preview_start: time(&value_of(&tags, "SAMPLESTART")),
        // Some files give the length in whole seconds.
        preview_length: time(&value_of(&tags, "SAMPLELENGTH"))
            .map(|it| if it.0 < 1.0 { Seconds(it.0 * 1000.0) } else { it }),
        audio: FileName::of(find(&tags, "FILE")),
        banner: None,
        timeline,
        charts,
    })
}

/// Events are placed in quarters of a beat, and times are in milliseconds.
fn timeline(path: &Path, tags: &[Tag], warnings: &mut Warnings) -> Result<Timeline, Problem> {
    let form = |description| Form { description, places_per_beat: 4.0 };
    let is_tempo = |bpm: f64| bpm >= SLOWEST_BPM;
    let is_wait = |milliseconds: f64| milliseconds.abs() <= 1000.0 * LONGEST_WAIT;
    let changes = tags.iter().rfind(|tag| tag.is("CHANGEBPM") || tag.is("BPMCHANGE")).copied();
    let mut tempos =
        list(changes, form("a tempo, PLACE=BPM"), warnings, |[bpm]| is_tempo(bpm).then_some(Bpm(bpm)))?;
    let tag = find(tags, "BPM");
    if let Some(opening) = single(tag, "a tempo", warnings, is_tempo) {
        tempos.entry(0).or_insert(Bpm(opening));
    }
    if tempos.is_empty() {
        return Err(match tag {
            Some(tag) => tag.problem(format_args!("{} is not a tempo", quoted(&tag.value()))),
            None => Problem::new(path, "it has no #BPM, so no tempo"),
        });
    }
    let stop = |[length]: [f64; 1]| is_wait(length).then_some(Seconds(length / 1000.0));
    let stops = list(find(tags, "FREEZE"), form("a stop, PLACE=MILLISECONDS"), warnings, stop)?;
    let gap = single(find(tags, "GAP"), "a gap in milliseconds, such as 250", warnings, is_wait);
    let events = Events { start: Seconds(gap.unwrap_or(0.0) / 1000.0), tempos, stops, ..Events::default() };
    let line = tag.map(|tag| tag.line());
    Timeline::new(events, line).ok_or_else(|| no_time_passes(path, line))
}

/// A time with neither a point nor a colon is in milliseconds.
fn time(text: &str) -> Option<Seconds> {
    if text.contains(['.', ':']) { clock_time(text) } else { Some(Seconds(number(text)? / 1000.0)) }
}

/// A hold ends at the next step on its panel, which is then no step.
fn add_lane(notes: &mut Notes, rows: &BTreeMap<Row, NoteKind>, lane: usize, timeline: &Timeline) {
    let mut rows = rows.iter().map(|(&row, &kind)| (to_beat(row), kind));
    while let Some((beat, kind)) = rows.next() {
        if kind == NoteKind::Tap {
            notes.add(timeline, beat, lane, kind, None);
        } else if let Some((end, _)) = rows.next() {
            notes.add(timeline, beat, lane, kind, Some(end));
        } else {
            notes.unclosed.get_or_insert(beat);
        }
    }
}

/// What is written for one pad.
#[derive(Default)]
struct Steps {
    panels: [BTreeMap<Row, NoteKind>; 6],
    count: usize,
    /// The first character that means nothing.
    wrong: Option<char>,
}

impl Steps {
    /// A character is an eighth note, or a shorter one in brackets. `<28>` is a jump, and `8!8` starts a hold.
    fn read(text: &str) -> Self {
        const EIGHTH: Row = ROWS_PER_BEAT / 2;
        let mut steps = Self::default();
        let mut chars = text.chars().filter(|c| !c.is_whitespace());
        let mut row = 0;
        let mut length = EIGHTH;
        let mut in_jump = false;
        let mut last_step = 0;
        while let Some(character) = chars.next()
            && steps.count <= limits::NOTES
        {
            match character {
                '(' => length = ROWS_PER_BEAT / 4,
                '[' => length = ROWS_PER_BEAT / 6,
                '{' => length = ROWS_PER_BEAT / 16,
                '`' => length = 1,
                '<' if in_jump => {}
                // Old files use these brackets for 192nd notes, which have rests between them.
                '<' if chars.clone().find(|c| matches!(c, '0' | '<' | '>')) == Some('0') => length = 1,
                '<' => in_jump = true,
                '>' if in_jump => {
                    in_jump = false;
                    row += length;
                }
                ')' | ']' | '}' | '\'' | '>' => length = EIGHTH,
                '!' => steps.add(last_step, chars.next().unwrap_or('0'), NoteKind::Hold),
                _ => {
                    steps.add(row, character, NoteKind::Tap);
                    last_step = row;
                    row += if in_jump { 0 } else { length };
                }
            }
        }
        steps
    }

    /// The digits are laid out as on a numeric keypad.
    fn add(&mut self, row: Row, character: char, kind: NoteKind) {
        let panels: &[usize] = match character.to_ascii_uppercase() {
            '0' | '5' => &[],
            '1' => &[DOWN, LEFT],
            '2' => &[DOWN],
            '3' => &[DOWN, RIGHT],
            '4' => &[LEFT],
            '6' => &[RIGHT],
            '7' => &[UP, LEFT],
            '8' => &[UP],
            '9' => &[UP, RIGHT],
            'A' => &[UP, DOWN],
            'B' => &[LEFT, RIGHT],
            'C' => &[UP_LEFT],
            'D' => &[UP_RIGHT],
            'E' => &[LEFT, UP_LEFT],
            'F' => &[UP_LEFT, DOWN],
            'G' => &[UP_LEFT, UP],
            'H' => &[UP_LEFT, RIGHT],
            'I' => &[LEFT, UP_RIGHT],
            'J' => &[DOWN, UP_RIGHT],
            'K' => &[UP, UP_RIGHT],
            'L' => &[UP_RIGHT, RIGHT],
            'M' => &[UP_LEFT, UP_RIGHT],
            _ => {
                self.wrong.get_or_insert(character);
                &[]
            }
        };
        self.count += panels.len();
        for &panel in panels {
            self.panels[panel].insert(row, kind);
        }
    }
}
