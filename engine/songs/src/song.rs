//! A song that is ready to play, from a folder, an archive, a simfile or an audio file.

use std::path::{Path, PathBuf};

use crate::audio::Effort;
use crate::folder::{self, Folder, Kind};
use crate::{
    Audio, Chart, Confidence, Correction, Details, Loudness, Onset, Problem, Seconds, Timing, files, limits,
    recording, simfile,
};

/// A song and its beats.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Song {
    /// The simfile, or the audio file if there is none. In an archive it is `Pack.zip/Song/song.sm`, which only this
    /// crate can open.
    pub path: PathBuf,
    /// Its title, artist, banner and preview.
    pub details: Details,
    /// Its audio. If a simfile's is missing or unreadable, the last of the `warnings` says why.
    pub audio: Option<Audio>,
    /// Its opening tempo, beats, bar lines and pauses.
    pub timing: Timing,
    /// Its charts, in the simfile's order. Those of plain audio are [generated](Chart::generate).
    pub charts: Vec<Chart>,
    /// The sounds that were heard in plain audio, in order. A simfile's audio is not listened to.
    pub onsets: Vec<Onset>,
    /// Where the timing came from.
    pub origin: Origin,
    /// How far the timing can be trusted.
    pub confidence: Confidence,
    /// Known if the audio was decoded to find the beat. Otherwise, see [`Loudness::measure`].
    pub loudness: Option<Loudness>,
    /// What is wrong with it, but did not stop it from being read.
    pub warnings: Vec<Problem>,
}

/// Where a song's timing came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// Its `.ssc`, `.sm`, `.dwi` or `.osu` file.
    Simfile,
    /// Its audio, which keeps one tempo.
    Steady,
    /// Its audio, whose tempo wanders, so that the beats are unevenly spaced.
    Drifting,
}

impl Song {
    /// Reads a song folder, a simfile or an audio file, or the first song in a zip archive. Audio without a simfile is
    /// decoded to find its beat, which takes about a second.
    ///
    /// A simfile may name files in its own folder, or anywhere in one of `song_folders` that it is itself in.
    pub fn read(path: &Path, song_folders: &[PathBuf]) -> Result<Self, Problem> {
        let (file, warning) = choose(path)?;
        let folder = Folder::around(&file);
        let mut song = if Kind::of(&file).is_some_and(Kind::is_simfile) {
            let song_folders: Vec<_> =
                song_folders.iter().filter_map(|path| folder::absolute(path).ok()).collect();
            simfile::read(&file, &folder, &song_folders, Effort::Exact)?
        } else {
            recording::read(&file, &folder)?
        };
        song.warnings.splice(..0, warning);
        Ok(song)
    }

    /// Returns the [`path`](Self::path) that the song there would have, without reading it.
    pub fn locate(path: &Path) -> Result<PathBuf, Problem> {
        Ok(choose(path)?.0)
    }

    /// Returns its title, in its own script.
    #[must_use]
    pub fn title(&self) -> &str {
        &self.details.title.native
    }

    /// Returns the song as the player corrected it. Keep the original: a correction is always applied to that.
    #[must_use]
    pub fn corrected(&self, correction: &Correction) -> Self {
        let mut song = self.clone();
        if self.origin != Origin::Simfile {
            if let Some(timing) =
                correction.recounted(&self.timing, self.audio.as_ref().and_then(|audio| audio.length))
            {
                song.charts = Chart::generate(&timing, &self.onsets);
                song.timing = timing;
            }
            if correction.tapped.is_some() {
                song.confidence = Confidence::CERTAIN;
            }
        }
        song.delay(correction.bounded_nudge());
        song
    }

    /// Makes every beat and note later.
    pub(crate) fn delay(&mut self, by: Seconds) {
        self.timing.delay(by);
        for chart in &mut self.charts {
            chart.delay(by);
        }
    }
}

/// Returns whether `path` is an archive of the kind that holds a pack, and so is a song folder rather than a song.
#[must_use]
pub fn is_zipped_pack(path: &Path) -> bool {
    Kind::of(path) == Some(Kind::Archive)
        && !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("osz"))
}

/// Returns the file of the song at `path`, with a warning if there are others.
fn choose(path: &Path) -> Result<(PathBuf, Option<Problem>), Problem> {
    let path = folder::absolute(path)?;
    if !files::is_folder(&path) {
        return Ok((path, None));
    }
    let folder = Folder::list(&path)?;
    if files::archive_of(&path).is_none() {
        return Ok((song_in(&folder)?, None));
    }
    let mut songs = Vec::new();
    add_songs_below(&folder, 0, &mut songs);
    // A pack may have a jingle beside its songs.
    if songs.iter().any(|song| Kind::of(song).is_some_and(Kind::is_simfile)) {
        songs.retain(|song| Kind::of(song).is_some_and(Kind::is_simfile));
    }
    let Some(first) = songs.first() else { return Ok((song_in(&folder)?, None)) };
    let warning = (songs.len() > 1).then(|| {
        let cause =
            format!("it has {} songs, and the first is read; name one as {}", songs.len(), first.display());
        Problem::new(&path, cause)
    });
    Ok((first.clone(), warning))
}

fn add_songs_below(folder: &Folder, depth: usize, songs: &mut Vec<PathBuf>) {
    songs.extend(song_in(folder));
    if folder.simfiles().is_empty() && depth < limits::FOLDER_DEPTH {
        for below in folder.folders.iter().filter_map(|path| Folder::list(path).ok()) {
            add_songs_below(&below, depth + 1, songs);
        }
    }
}

fn song_in(folder: &Folder) -> Result<PathBuf, Problem> {
    if let Some(simfile) = simfile::first_of(&folder.simfiles()) {
        return Ok(simfile.clone());
    }
    let mut audio: Vec<_> = folder.files_of(Kind::Audio).collect();
    if audio.is_empty() {
        audio.extend(folder.files_of(Kind::OtherAudio));
    }
    match audio[..] {
        [audio] => Ok(audio.clone()),
        [] => Err(Problem::new(&folder.path, "it has no .ssc, .sm, .dwi, .osu or audio file")),
        _ => Err(Problem::new(&folder.path, "it has several audio files and no simfile; name one of them")),
    }
}
