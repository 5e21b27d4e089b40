//! Walks through a simfile's events to find when each beat falls.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::events::{Events, ROWS_PER_BEAT, Row, to_beat, to_row};
use crate::tempo_map::Segment;
use crate::{Problem, Seconds, TempoMap, Timing, limits};

/// StepMania takes any faster tempo for a warp.
const FASTEST_BPM: f64 = 9_999_999.0;
/// A shorter time is a rounding error, which would leave a skipped beat just before the next.
const INSTANT: f64 = 1e-9;

/// The timing of a song or of some of its charts.
#[derive(Debug, Clone)]
pub struct Timeline {
    pub map: TempoMap,
    /// The rows in a bar, from each time signature on.
    pub bars: Arc<BTreeMap<Row, Row>>,
    /// The row at which each stretch of fakes ends.
    pub fakes: Arc<BTreeMap<Row, Row>>,
    /// The beat of the last note, or where there is none, of the last change of tempo.
    pub last_beat: f64,
    /// The line that has its tempos.
    pub line: Option<usize>,
}

/// The time, as the walk has it.
struct Clock {
    /// The sum of everything so far, which negative tempos and stops wind back.
    sum: f64,
    /// The most that the sum has been. Audio cannot rewind, so beats are skipped until the sum is here again.
    now: f64,
}

impl Clock {
    /// Returns the time after the wait.
    fn wait(&mut self, seconds: f64) -> f64 {
        self.sum += seconds;
        if self.sum - self.now >= INSTANT {
            self.now = self.sum;
        }
        self.now
    }
}

impl Timeline {
    /// Returns `None` if there is no tempo at which any time passes.
    pub fn new(events: Events, line: Option<usize>) -> Option<Self> {
        let map = tempo_map(&events)?;
        let changes = events.tempos.keys().map(|&row| to_beat(row));
        let last_beat = changes.filter(|&beat| beat < limits::BEATS as f64 - 1.0).fold(0.0, f64::max);
        Some(Self { map, bars: events.bars.into(), fakes: events.fakes.into(), last_beat, line })
    }

    /// Returns whether a note on `beat` is judged.
    pub fn counts(&self, beat: f64) -> bool {
        let fake = self.fakes.range(..=to_row(beat)).next_back();
        !self.map.skips(beat) && fake.is_none_or(|(_, &end)| to_row(beat) >= end)
    }

    /// Returns the beats up to the last note or the end of the audio, whichever is later, and at most
    /// [`limits::BEATS`]. Returns `None` if no time passes in them.
    pub fn timing(&self, audio_length: Option<Seconds>) -> Option<Timing> {
        let end = self.map.last_beat().unwrap_or(f64::MAX);
        let mut beats = Vec::new();
        for beat in (0..limits::BEATS).map(|beat| beat as f64).take_while(|&beat| beat <= end) {
            let time = self.map.time_at(beat);
            let past_notes = beat >= self.last_beat + 1.0 && beats.first() < beats.last();
            if past_notes && audio_length.is_none_or(|length| time > length) {
                break;
            }
            beats.push(time);
        }
        let pauses = self.map.pauses().take_while(|pause| pause.beat < beats.len() as f64).collect();
        let bar_lines = (0..beats.len()).filter(|&beat| self.starts_bar(beat)).collect();
        (beats.first() < beats.last()).then_some(Timing {
            bpm: self.map.opening_bpm(),
            beats,
            bar_lines,
            pauses,
        })
    }

    /// Each time signature starts a bar. A bar line between beats, as every other one in 7/8 is, is left out.
    fn starts_bar(&self, beat: usize) -> bool {
        let row = beat as Row * ROWS_PER_BEAT;
        let (since, length) = self.bars.range(0..=row).next_back().unwrap_or((&0, &(4 * ROWS_PER_BEAT)));
        (row - since) % length == 0
    }
}

pub fn no_time_passes(path: &Path, line: Option<usize>) -> Problem {
    Problem { line, ..Problem::new(path, "its warps or negative tempos skip the whole song") }
}

fn tempo_map(events: &Events) -> Option<TempoMap> {
    let Events { start, tempos, stops, delays, warps, .. } = events;
    let rows =
        tempos.keys().chain(stops.keys()).chain(delays.keys()).chain(warps.keys()).chain(warps.values());
    let rows: BTreeSet<Row> = rows.copied().filter(|&row| row > 0).chain([0]).collect();
    let mut tempo = *tempos.range(..=0).next_back().or(tempos.first_key_value())?.1;
    // A stop before beat 0 adds to the wait.
    let start = start.0 + stops.range(..0).map(|(_, stop)| stop.0).sum::<f64>();
    let mut clock = Clock { sum: start, now: start };
    let mut warp_end = 0;
    let mut opening = None;
    let mut segments = Vec::new();
    for &row in &rows {
        // On one row the order is tempo, delay, the beat itself, stop, warp.
        tempo = tempos.get(&row).copied().unwrap_or(tempo);
        let reached = clock.now;
        let falls = clock.wait(delays.get(&row).map_or(0.0, |delay| delay.0));
        let left = clock.wait(stops.get(&row).map_or(0.0, |stop| stop.0));
        warp_end = warp_end.max(warps.get(&row).copied().unwrap_or(0));
        let period = if row < warp_end || tempo.0 > FASTEST_BPM { 0.0 } else { tempo.period().0 };

        let beat = to_beat(row);
        let next = rows.range(row + 1..).next().map(|&next| to_beat(next));
        let is_rushed = events.judges_any_tempo && tempo.0 > FASTEST_BPM && row >= warp_end;
        let mut segment = Segment { beat, reached, falls, left, period: 0.0, is_warp: !is_rushed };
        let resumes = (period > 0.0).then(|| snapped(beat + (clock.now - clock.sum).max(0.0) / period));
        if let Some(resumes) = resumes.filter(|&resumes| next.is_none_or(|next| resumes < next)) {
            if resumes > beat {
                segments.push(segment);
                segment = Segment::without_waits(resumes, left, 0.0);
            }
            segment.period = period;
            segment.is_warp = false;
            opening.get_or_insert(tempo);
        }
        segments.push(segment);
        clock.wait(next.map_or(0.0, |next| (next - beat) * period));
    }
    Some(TempoMap::new(segments, opening?))
}

/// Returns the beat of the nearest row, if `beat` misses it only by a rounding error.
fn snapped(beat: f64) -> f64 {
    let nearest = to_beat(to_row(beat));
    if (nearest - beat).abs() < 1e-6 { nearest } else { beat }
}
