//! Sorts a StepMania file's tags into the song's and each chart's, and decides which of them time a chart.

use super::lists::number;
use super::tags::{Tag, find, value_of};

/// The `.ssc` version from which a chart can have its own timing, and a warp gives its length and not its end.
const SPLIT_TIMING_VERSION: f64 = 0.7;
const TIMING_TAGS: [&str; 8] =
    ["OFFSET", "BPMS", "STOPS", "FREEZES", "DELAYS", "WARPS", "FAKES", "TIMESIGNATURES"];

#[derive(Debug, Default)]
pub struct Sections<'a> {
    pub song: Vec<Tag<'a>>,
    pub charts: Vec<ChartSection<'a>>,
    pub predates_split_timing: bool,
}

#[derive(Debug, Default)]
pub struct ChartSection<'a> {
    /// Only an `.ssc` has any.
    pub tags: Vec<Tag<'a>>,
    /// A section that has none is no chart, but may still time the song.
    pub notes: Option<Tag<'a>>,
}

impl<'a> Sections<'a> {
    pub fn new(tags: Vec<Tag<'a>>) -> Self {
        let mut sections = Self::default();
        for tag in tags {
            let is_notes = tag.is("NOTES") || tag.is("NOTES2");
            // An `.ssc` chart may have an empty `#NOTES` before its real one.
            let is_open = |chart: &&mut ChartSection| {
                chart.notes.is_none_or(|notes| is_notes && !chart.tags.is_empty() && !notes.is_filled())
            };
            match sections.charts.last_mut().filter(is_open) {
                _ if tag.is("NOTEDATA") => sections.charts.push(ChartSection::default()),
                Some(open) if is_notes => open.notes = Some(tag),
                Some(open) => open.tags.push(tag),
                None if is_notes => sections.charts.push(ChartSection { tags: Vec::new(), notes: Some(tag) }),
                None => sections.song.push(tag),
            }
        }
        let version = number(&value_of(&sections.song, "VERSION"));
        sections.predates_split_timing = version.is_some_and(|version| version < SPLIT_TIMING_VERSION);
        sections
    }

    /// Returns the tags that time `chart`, or `None` if it has no timing of its own. One with its own tempos takes
    /// nothing but the offset from the song.
    pub fn own_timing(&self, chart: &ChartSection<'a>) -> Option<Vec<Tag<'a>>> {
        let is_timing = |tag: &&Tag| TIMING_TAGS.iter().any(|name| tag.is(name)) && tag.is_filled();
        let own: Vec<_> = chart.tags.iter().filter(is_timing).copied().collect();
        if own.is_empty() || self.predates_split_timing {
            return None;
        }
        let stands_alone = find(&own, "BPMS").is_some();
        Some(self.song.iter().filter(|tag| !stands_alone || tag.is("OFFSET")).copied().chain(own).collect())
    }
}
