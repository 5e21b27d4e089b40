//! Sorts a simfile's tags into the song's and each chart's, and decides whose timing counts.

use super::events::{self, ROWS_PER_BEAT, Row};
use super::tags::{Tag, find};

/// The `.ssc` version from which a chart can have its own timing, and a warp gives its length and not its end.
const SPLIT_TIMING_VERSION: f64 = 0.7;

#[derive(Debug, Default)]
pub struct Sections<'a> {
    pub song: Vec<Tag<'a>>,
    /// Only an `.ssc` has any. Timing is taken from the first chart alone.
    first_chart: Vec<Tag<'a>>,
    notes: Vec<Tag<'a>>,
}

impl<'a> Sections<'a> {
    pub fn new(tags: Vec<Tag<'a>>) -> Self {
        let mut sections = Self::default();
        let mut charts = 0;
        let mut in_chart = false;
        for tag in tags {
            if tag.is("NOTEDATA") {
                charts += 1;
                in_chart = true;
            } else if tag.is("NOTES") || tag.is("NOTES2") {
                sections.notes.push(tag);
                in_chart = false;
            } else if !in_chart {
                sections.song.push(tag);
            } else if charts == 1 {
                sections.first_chart.push(tag);
            }
        }
        sections
    }

    pub fn predates_split_timing(&self) -> bool {
        let version = find(&self.song, "VERSION").and_then(|tag| events::number(&tag.value()));
        version.is_some_and(|version| version < SPLIT_TIMING_VERSION)
    }

    /// Returns the tags that time the first chart. One with its own tempos takes nothing but the offset from the song.
    pub fn timing(&self) -> Vec<Tag<'a>> {
        if self.predates_split_timing() {
            return self.song.clone();
        }
        let stands_alone = self.chart_has_tempos();
        let inherited = self.song.iter().filter(|tag| !stands_alone || tag.is("OFFSET"));
        inherited.chain(self.first_chart.iter().filter(|tag| is_filled(tag))).copied().collect()
    }

    fn chart_has_tempos(&self) -> bool {
        find(&self.first_chart, "BPMS").is_some_and(|tag| is_filled(&tag))
    }

    /// Returns the tag that names the first chart's audio.
    pub fn music(&self) -> Option<Tag<'a>> {
        find(&self.first_chart, "MUSIC").filter(is_filled).or_else(|| find(&self.song, "MUSIC"))
    }

    /// Returns the last note of any chart, or of the first if its beats are its own.
    pub fn last_note(&self) -> Option<(Row, Tag<'a>)> {
        let charts = if self.chart_has_tempos() { 1 } else { self.notes.len() };
        let ends = self.notes.iter().take(charts).filter_map(|&tag| {
            // An `.sm` has five fields before the notes, and a chart for two players has `&` between theirs.
            let value = tag.value();
            let notes = value.rsplit_once(':').map_or(&*value, |(_, notes)| notes);
            Some((notes.split('&').filter_map(last_row).max()?, tag))
        });
        ends.max_by_key(|&(row, _)| row)
    }
}

fn is_filled(tag: &Tag) -> bool {
    !tag.value().trim().is_empty()
}

/// Commas part the measures. Each is four beats, whatever the time signature, shared evenly among its lines.
fn last_row(notes: &str) -> Option<Row> {
    let last = notes.rfind(|c: char| c.is_ascii_alphanumeric() && c != '0')?;
    let measure = notes[..last].bytes().filter(|&byte| byte == b',').count() as Row;
    let start = notes[..last].rfind(',').map_or(0, |comma| comma + 1);
    let end = notes[last..].find(',').map_or(notes.len(), |comma| last + comma);
    let lines = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).count() as Row;
    let rows = 4 * ROWS_PER_BEAT;
    Some(measure * rows + (lines(&notes[start..=last]) - 1) * rows / lines(&notes[start..end]))
}
