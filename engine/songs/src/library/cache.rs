//! Remembers what a scan read, so that the next one opens only the songs that changed.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};

use super::Listing;
use super::stamp::Stamp;
use super::walk::Candidate;
use crate::simfile::Surroundings;
use crate::{Problem, files};

/// Raise it when a listing changes its form, or the same files would give another. Then every song is read again.
const FORMAT: u32 = 2;
const LARGEST_BYTES: u64 = 512 << 20;

#[derive(Serialize, Deserialize)]
struct File<E> {
    format: u32,
    songs: Vec<E>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub stamp: Stamp,
    pub listing: Listing,
}

#[derive(Debug, Default)]
pub struct Cache(HashMap<PathBuf, Entry>);

impl Cache {
    /// A cache that is missing, damaged or of an unknown format is an empty one.
    pub fn load(path: &Path) -> Self {
        let bytes = files::read(path, LARGEST_BYTES).ok();
        let file = bytes.and_then(|bytes| serde_json::from_slice::<File<Entry>>(&bytes).ok());
        let songs = match file {
            Some(File { format: FORMAT, songs }) => songs,
            // Format 1 has the wrong tempo for some simfiles, and the charts of none. Its plain audio is still right.
            Some(File { format: 1, songs }) => {
                songs.into_iter().filter(|entry| entry.listing.bpm.is_none()).collect()
            }
            _ => Vec::new(),
        };
        Self(songs.into_iter().map(|entry| (entry.listing.path.clone(), entry)).collect())
    }

    pub fn get(&self, song: &Candidate, stamp: Stamp, song_folders: &[PathBuf]) -> Option<&Listing> {
        let listing = &self.0.get(&song.path).filter(|entry| entry.stamp == stamp)?.listing;
        // The stamp does not cover files in other folders, which may have gone or become out of bounds.
        let mut elsewhere = files_of(listing).filter(|file| file.parent() != Some(&song.folder.path));
        elsewhere
            .all(|file| Surroundings::new(&song.folder, song_folders).admit(file).is_ok())
            .then_some(listing)
    }

    /// Replaces the file at `path` with `entries`, unless it has them already.
    pub fn update<'a>(&self, path: &Path, entries: impl Iterator<Item = &'a Entry>) -> Result<(), Problem> {
        // JSON cannot hold a path that is not Unicode. Such a song is read each time.
        let songs: Vec<_> =
            entries.filter(|entry| files_of(&entry.listing).all(|file| file.to_str().is_some())).collect();
        let is_known = |entry: &&Entry| self.0.get(&entry.listing.path).is_some_and(|known| known == *entry);
        if songs.len() == self.0.len() && songs.iter().all(is_known) {
            return Ok(());
        }
        write(path, songs)
            .map_err(|error| Problem::new(path, format_args!("cannot write the song cache: {error}")))
    }
}

fn files_of(listing: &Listing) -> impl Iterator<Item = &PathBuf> {
    [&listing.path, &listing.audio.path].into_iter().chain(&listing.details.banner)
}

fn write(path: &Path, songs: Vec<&Entry>) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(&serde_json::to_vec(&File { format: FORMAT, songs })?)?;
    file.commit()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/cache-2.json");

    #[test]
    fn the_simfile_in_the_sample_of_format_1_is_parsed_but_not_served() {
        let path = SAMPLE.replace("cache-2", "cache-1");
        let file: File<Entry> = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        assert_eq!((file.songs.len(), Cache::load(path.as_ref()).0.len()), (1, 0));
    }

    #[test]
    fn the_sample_of_this_format_is_read_and_written_back_the_same() {
        let cache = Cache::load(SAMPLE.as_ref());
        let entry = &cache.0[Path::new("/Songs/Pack/Sakura/sakura.ssc")];
        assert_eq!(entry.listing.details.title.latin(), "Sakura");

        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("songs.json");
        Cache::default().update(&copy, [entry].into_iter()).unwrap();
        let json =
            |path: &Path| serde_json::from_slice::<serde_json::Value>(&fs::read(path).unwrap()).unwrap();
        assert_eq!(json(&copy), json(SAMPLE.as_ref()));
    }
}
