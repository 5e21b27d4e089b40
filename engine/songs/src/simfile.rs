//! Reads the files that give a song's timing and steps: [`stepmania`]'s, [`dwi`]'s and [`osu`]'s.
//!
//! Each format gives a [`Simfile`], which becomes a song once its [`media`] are found. In the first two, text becomes
//! [`tags`], the timing tags become [`events`], and the [`timeline`] turns those into seconds.

mod dwi;
mod events;
mod lists;
mod media;
mod notes;
mod osu;
mod pack_ini;
mod sections;
mod song_timing;
mod stepmania;
mod surroundings;
mod tags;
mod timeline;

use std::path::{Path, PathBuf};

use self::media::FileName;
pub use self::surroundings::Surroundings;
use self::timeline::Timeline;
use crate::audio::Effort;
use crate::folder::{Folder, Kind};
use crate::problem::Warnings;
use crate::{
    Audio, Chart, Confidence, Details, Name, Origin, Preview, Problem, Seconds, Song, Start, Timing, files,
    limits,
};

/// What a file says, in any format.
struct Simfile {
    title: Name,
    subtitle: Name,
    artist: Name,
    preview_start: Option<Seconds>,
    preview_length: Option<Seconds>,
    audio: Option<FileName>,
    banner: Option<FileName>,
    timeline: Timeline,
    charts: Charts,
}

/// A song's charts, each with the audio that it names. It holds them to the limits.
#[derive(Default)]
struct Charts {
    list: Vec<(Chart, Option<FileName>)>,
    notes: usize,
}

impl Charts {
    fn add(&mut self, path: &Path, chart: Chart, audio: Option<FileName>) -> Result<(), Problem> {
        self.notes += chart.notes.len();
        self.list.push((chart, audio));
        check_limit(path, self.list.len(), limits::CHARTS, "charts")?;
        check_limit(path, self.notes, limits::NOTES, "notes")
    }
}

fn check_limit(path: &Path, count: usize, limit: usize, things: &str) -> Result<(), Problem> {
    if count > limit {
        return Err(Problem::new(path, format_args!("it is over the limit of {limit} {things}")));
    }
    Ok(())
}

/// Returns the simfile that stands for a folder. One damaged beatmap must not hide the rest of its song.
pub fn first_of<'a>(simfiles: &[&'a PathBuf]) -> Option<&'a PathBuf> {
    let is_usable = |path: &&&PathBuf| Kind::of(path) != Some(Kind::Osu) || osu::is_readable(path);
    simfiles.iter().take(limits::CHARTS).find(is_usable).or(simfiles.first()).copied()
}

/// Reads the simfile at `path`, which is in `folder`. All the paths must be absolute.
///
/// A glance is enough for a listing: it may leave out the notes, and reads no other simfile and no `Pack.ini`.
pub fn read(path: &Path, folder: &Folder, song_folders: &[PathBuf], effort: Effort) -> Result<Song, Problem> {
    let text = files::read_text(path, limits::SIMFILE_BYTES)?;
    let mut warnings = Warnings::default();
    let is_beatmap = Kind::of(path) == Some(Kind::Osu);
    let simfile = match Kind::of(path) {
        Some(Kind::Osu) => osu::read(path, &text, folder, effort, &mut warnings)?,
        Some(Kind::Dwi) => dwi::read(path, &text, effort, &mut warnings)?,
        _ => stepmania::read(path, &text, effort, &mut warnings)?,
    };
    let mut warnings = warnings.into_list(path);
    let delay = (effort == Effort::Exact && !is_beatmap).then(|| pack_ini::delay(folder, &mut warnings));

    let around = Surroundings::new(folder, song_folders);
    let banner = media::banner(path, simfile.banner.as_ref(), &around, &mut warnings);
    let open = |name: Option<&FileName>, warnings: &mut Vec<Problem>| {
        // osu! takes an MP3's delay off.
        let start = if is_beatmap { Start::Trimmed } else { Start::AsInStepMania };
        let file = media::audio(path, name, &around, warnings)?;
        Audio::of_simfile(&file, start, effort).map_err(|problem| warnings.push(problem)).ok()
    };
    let mut charts = Vec::new();
    for (mut chart, name) in simfile.charts.list {
        if effort == Effort::Exact
            && name.as_ref().is_some_and(|name| !name.is_same_as(simfile.audio.as_ref()))
        {
            chart.audio = open(name.as_ref(), &mut warnings);
        }
        charts.push(chart);
    }
    let audio = open(simfile.audio.as_ref(), &mut warnings);
    let length = audio.as_ref().and_then(|audio| audio.length);

    let timing = simfile
        .timeline
        .timing(length)
        .ok_or_else(|| timeline::no_time_passes(path, simfile.timeline.line))?;
    if audio.is_some() {
        warnings.extend(cut_short(path, &timing));
    }
    let details = Details {
        title: simfile.title.or_name_of(path),
        subtitle: simfile.subtitle,
        artist: simfile.artist,
        banner,
        preview: Preview::within(length, simfile.preview_start, simfile.preview_length),
    };
    let mut song = Song {
        path: path.to_owned(),
        details,
        audio,
        timing,
        charts,
        onsets: Vec::new(),
        origin: Origin::Simfile,
        confidence: Confidence::CERTAIN,
        loudness: None,
        warnings,
    };
    song.delay(delay.unwrap_or_default());
    Ok(song)
}

fn cut_short(path: &Path, timing: &Timing) -> Option<Problem> {
    (timing.beats.len() == limits::BEATS)
        .then(|| Problem::new(path, format_args!("only its first {} beats are used", limits::BEATS)))
}
