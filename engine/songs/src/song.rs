//! A song that is ready to play, from a folder, a simfile or an audio file.

use std::path::{Path, PathBuf};

use crate::audio::Effort;
use crate::folder::{self, Folder, Kind};
use crate::{Audio, Confidence, Correction, Details, Loudness, Problem, Timing, recording, simfile};

/// A song and its beats.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Song {
    /// The simfile, or the audio file if there is none.
    pub path: PathBuf,
    /// Its title, artist, banner and preview.
    pub details: Details,
    /// Its audio. If a simfile's is missing or unreadable, the last of the `warnings` says why.
    pub audio: Option<Audio>,
    /// Its opening tempo, beats, bar lines and pauses.
    pub timing: Timing,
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
    /// Its simfile.
    Simfile,
    /// Its audio, which keeps one tempo.
    Steady,
    /// Its audio, whose tempo wanders, so that the beats are unevenly spaced.
    Drifting,
}

impl Song {
    /// Reads a song folder, a simfile or an audio file. Audio without a simfile is decoded to find its beat,
    /// which takes about a second.
    ///
    /// A simfile may name files in its own folder, or anywhere in one of `song_folders` that it is itself in.
    pub fn read(path: &Path, song_folders: &[PathBuf]) -> Result<Self, Problem> {
        let path = folder::absolute(path)?;
        let (file, folder) = if path.is_dir() {
            let folder = Folder::list(&path)?;
            (song_in(&folder)?, folder)
        } else {
            let folder = Folder::around(&path);
            (path, folder)
        };
        if matches!(Kind::of(&file), Some(Kind::Sm | Kind::Ssc)) {
            let song_folders: Vec<_> =
                song_folders.iter().filter_map(|path| folder::absolute(path).ok()).collect();
            simfile::read(&file, &folder, &song_folders, Effort::Exact)
        } else {
            recording::read(&file, &folder)
        }
    }

    /// Returns the [`path`](Self::path) that the song there would have, without reading it.
    pub fn locate(path: &Path) -> Result<PathBuf, Problem> {
        let path = folder::absolute(path)?;
        if path.is_dir() { song_in(&Folder::list(&path)?) } else { Ok(path) }
    }

    /// Returns its title, in its own script.
    #[must_use]
    pub fn title(&self) -> &str {
        &self.details.title.native
    }

    /// Returns the song as the player corrected it. Keep the original: a correction is always applied to that.
    #[must_use]
    pub fn corrected(&self, correction: &Correction) -> Self {
        if self.origin == Origin::Simfile {
            return Self { timing: correction.nudged(self.timing.clone()), ..self.clone() };
        }
        let timing = correction.apply(&self.timing, self.audio.as_ref().and_then(|audio| audio.length));
        let confidence = if correction.tapped.is_some() { Confidence::CERTAIN } else { self.confidence };
        Self { timing, confidence, ..self.clone() }
    }
}

fn song_in(folder: &Folder) -> Result<PathBuf, Problem> {
    if let Some(&simfile) = folder.simfiles().first() {
        return Ok(simfile.clone());
    }
    match folder.files_of(Kind::Audio).collect::<Vec<_>>()[..] {
        [audio] => Ok(audio.clone()),
        [] => Err(Problem::new(&folder.path, "it has no .ssc, .sm, .ogg, .mp3, .flac or .wav file")),
        _ => Err(Problem::new(&folder.path, "it has several audio files and no simfile; name one of them")),
    }
}
