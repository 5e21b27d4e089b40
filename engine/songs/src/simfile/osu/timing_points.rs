//! Counts beats through osu!'s timing points. Each point starts a beat and a bar, wherever the last beat had got to.

use std::collections::BTreeMap;

use crate::simfile::events::{ROWS_PER_BEAT, Row, to_row};
use crate::simfile::timeline::Timeline;
use crate::tempo_map::Segment;
use crate::{Bpm, Seconds, TempoMap};

/// A point this soon after a beat moves that beat, rather than adding one.
const SHORTEST_BEAT: Seconds = Seconds(0.03);

pub struct TimingPoint {
    pub at: Seconds,
    pub period: Seconds,
    pub beats_per_bar: u16,
}

/// The first point is beat 0. Returns `None` if there is none.
pub fn timeline(mut points: Vec<TimingPoint>) -> Option<Timeline> {
    points.sort_by(|a, b| a.at.0.total_cmp(&b.at.0));
    points.reverse();
    // Of points that are all but together, the last counts.
    points.dedup_by(|earlier, later| later.at.0 - earlier.at.0 <= SHORTEST_BEAT.0);
    points.reverse();
    let opening = Bpm::from_period(points.first()?.period);
    let mut segments = Vec::new();
    let mut bars = BTreeMap::new();

    let mut beat = 0.0;
    for (index, point) in points.iter().enumerate() {
        let period = point.period.0;

        bars.insert(to_row(beat), Row::from(point.beats_per_bar) * ROWS_PER_BEAT);
        segments.push(Segment::without_waits(beat, point.at.0, period));
        let Some(next) = points.get(index + 1) else { break };
        let length = next.at.0 - point.at.0;

        // The last beat before the next point is as long as it has room to be.
        let whole = ((length - SHORTEST_BEAT.0) / period).floor();
        if whole == 0.0 {
            segments.pop();
        }
        segments.push(Segment::without_waits(
            beat + whole,
            point.at.0 + whole * period,
            length - whole * period,
        ));
        beat += whole + 1.0;
    }

    let last_beat = segments.last()?.beat;
    Some(Timeline {
        map: TempoMap::new(segments, opening),
        bars: bars.into(),
        fakes: BTreeMap::new().into(),
        last_beat,
        line: None,
    })
}
