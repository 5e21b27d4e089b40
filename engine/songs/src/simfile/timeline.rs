//! Walks through a simfile's events to find when each beat falls.

use std::collections::BTreeSet;

use super::events::{Events, ROWS_PER_BEAT, Row};
use crate::{Bpm, Pause, PauseKind, Seconds, Timing, limits};

/// StepMania takes any faster tempo for a warp.
const FASTEST_BPM: f64 = 9_999_999.0;

/// Where the walk has got to.
struct Cursor {
    row: Row,
    tempo: Bpm,
    warp_end: Row,
    /// The sum of everything so far, which negative tempos and stops wind back.
    sum: f64,
    /// The most that the sum has been. Audio cannot rewind, so beats are skipped until the sum is here again.
    now: f64,
    /// The first tempo at which any time passed.
    opening: Option<Bpm>,
}

impl Cursor {
    fn advance_to(&mut self, row: Row) {
        let rows = row - self.warp_end.clamp(self.row, row);
        self.row = row;
        if self.tempo.0 <= FASTEST_BPM
            && self.wait(rows as f64 / ROWS_PER_BEAT as f64 * self.tempo.period().0) > 0.0
        {
            self.opening.get_or_insert(self.tempo);
        }
    }

    /// Returns how much of the wait is heard.
    fn wait(&mut self, seconds: f64) -> f64 {
        self.sum += seconds;
        let heard = self.sum - self.now;
        // A shorter time is a rounding error, which would leave a skipped beat just before the next.
        if heard < 1e-9 {
            return 0.0;
        }
        self.now = self.sum;
        heard
    }

    fn pause(&mut self, kind: PauseKind, length: Option<&Seconds>) -> Option<Pause> {
        let start = Seconds(self.now);
        let heard = self.wait(length?.0);
        let beat = self.row as f64 / ROWS_PER_BEAT as f64;
        (heard > 0.0).then_some(Pause { kind, beat, start, length: Seconds(heard) })
    }
}

/// Returns the beats up to `last_row` or the end of the audio, whichever is later, and at most [`limits::BEATS`].
/// Returns `None` if no time passes in them.
pub fn timing(events: &Events, last_row: Row, audio_length: Option<Seconds>) -> Option<Timing> {
    let Events { start, tempos, stops, delays, warps, .. } = events;
    let event_rows: BTreeSet<Row> =
        tempos.keys().chain(stops.keys()).chain(delays.keys()).chain(warps.keys()).copied().collect();
    let (&last_change, &last_tempo) = tempos.last_key_value()?;
    let ends_in_a_warp = !(0.0..=FASTEST_BPM).contains(&last_tempo.0);

    let mut cursor =
        Cursor { row: 0, tempo: *tempos.get(&0)?, warp_end: 0, sum: start.0, now: start.0, opening: None };
    let mut beats = Vec::new();
    let mut pauses = Vec::new();
    let mut row = 0;
    while beats.len() < limits::BEATS && !(ends_in_a_warp && row > last_change) {
        // On one row the order is tempo, delay, the beat itself, stop, warp.
        cursor.advance_to(row);
        cursor.tempo = tempos.get(&row).copied().unwrap_or(cursor.tempo);
        pauses.extend(cursor.pause(PauseKind::Delay, delays.get(&row)));
        if row % ROWS_PER_BEAT == 0 {
            let past_notes = row >= last_row + ROWS_PER_BEAT && beats.first() < beats.last();
            if past_notes && audio_length.is_none_or(|length| cursor.now > length.0) {
                break;
            }
            beats.push(Seconds(cursor.now));
        }
        pauses.extend(cursor.pause(PauseKind::Stop, stops.get(&row)));
        cursor.warp_end = cursor.warp_end.max(warps.get(&row).copied().unwrap_or(0));

        let next_beat = (row / ROWS_PER_BEAT + 1) * ROWS_PER_BEAT;
        row = event_rows.range(row + 1..).next().map_or(next_beat, |&event| event.min(next_beat));
    }
    let bpm = cursor.opening.filter(|_| beats.first() < beats.last())?;
    pauses.retain(|pause| pause.beat < beats.len() as f64);
    Some(Timing { bpm, bar_lines: bar_lines(events, beats.len()), beats, pauses })
}

/// Each time signature starts a bar. A bar line between beats, as every other one in 7/8 is, is left out.
fn bar_lines(events: &Events, beats: usize) -> Vec<usize> {
    let starts_bar = |&beat: &usize| {
        let row = beat as Row * ROWS_PER_BEAT;
        let (since, length) = events.bars.range(0..=row).next_back().unwrap_or((&0, &(4 * ROWS_PER_BEAT)));
        (row - since) % length == 0
    };
    (0..beats).filter(starts_bar).collect()
}
