//! Reads StepMania's `.sm` and `.ssc` files.

use std::path::Path;

use super::events::Events;
use super::lists::{clock_time, number};
use super::media::FileName;
use super::notes::{self, Notes};
use super::sections::{ChartSection, Sections};
use super::tags::{Source, Tag, find, value_of};
use super::timeline::{Timeline, no_time_passes};
use super::{Charts, Simfile, check_limit, song_timing};
use crate::audio::Effort;
use crate::details::one_line;
use crate::folder::Kind;
use crate::problem::{Warnings, quoted};
use crate::{Chart, ChartHeader, Difficulty, Name, Problem, limits};

/// A chart whose notes have not been read.
pub struct WrittenChart<'a> {
    pub section: &'a ChartSection<'a>,
    header: ChartHeader,
    rows: String,
    last_beat: Option<f64>,
    pub own_timeline: Option<Timeline>,
}

pub(super) fn read(
    path: &Path,
    text: &str,
    effort: Effort,
    warnings: &mut Warnings,
) -> Result<Simfile, Problem> {
    let sections = Sections::new(Source { path, text }.tags()?);
    check_limit(path, sections.charts.len(), limits::CHARTS, "charts")?;
    let mut event_count = 0;
    // Only the outer error, of a limit, refuses the song.
    let mut timeline_of = |tags: &[Tag], warnings: &mut Warnings| {
        let mut events = Events::read(tags, sections.predates_split_timing, warnings)?;
        events.judges_any_tempo = Kind::of(path) == Some(Kind::Ssc);
        event_count += events.count();
        check_limit(path, event_count, limits::ALL_TIMING_EVENTS, "timing events")?;
        Ok::<_, Problem>(timeline(path, tags, events))
    };
    let mut shared = timeline_of(&sections.song, warnings)?;
    let mut written = Vec::new();
    for section in &sections.charts {
        let mut chart = WrittenChart::new(section)?;
        match sections.own_timing(section).map(|tags| timeline_of(&tags, warnings)).transpose()? {
            Some(Ok(own)) => {
                chart.own_timeline =
                    Some(Timeline { last_beat: chart.last_beat.unwrap_or(own.last_beat), ..own })
            }
            Some(Err(problem)) if shared.is_ok() => {
                warnings.add(|| problem.and("the chart takes the song's timing"))
            }
            Some(Err(problem)) if written.is_empty() => shared = Err(problem),
            _ => {}
        }
        written.push(chart);
    }
    let sharing = written.iter().filter(|chart| chart.own_timeline.is_none());
    if let (Ok(shared), Some(last_beat)) =
        (&mut shared, sharing.filter_map(|chart| chart.last_beat).reduce(f64::max))
    {
        shared.last_beat = last_beat;
    }

    let mut charts = Charts::default();
    for chart in &written {
        let Some(tag) = chart.section.notes else { continue };
        match chart.own_timeline.as_ref().map_or(shared.as_ref(), Ok) {
            Ok(timeline) => {
                let notes = if effort == Effort::Exact { chart.notes(timeline) } else { Notes::default() };
                notes.warn(&tag, warnings);
                let whole = Chart::new(chart.header.clone(), chart.lanes(), notes.list, timeline.map.clone());
                charts.add(path, whole, FileName::of(find(&chart.section.tags, "MUSIC")))?;
            }
            Err(_) => warnings.add(|| tag.problem("this chart has no tempo; it is left out")),
        }
    }

    let song = &sections.song;
    let name = |tag: &str| Name::new(&value_of(song, tag), &value_of(song, &format!("{tag}TRANSLIT")));
    let first_charts_audio =
        sections.charts.first().and_then(|chart| FileName::of(find(&chart.tags, "MUSIC")));
    let songs_audio = FileName::of(find(song, "MUSIC"));
    for (_, audio) in &mut charts.list {
        *audio = audio.take().or(songs_audio.clone());
    }
    Ok(Simfile {
        title: name("TITLE"),
        subtitle: name("SUBTITLE"),
        artist: name("ARTIST"),
        preview_start: clock_time(&value_of(song, "SAMPLESTART")),
        preview_length: clock_time(&value_of(song, "SAMPLELENGTH")),
        audio: first_charts_audio.or(songs_audio),
        banner: FileName::of(find(song, "BANNER")),
        timeline: song_timing::choose(song, shared, &written)?,
        charts,
    })
}

fn timeline(path: &Path, tags: &[Tag], events: Events) -> Result<Timeline, Problem> {
    let tag = find(tags, "BPMS").ok_or_else(|| Problem::new(path, "it has no #BPMS, so no tempo"))?;
    if events.tempos.is_empty() {
        let value = tag.value();
        return Err(match value.split(',').find(|entry| !entry.trim().is_empty()) {
            Some(entry) => tag.problem(format_args!("{} is not a tempo, BEAT=BPM", quoted(entry))),
            None => tag.problem("#BPMS is empty, so there is no tempo"),
        });
    }
    let line = Some(tag.line());
    Timeline::new(events, line).ok_or_else(|| no_time_passes(path, line))
}

impl<'a> WrittenChart<'a> {
    fn new(section: &'a ChartSection<'a>) -> Result<Self, Problem> {
        let mut rows = section.notes.map(|tag| tag.value()).unwrap_or_default();
        let tag = |name| value_of(&section.tags, name);
        // An `.sm` has KIND:NAME:DIFFICULTY:METER:RADAR: before the rows, and the name may have colons. So may an attack.
        let head =
            &rows[..rows.find('{').filter(|&at| rows[..at].matches(':').count() >= 5).unwrap_or(rows.len())];
        let head = &head[..head.rfind(':').map_or(0, |colon| colon + 1)];
        let header = match head.rsplitn(5, ':').collect::<Vec<_>>()[..] {
            [_, _, meter, difficulty, rest] if find(&section.tags, "STEPSTYPE").is_none() => {
                let (kind, name) = rest.split_once(':').unwrap_or((rest, ""));
                let header = header(kind, name, difficulty, meter);
                rows.drain(..head.len());
                header
            }
            _ => {
                let name = Some(tag("CHARTNAME"))
                    .filter(|name| !name.trim().is_empty())
                    .unwrap_or_else(|| tag("DESCRIPTION"));
                header(&tag("STEPSTYPE"), &name, &tag("DIFFICULTY"), &tag("METER"))
            }
        };
        let last_beat = notes::last_beat(&rows);
        if let Some(tag) = section.notes.filter(|_| last_beat > Some(limits::BEATS as f64 - 1.0)) {
            return Err(tag.problem(format_args!("the chart is over the limit of {} beats", limits::BEATS)));
        }
        Ok(Self { section, header, rows, last_beat, own_timeline: None })
    }

    fn lanes(&self) -> usize {
        notes::lanes(&self.header.kind, &self.rows)
    }

    pub fn notes(&self, timeline: &Timeline) -> Notes {
        Notes::read(&self.rows, self.lanes(), timeline)
    }
}

/// Fills in what is missing as StepMania does.
pub fn header(kind: &str, name: &str, difficulty: &str, meter: &str) -> ChartHeader {
    let meter = number(meter).map_or(1, |meter| meter as u32);
    let difficulty =
        Difficulty::named(difficulty).or(Difficulty::named(name)).unwrap_or(Difficulty::of_meter(meter));
    ChartHeader { kind: one_line(kind).to_ascii_lowercase(), difficulty, meter, name: one_line(name) }
}
