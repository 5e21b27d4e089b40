//! Reads the tags that say how a simfile is timed.

use std::collections::BTreeMap;

use super::lists::{Form, list, single};
use super::tags::{Tag, find};
use crate::problem::Warnings;
use crate::{Bpm, Problem, Seconds};

/// A place in a chart. StepMania rounds every event to one, so `12.333` is a third of a beat exactly.
pub type Row = i64;
pub const ROWS_PER_BEAT: Row = 48;

/// Nothing slower is music, and with [`LONGEST_WAIT`] this keeps every sum finite.
pub const SLOWEST_BPM: f64 = 0.001;
pub const LONGEST_WAIT: f64 = 86_400.0;
const FURTHEST_BEAT: f64 = 1e9;

/// Everything that times a song. Of two events of one kind on one row, the later counts.
#[derive(Debug, Default)]
pub struct Events {
    /// When beat 0 falls.
    pub start: Seconds,
    /// One that is negative runs time backwards.
    pub tempos: BTreeMap<Row, Bpm>,
    pub stops: BTreeMap<Row, Seconds>,
    pub delays: BTreeMap<Row, Seconds>,
    /// The row that each lands on.
    pub warps: BTreeMap<Row, Row>,
    /// The rows in a bar.
    pub bars: BTreeMap<Row, Row>,
    /// The row at which each stretch of notes that are not judged ends.
    pub fakes: BTreeMap<Row, Row>,
    /// In an `.ssc`, the notes at a tempo too fast to take any time are still judged.
    pub judges_any_tempo: bool,
}

impl Events {
    pub fn read(tags: &[Tag], warps_give_their_end: bool, warnings: &mut Warnings) -> Result<Self, Problem> {
        let tempo = |[bpm]: [f64; 1]| (bpm.abs() >= SLOWEST_BPM).then_some(Bpm(bpm));
        let tempos = list(find(tags, "BPMS"), Form::in_beats("a tempo, BEAT=BPM"), warnings, tempo)?;

        let wait = |[seconds]: [f64; 1]| (seconds.abs() <= LONGEST_WAIT).then_some(Seconds(seconds));
        let stops = tags.iter().rfind(|tag| tag.is("STOPS") || tag.is("FREEZES")).copied();
        let stops = list(stops, Form::in_beats("a stop, BEAT=SECONDS"), warnings, wait)?;
        let mut delays = list(find(tags, "DELAYS"), Form::in_beats("a delay, BEAT=SECONDS"), warnings, wait)?;
        delays.retain(|&row, length| row >= 0 && length.0 > 0.0);

        let length = |[beats]: [f64; 1]| Some(to_row(beats));
        let mut warps = list(find(tags, "WARPS"), Form::in_beats("a warp, BEAT=BEATS"), warnings, length)?;
        for (&row, end) in &mut warps {
            *end += if warps_give_their_end && *end > row { 0 } else { row };
        }
        let mut fakes = list(find(tags, "FAKES"), Form::in_beats("a fake, BEAT=BEATS"), warnings, length)?;
        for (&row, end) in &mut fakes {
            *end += row;
        }

        let bar = |[count, note]: [f64; 2]| {
            (count >= 1.0 && note >= 1.0).then(|| to_row(4.0 * count / note).max(1))
        };
        let bars = list(
            find(tags, "TIMESIGNATURES"),
            Form::in_beats("a time signature, BEAT=COUNT=NOTE"),
            warnings,
            bar,
        )?;

        // The offset is the song's time when the audio starts, hence its sign.
        let offset = single(find(tags, "OFFSET"), "an offset in seconds, such as -0.25", warnings, |it| {
            it.abs() <= LONGEST_WAIT
        });
        Ok(Self {
            start: Seconds(0.0 - offset.unwrap_or(0.0)),
            tempos,
            stops,
            delays,
            warps,
            bars,
            fakes,
            judges_any_tempo: false,
        })
    }

    pub fn count(&self) -> usize {
        self.tempos.len()
            + self.stops.len()
            + self.delays.len()
            + self.warps.len()
            + self.bars.len()
            + self.fakes.len()
    }
}

pub fn to_row(beat: f64) -> Row {
    (beat.clamp(-FURTHEST_BEAT, FURTHEST_BEAT) * ROWS_PER_BEAT as f64).round() as Row
}

pub fn to_beat(row: Row) -> f64 {
    row as f64 / ROWS_PER_BEAT as f64
}
