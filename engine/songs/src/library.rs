//! All the songs in the player's folders, for a browser to show.

mod cache;
mod installs;
mod scan;
mod search;
mod stamp;
mod walk;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use self::installs::{installed_song_folders, music_folders};
pub use self::scan::{Progress, Scan};
use self::search::{Query, fold};
use crate::folder::{Folder, Kind};
use crate::{Audio, Bpm, ChartHeader, Details, Problem};

/// One playable song. Give its `path` to [`Song::read`](crate::Song::read) for its beats.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// The simfile, or the audio file if there is none.
    pub path: PathBuf,
    /// Its title, artist, banner and preview.
    pub details: Details,
    /// Its audio, for the preview.
    pub audio: Audio,
    /// A simfile's opening tempo. A scan does not listen to plain audio.
    pub bpm: Option<Bpm>,
    /// A simfile's charts, as in [`Song::charts`](crate::Song::charts). Plain audio gets its own when it is read.
    #[serde(default)]
    pub charts: Vec<ChartHeader>,
}

/// A folder of songs. Folders of the same name in different places are one pack.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pack {
    /// The folder's name, or the archive's without its extension.
    pub name: String,
    /// A picture in the folder.
    pub banner: Option<PathBuf>,
    /// Its part of [`Library::songs`], which is never empty.
    pub songs: Range<usize>,
}

/// What a [`Scan`] found.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Library {
    songs: Vec<Listing>,
    packs: Vec<Pack>,
    broken: Vec<Problem>,
    warnings: Vec<Problem>,
    /// For each song, all its names as a search compares them.
    index: Vec<String>,
}

impl Library {
    /// Returns every playable song, by pack and then by title.
    #[must_use]
    pub fn songs(&self) -> &[Listing] {
        &self.songs
    }

    /// Returns the packs, by name.
    #[must_use]
    pub fn packs(&self) -> &[Pack] {
        &self.packs
    }

    /// Returns the songs that cannot be played, each with its reason.
    #[must_use]
    pub fn broken(&self) -> &[Problem] {
        &self.broken
    }

    /// Returns the folders that could not be listed, and the cache if it could not be written.
    #[must_use]
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Returns the indices of the songs that have every word of `query` in a title, subtitle, artist or pack.
    /// Case, width, accents, punctuation and the kind of kana do not count.
    #[must_use]
    pub fn search(&self, query: &str) -> Vec<usize> {
        let query = Query::new(query);
        (0..self.songs.len()).filter(|&song| query.matches(&self.index[song])).collect()
    }

    /// Takes each song with its pack's folder.
    fn new(found: Vec<(Listing, &Folder)>) -> Self {
        let mut packs: BTreeMap<_, (Option<&PathBuf>, Vec<Listing>)> = BTreeMap::new();
        for (listing, folder) in found {
            let path = &folder.path;
            let name =
                if Kind::of(path) == Some(Kind::Archive) { path.file_stem() } else { path.file_name() };
            let name = name.unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
            let banner = folder.likely_banners().chain(folder.files_of(Kind::Picture)).next();
            let pack = packs.entry((name.to_lowercase(), name)).or_default();
            pack.0 = pack.0.or(banner);
            pack.1.push(listing);
        }
        let mut library = Self::default();
        for ((_, name), (banner, mut songs)) in packs {
            songs.sort_by_cached_key(|song| fold(song.details.title.latin()));
            library.index.extend(songs.iter().map(|song| search::index(&song.details, &name)));
            let first = library.songs.len();
            library.songs.append(&mut songs);
            library.packs.push(Pack { name, banner: banner.cloned(), songs: first..library.songs.len() });
        }
        library
    }
}
