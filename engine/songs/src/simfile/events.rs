//! Reads the tags that say how a simfile is timed.

use std::collections::BTreeMap;
use std::path::Path;

use super::tags::{Tag, find};
use crate::problem::quoted;
use crate::{Bpm, Problem, Seconds, limits};

/// A place in a chart. StepMania rounds every event to one, so `12.333` is a third of a beat exactly.
pub type Row = i64;
pub const ROWS_PER_BEAT: Row = 48;

/// Nothing slower is music, and with [`LONGEST_WAIT`] this keeps every sum finite.
const SLOWEST_BPM: f64 = 0.001;
const LONGEST_WAIT: f64 = 86_400.0;
const FURTHEST_BEAT: f64 = 1e9;

/// Everything that times a song. Of two events of one kind on one row, the later counts.
#[derive(Debug)]
pub struct Events {
    /// When beat 0 falls.
    pub start: Seconds,
    /// Has one on row 0 and none before. One that is negative runs time backwards.
    pub tempos: BTreeMap<Row, Bpm>,
    pub stops: BTreeMap<Row, Seconds>,
    pub delays: BTreeMap<Row, Seconds>,
    /// The row that each lands on.
    pub warps: BTreeMap<Row, Row>,
    /// The rows in a bar.
    pub bars: BTreeMap<Row, Row>,
}

impl Events {
    pub fn read(
        path: &Path,
        tags: &[Tag],
        warps_give_their_end: bool,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        let wait = |[seconds]: [f64; 1]| (seconds.abs() <= LONGEST_WAIT).then_some(Seconds(seconds));
        let stops = tags.iter().rfind(|tag| tag.is("STOPS") || tag.is("FREEZES")).copied();
        let mut early_stops = list(stops, "a stop, BEAT=SECONDS", wait)?;
        let stops = early_stops.split_off(&0);
        let mut delays = list(find(tags, "DELAYS"), "a delay, BEAT=SECONDS", wait)?;
        delays.retain(|&row, length| row >= 0 && length.0 > 0.0);

        let mut warps = list(find(tags, "WARPS"), "a warp, BEAT=BEATS", |[beats]| Some(to_row(beats)))?;
        for (&row, end) in &mut warps {
            *end += if warps_give_their_end && *end > row { 0 } else { row };
        }

        // Time signatures move no beat, so a bad one is only a warning.
        let bar = |[count, note]: [f64; 2]| {
            (count >= 1.0 && note >= 1.0).then(|| to_row(4.0 * count / note).max(1))
        };
        let bars = list(find(tags, "TIMESIGNATURES"), "a time signature, BEAT=COUNT=NOTE", bar);
        let bars = bars.unwrap_or_else(|problem| {
            warnings.push(Problem { cause: format!("{}; 4/4 is used", problem.cause), ..problem });
            BTreeMap::new()
        });

        // The offset is the song's time when the audio starts, hence its sign. A stop before beat 0 adds to the wait.
        let start = Seconds(early_stops.values().map(|stop| stop.0).sum::<f64>() - offset(tags)? + 0.0);
        Ok(Self { start, tempos: tempos(path, tags)?, stops, delays, warps, bars })
    }
}

fn offset(tags: &[Tag]) -> Result<f64, Problem> {
    let Some(tag) = find(tags, "OFFSET") else { return Ok(0.0) };
    match tag.value().trim() {
        "" => Ok(0.0),
        value => number(value).filter(|seconds| seconds.abs() <= LONGEST_WAIT).ok_or_else(|| {
            tag.problem(format_args!("{} is not an offset in seconds, such as -0.25", quoted(value)))
        }),
    }
}

fn tempos(path: &Path, tags: &[Tag]) -> Result<BTreeMap<Row, Bpm>, Problem> {
    let tag = find(tags, "BPMS").ok_or_else(|| Problem::new(path, "it has no #BPMS, so no tempo"))?;
    let mut early =
        list(Some(tag), "a tempo, BEAT=BPM", |[bpm]| (bpm.abs() >= SLOWEST_BPM).then_some(Bpm(bpm)))?;
    let mut tempos = early.split_off(&1);
    let opening = early.values().next_back().or(tempos.values().next());
    let opening = *opening.ok_or_else(|| tag.problem("#BPMS is empty, so there is no tempo"))?;
    tempos.insert(0, opening);
    Ok(tempos)
}

/// Reads `BEAT=A=B,BEAT=A=B`, with `N` numbers after each beat.
fn list<const N: usize, T>(
    tag: Option<Tag>,
    form: &str,
    read: impl Fn([f64; N]) -> Option<T>,
) -> Result<BTreeMap<Row, T>, Problem> {
    let mut events = BTreeMap::new();
    let Some(tag) = tag else { return Ok(events) };
    let value = tag.value();
    if value.split(',').filter(|entry| !entry.trim().is_empty()).nth(limits::TIMING_EVENTS).is_some() {
        return Err(tag
            .problem(format_args!("the list is over the limit of {} timing events", limits::TIMING_EVENTS)));
    }
    let mut next = 0;
    for entry in value.split(',') {
        let before = &value[..next + entry.len() - entry.trim_start().len()];
        next += entry.len() + 1;
        if entry.trim().is_empty() {
            continue;
        }
        let event = fields(entry).and_then(|(row, numbers)| Some((row, read(numbers)?)));
        let (row, event) = event
            .ok_or_else(|| tag.problem_after(before, format_args!("{} is not {form}", quoted(entry))))?;
        events.insert(row, event);
    }
    Ok(events)
}

fn fields<const N: usize>(entry: &str) -> Option<(Row, [f64; N])> {
    let mut fields = entry.split('=');
    let place = fields.next()?.trim();
    let beat = match place.strip_suffix(['r', 'R']) {
        Some(rows) => number(rows)? / ROWS_PER_BEAT as f64,
        None => number(place)?,
    };
    let numbers: Vec<f64> = fields.take(N + 1).map(number).collect::<Option<_>>()?;
    Some((to_row(beat), numbers.try_into().ok()?))
}

fn to_row(beat: f64) -> Row {
    (beat.clamp(-FURTHEST_BEAT, FURTHEST_BEAT) * ROWS_PER_BEAT as f64).round() as Row
}

pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads `SECONDS`, `MINUTES:SECONDS` or `HOURS:MINUTES:SECONDS`.
pub fn clock_time(text: &str) -> Option<Seconds> {
    let seconds = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + number(part)?))?;
    (seconds.abs() <= LONGEST_WAIT).then_some(Seconds(seconds))
}
