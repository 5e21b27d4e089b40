//! The player's own music: what there is of it, what she has chosen, and how a song's beats become steps.
//!
//! `hecatia-songs` reads the files. `docs/songs.md` has the rules.

mod kept;
mod steps;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_engine::draw::Image;
use hecatia_engine::music::Recording;
use hecatia_songs::{Correction, Library, Progress, Seconds, Song};
pub use kept::Kept;
pub use steps::Steps;

use hecatia_sim::units::{Beats, Micros};

#[derive(Debug, Default)]
pub struct SongState {
    pub kept: Kept,
    /// None until the first scan has ended.
    pub library: Option<Arc<Library>>,
    /// Whether the folders should be scanned, until whoever runs the game has begun to.
    pub wants_scan: bool,
    pub scanning: Option<Progress>,
    /// What this run plays, in place of the soundtrack and the playlist.
    pub chosen: Vec<PathBuf>,
    /// How many songs have ended.
    pub turn: usize,
    /// Those that could not be played, and are passed over.
    pub failed: Vec<PathBuf>,
    pub playing: Option<Playing>,
    /// The picture in that file, made small, if it could be read.
    pub banner: Option<(PathBuf, Option<Image>)>,
    /// Times in the song's audio, and when the last was tapped.
    pub taps: (Vec<Seconds>, Micros),
}

/// A song, and how it is to be played.
#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    pub path: PathBuf,
    pub correction: Correction,
    /// From its best part, rather than its start.
    pub is_preview: bool,
    pub is_danced: bool,
}

#[derive(Clone, Debug)]
pub struct Playing {
    pub wanted: Wanted,
    /// As it has been corrected.
    pub song: Arc<Song>,
    pub recording: Recording,
    /// How many of its beats make a step.
    pub stride: usize,
    /// The bar line that it starts on, and its whole bars.
    pub began: Beats,
    pub length: Beats,
}

impl SongState {
    pub fn correction(&self, song: &Path) -> Correction {
        self.kept.corrections.get(song).copied().unwrap_or_default()
    }

    /// The song that is `ahead` of the one whose turn it is. The list goes round.
    pub fn queued(&self, ahead: usize, is_an_expedition: bool) -> Option<&PathBuf> {
        let is_the_playlist = self.chosen.is_empty() && is_an_expedition && self.kept.plays_playlist;
        let list = if is_the_playlist { &self.kept.playlist } else { &self.chosen };
        let mut playable = list.iter().filter(|song| !self.failed.contains(song));
        let place = (self.turn + ahead).checked_rem(playable.clone().count())?;
        playable.nth(place)
    }

    pub fn choose(&mut self, songs: Vec<PathBuf>) {
        (self.chosen, self.turn) = (songs, 0);
        self.failed.clear();
    }
}
