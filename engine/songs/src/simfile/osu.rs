//! Reads osu!'s `.osu` files: the timing of any mode, and the notes of four-key mania.
//!
//! A file is one beatmap. Those in a folder that name the same audio are the charts of one song.

mod beatmap;
mod timing_points;

use std::path::Path;

use self::beatmap::Beatmap;
use super::{Charts, Simfile, Timeline};
use crate::audio::Effort;
use crate::details::one_line;
use crate::folder::{Folder, Kind};
use crate::problem::Warnings;
use crate::{Chart, ChartHeader, Difficulty, Name, Note, NoteKind, Problem, Seconds, files, limits};

const KEYS: usize = 4;
/// The width of the playfield, which the lanes share.
const WIDTH: f64 = 512.0;

pub fn is_readable(path: &Path) -> bool {
    let text = files::read_text(path, limits::SIMFILE_BYTES);
    text.is_ok_and(|text| Beatmap::read(path, &text, &mut Warnings::default()).is_ok())
}

pub(super) fn read(
    path: &Path,
    text: &str,
    folder: &Folder,
    effort: Effort,
    warnings: &mut Warnings,
) -> Result<Simfile, Problem> {
    let beatmap = Beatmap::read(path, text, warnings)?;
    let mut files: Vec<&Path> = folder.files_of(Kind::Osu).map(|file| &**file).take(limits::CHARTS).collect();
    if effort == Effort::Glance || !files.contains(&path) {
        files = vec![path];
    }
    let mut charts = Charts::default();
    let mut last_beat = beatmap.timeline.last_beat;
    for file in files {
        let found =
            if file == path { Ok(chart(&beatmap)) } else { chart_for_same_audio(file, &beatmap, warnings) };
        match found {
            Ok(Some(chart)) => {
                let end = chart.notes.iter().map(|note| note.until.unwrap_or(note.at).0).fold(0.0, f64::max);
                last_beat = last_beat.max(beatmap.timeline.map.beat_at(Seconds(end)) - 1e-6);
                charts.add(path, chart, None)?;
            }
            Ok(None) => {}
            Err(problem) => warnings.add(|| problem.and("its chart is left out")),
        }
    }
    let name =
        |key: &str| Name::new(beatmap.value(&format!("{key}Unicode")), beatmap.value(key)).without_repeat();
    Ok(Simfile {
        title: name("Title"),
        subtitle: Name::default(),
        artist: name("Artist"),
        preview_start: beatmap.number("PreviewTime").map(|time| Seconds(time / 1000.0)),
        preview_length: None,
        audio: beatmap.audio.clone(),
        banner: beatmap.background.clone(),
        timeline: Timeline { last_beat, ..beatmap.timeline.clone() },
        charts,
    })
}

fn chart_for_same_audio(
    file: &Path,
    first: &Beatmap,
    warnings: &mut Warnings,
) -> Result<Option<Chart>, Problem> {
    let text = files::read_text(file, limits::SIMFILE_BYTES)?;
    let beatmap = Beatmap::read(file, &text, warnings)?;
    let has_same_audio = beatmap.audio.as_ref().is_none_or(|audio| audio.is_same_as(first.audio.as_ref()));
    Ok(chart(&beatmap).filter(|_| has_same_audio))
}

/// Returns `None` unless the beatmap is for four-key mania.
fn chart(beatmap: &Beatmap) -> Option<Chart> {
    let keys = beatmap.number("CircleSize").map_or(KEYS, |keys| keys.round() as usize);
    if beatmap.number("Mode") != Some(3.0) || keys != KEYS {
        return None;
    }
    let map = &beatmap.timeline.map;
    let notes = beatmap.objects.iter().map(|object| Note {
        at: object.at,
        lane: ((object.x / WIDTH * KEYS as f64) as usize).min(KEYS - 1),
        kind: if object.until.is_some() { NoteKind::Hold } else { NoteKind::Tap },
        until: object.until,
        beat: map.beat_at(object.at),
        end_beat: object.until.map(|until| map.beat_at(until)),
    });
    let name = one_line(beatmap.value("Version"));
    let header =
        ChartHeader { kind: ChartHeader::SINGLE.to_owned(), difficulty: Difficulty::Edit, meter: 1, name };
    let mut chart = Chart::new(header, KEYS, notes.collect(), map.clone());
    chart.header.meter = chart.estimated_meter();
    chart.header.difficulty =
        Difficulty::named(&chart.header.name).unwrap_or(Difficulty::of_meter(chart.header.meter));
    Some(chart)
}
