//! Reads StepMania's `.sm` and `.ssc` files for their timing. Of the notes it only finds the last.
//!
//! Text becomes [`tags`], which fall into [`sections`]; the timing tags become [`events`], and the
//! [`timeline`] turns those into seconds.

mod events;
mod media;
mod sections;
mod surroundings;
mod tags;
mod timeline;

use std::path::{Path, PathBuf};

use self::events::{Events, ROWS_PER_BEAT, Row, clock_time};
use self::sections::Sections;
pub use self::surroundings::Surroundings;
use self::tags::{Source, find};
use crate::audio::Effort;
use crate::folder::Folder;
use crate::{
    Audio, Confidence, Details, Name, Origin, Preview, Problem, Seconds, Song, Timing, limits, text,
};

/// Reads the simfile at `path`, which is in `folder`. All the paths must be absolute.
pub fn read(path: &Path, folder: &Folder, song_folders: &[PathBuf], effort: Effort) -> Result<Song, Problem> {
    let text = text::read(path, limits::SIMFILE_BYTES)?;
    let sections = Sections::new(Source { path, text: &text }.tags()?);
    let mut warnings = Vec::new();
    let events = Events::read(path, &sections.timing(), sections.predates_split_timing(), &mut warnings)?;
    let last_row = last_row(&sections, &events)?;

    let around = Surroundings::new(folder, song_folders);
    let banner = media::banner(find(&sections.song, "BANNER"), &around, &mut warnings);
    let audio = media::audio(path, sections.music(), &around, &mut warnings)
        .and_then(|file| Audio::of_simfile(&file, effort).map_err(|problem| warnings.push(problem)).ok());
    let length = audio.as_ref().and_then(|audio| audio.length);

    let timing =
        timeline::timing(&events, last_row, length).ok_or_else(|| no_time_passes(path, &sections))?;
    if audio.is_some() {
        warnings.extend(cut_short(path, &timing));
    }
    Ok(Song {
        path: path.to_owned(),
        details: details(path, &sections, banner, length),
        audio,
        timing,
        origin: Origin::Simfile,
        confidence: Confidence::CERTAIN,
        loudness: None,
        warnings,
    })
}

/// Returns the row of the last note, or in a file that has none yet, of the last change of tempo.
fn last_row(sections: &Sections, events: &Events) -> Result<Row, Problem> {
    let furthest = (limits::BEATS as Row - 1) * ROWS_PER_BEAT;
    match sections.last_note() {
        Some((row, tag)) if row > furthest => {
            Err(tag.problem(format_args!("the chart is over the limit of {} beats", limits::BEATS)))
        }
        Some((row, _)) => Ok(row),
        None => Ok(events.tempos.keys().copied().rfind(|&row| row <= furthest).unwrap_or(0)),
    }
}

fn no_time_passes(path: &Path, sections: &Sections) -> Problem {
    let cause = "its warps or negative tempos skip the whole song";
    find(&sections.timing(), "BPMS").map_or_else(|| Problem::new(path, cause), |tag| tag.problem(cause))
}

fn cut_short(path: &Path, timing: &Timing) -> Option<Problem> {
    (timing.beats.len() == limits::BEATS)
        .then(|| Problem::new(path, format_args!("only its first {} beats are used", limits::BEATS)))
}

fn details(path: &Path, sections: &Sections, banner: Option<PathBuf>, length: Option<Seconds>) -> Details {
    let value = |name: &str| find(&sections.song, name).map(|tag| tag.value()).unwrap_or_default();
    let name = |tag: &str| Name::new(&value(tag), &value(&format!("{tag}TRANSLIT")));
    Details {
        title: name("TITLE").or_name_of(path),
        subtitle: name("SUBTITLE"),
        artist: name("ARTIST"),
        banner,
        preview: Preview::within(
            length,
            clock_time(&value("SAMPLESTART")),
            clock_time(&value("SAMPLELENGTH")),
        ),
    }
}
