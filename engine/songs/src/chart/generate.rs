//! Makes charts for music that has none. The [`rhythm`](super::rhythm) says when to step, and the
//! [`feet`](super::feet) say where.

use super::rhythm::{Slot, Slots};
use super::{Chart, ChartHeader, Difficulty, Note, NoteKind, feet::Feet};
use crate::{Seconds, TempoMap, Timing};

/// The start of a sound.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Onset {
    /// When it starts.
    pub at: Seconds,
    /// How much it stands out, above 0 and on any scale.
    pub strength: f64,
    /// How long it sounds. A long one can become a hold.
    pub length: Seconds,
}

impl Onset {
    /// Returns the onset that has these fields.
    #[must_use]
    pub fn new(at: Seconds, strength: f64, length: Seconds) -> Self {
        Self { at, strength, length }
    }
}

/// What one difficulty asks of a dancer.
pub struct Level {
    difficulty: Difficulty,
    /// The most parts that a beat is cut into.
    pub finest_division: usize,
    /// The least time from one step to the next.
    pub shortest_gap: Seconds,
    /// The most steps a second, over a phrase of usual loudness.
    pub steps_per_second: f64,
    /// The most that it takes of a phrase's onsets, so that the levels differ in sparse music too.
    pub share: f64,
    /// The least time between two jumps, and from a jump to any other step.
    jump_interval: Seconds,
    jump_room: Seconds,
}

const LEVELS: [Level; 4] = [
    Level {
        difficulty: Difficulty::Beginner,
        finest_division: 1,
        shortest_gap: Seconds(0.6),
        steps_per_second: 0.7,
        share: 0.35,
        jump_interval: Seconds(f64::INFINITY),
        jump_room: Seconds(f64::INFINITY),
    },
    Level {
        difficulty: Difficulty::Easy,
        finest_division: 1,
        shortest_gap: Seconds(0.32),
        steps_per_second: 1.5,
        share: 0.6,
        jump_interval: Seconds(14.0),
        jump_room: Seconds(0.6),
    },
    Level {
        difficulty: Difficulty::Medium,
        finest_division: 3,
        shortest_gap: Seconds(0.17),
        steps_per_second: 2.6,
        share: 0.8,
        jump_interval: Seconds(7.0),
        jump_room: Seconds(0.33),
    },
    Level {
        difficulty: Difficulty::Hard,
        finest_division: 4,
        shortest_gap: Seconds(0.105),
        steps_per_second: 4.0,
        share: 1.0,
        jump_interval: Seconds(3.5),
        jump_room: Seconds(0.2),
    },
];

/// A hold lasts this long at least, and its foot is free for this long before the next step.
const SHORTEST_HOLD: Seconds = Seconds(0.4);
const HOLD_RELEASE: Seconds = Seconds(0.15);
const LONGEST_HOLD_BEATS: f64 = 8.0;

impl Chart {
    /// Returns four `dance-single` charts, from Beginner to Hard. The same music always gives the same charts.
    ///
    /// Each step is on an onset, moved to the nearest quarter or third of a beat; an onset that is near neither gets
    /// none. Each chart has the steps of the one before at the same times. The feet take turns and never cross.
    /// The onsets may be in any order, and several may be at one time.
    ///
    /// ```
    /// use hecatia_songs::{Bpm, Chart, Onset, Seconds, Timing};
    ///
    /// let timing = Timing::steady(Bpm(120.0), Seconds(0.0), 32, 4).unwrap();
    /// let drums: Vec<_> = timing.beats.iter().map(|&at| Onset::new(at, 1.0, Seconds(0.1))).collect();
    /// let charts = Chart::generate(&timing, &drums);
    /// assert!(charts[0].notes.len() < charts[3].notes.len());
    /// ```
    #[must_use]
    pub fn generate(timing: &Timing, onsets: &[Onset]) -> Vec<Self> {
        let map = TempoMap::through(timing);
        let mut slots = Slots::new(timing, &map, onsets);
        let mut charts: Vec<Self> = Vec::new();
        for level in &LEVELS {
            let notes = notes(&slots.add_steps(level), level, &map);
            let header = ChartHeader {
                kind: ChartHeader::SINGLE.to_owned(),
                difficulty: level.difficulty,
                meter: 1,
                name: String::new(),
            };
            let mut chart = Self::new(header, 4, notes, map.clone());
            let least = charts
                .last()
                .map_or(1, |easier| easier.header.meter + u32::from(chart.notes.len() > easier.notes.len()));
            chart.header.meter = chart.estimated_meter().max(least);
            charts.push(chart);
        }
        charts
    }
}

fn notes(steps: &[Slot], level: &Level, map: &TempoMap) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut feet = Feet::new(level.difficulty as u64);
    let mut last_jump = steps.first().map_or(0.0, |first| first.at.0);
    for (index, step) in steps.iter().enumerate() {
        let since = index.checked_sub(1).map_or(f64::MAX, |before| step.at.0 - steps[before].at.0);
        let next = steps.get(index + 1).map_or(f64::MAX, |next| next.at.0);
        let has_room = since.min(next - step.at.0) >= level.jump_room.0;
        if step.is_accent && has_room && step.at.0 - last_jump >= level.jump_interval.0 {
            last_jump = step.at.0;
            notes.extend(feet.jump().map(|lane| Note::on_beat(map, step.beat, lane, NoteKind::Tap, None)));
            continue;
        }
        let end = hold_end(step, Seconds(next), map);
        let kind = if end.is_some() { NoteKind::Hold } else { NoteKind::Tap };
        notes.push(Note::on_beat(map, step.beat, feet.step(Seconds(since)), kind, end));
    }
    notes
}

/// Returns the beat to hold a step to, if its sound lasts a beat or more and there is room before the `next`.
fn hold_end(step: &Slot, next: Seconds, map: &TempoMap) -> Option<f64> {
    // A note is played a little shorter than it is written.
    let heard = map.beat_at(Seconds(step.at.0 + step.length.0)) + 0.2;
    let free = map.beat_at(Seconds(next.0 - HOLD_RELEASE.0));
    let end = (2.0 * heard.min(free).min(step.beat + LONGEST_HOLD_BEATS)).floor() / 2.0;
    (end - step.beat >= 1.0 && map.time_at(end).0 - step.at.0 >= SHORTEST_HOLD.0).then_some(end)
}
