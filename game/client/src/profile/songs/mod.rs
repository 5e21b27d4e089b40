//! The player's own music: her library, the songs that she has chosen, and the one that is playing.
//!
//! `hecatia-songs` reads the files. `docs/songs.md` has the rules.

mod preferences;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hecatia_engine::draw::Image;
use hecatia_engine::music::Recording;
use hecatia_songs::{Correction, Library, Progress, Seconds, Song};
pub use preferences::SongPreferences;

use crate::parade::Track;

use hecatia_sim::units::{Beats, Micros};

#[derive(Debug, Default)]
pub struct PlayerSongs {
    pub preferences: SongPreferences,
    /// It is `None` until the first scan has ended.
    pub library: Option<Arc<Library>>,
    /// The folders should be scanned. The song loader clears this when it begins to.
    pub wants_scan: bool,
    pub scanning: Option<Progress>,
    /// The songs that this run plays, in place of the soundtrack and the playlist.
    pub chosen: Vec<PathBuf>,
    /// How many songs have ended.
    pub turn: usize,
    /// The songs that could not be played, and are skipped.
    pub failed: Vec<PathBuf>,
    pub playing: Option<PlayingSong>,
    /// A banner's file and its shrunken picture, if that could be read.
    pub banner: Option<(PathBuf, Option<Image>)>,
    /// The times in the song's audio at which the player has tapped along.
    pub taps: Vec<Seconds>,
    /// The taps are over at this time, unless another comes.
    pub tapping_until: Micros,
}

/// A song, and how it is to be played.
#[derive(Clone, Debug, PartialEq)]
pub struct SongRequest {
    pub path: PathBuf,
    pub correction: Correction,
    /// It is played from its best part, rather than its start.
    pub is_preview: bool,
    /// A passage with more beats a minute than this is stepped on every other beat.
    pub fastest_bpm: u32,
}

#[derive(Clone, Debug)]
pub struct PlayingSong {
    pub request: SongRequest,
    /// The song, with its correction applied.
    pub song: Arc<Song>,
    /// Its charts, ready to be danced.
    pub track: Arc<Track>,
    pub recording: Recording,
    /// How many of its beats make a step.
    pub stride: usize,
    /// The bar line that it starts on, and its length in whole bars.
    pub began: Beats,
    pub length: Beats,
}

impl PlayerSongs {
    pub fn correction(&self, song: &Path) -> Correction {
        self.preferences.corrections.get(song).copied().unwrap_or_default()
    }

    /// Returns the song that is `ahead` of the one whose turn it is. The list goes round.
    pub fn queued(&self, ahead: usize, is_an_expedition: bool) -> Option<&PathBuf> {
        let is_the_playlist = self.chosen.is_empty() && is_an_expedition && self.preferences.plays_playlist;
        let list = if is_the_playlist { &self.preferences.playlist } else { &self.chosen };
        let mut playable = list.iter().filter(|song| !self.failed.contains(song));
        let place = (self.turn + ahead).checked_rem(playable.clone().count())?;
        playable.nth(place)
    }

    /// Returns the songs of this run, from the one whose turn it is.
    pub fn chosen_in_turn(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        let current = self.queued(0, false);
        let first = self.chosen.iter().position(|song| Some(song) == current).unwrap_or(0);
        self.chosen[first..].iter().chain(&self.chosen[..first])
    }

    /// Adds a song folder, and asks for the folders to be scanned.
    pub fn add_folder(&mut self, folder: PathBuf) {
        if !self.preferences.folders.contains(&folder) {
            self.preferences.folders.push(folder);
        }
        self.wants_scan = true;
    }

    /// Adds a song to the playlist, or takes it off. Expeditions use the playlist from then on, unless it is empty.
    pub fn toggle_in_playlist(&mut self, song: PathBuf) {
        let playlist = &mut self.preferences.playlist;
        match playlist.iter().position(|listed| *listed == song) {
            Some(index) => _ = playlist.remove(index),
            None => playlist.push(song),
        }
        self.preferences.plays_playlist = !playlist.is_empty();
    }

    /// Sets the songs of this run.
    pub fn choose(&mut self, songs: Vec<PathBuf>) {
        self.chosen = songs;
        self.turn = 0;
        self.failed.clear();
    }
}
