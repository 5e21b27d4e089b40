//! Builds a library on other threads, and says how far it has got.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread::{self, JoinHandle};

use super::cache::{Cache, Entry};
use super::walk::{Candidate, Walk};
use super::{Library, Listing};
use crate::audio::Effort;
use crate::folder::{self, Folder, Kind};
use crate::{Problem, recording, simfile};

/// The most threads that read songs. More would only compete for the disk.
const MAX_READERS: usize = 4;

/// How far a scan has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Progress {
    /// The songs found. It stops growing before `done` starts.
    pub found: usize,
    /// The songs that have been read, or taken from the cache.
    pub done: usize,
    /// The songs that were taken from the cache.
    pub cached: usize,
}

/// A scan running in the background. Dropping it ends the scan, and keeps what it had read in the cache.
#[derive(Debug)]
pub struct Scan {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Library>>,
}

#[derive(Debug, Default)]
struct Shared {
    found: AtomicUsize,
    done: AtomicUsize,
    cached: AtomicUsize,
    cancelled: AtomicBool,
}

impl Scan {
    /// Starts on `song_folders`. The file at `cache` is read, and replaced atomically if anything changed.
    #[must_use]
    pub fn start(song_folders: Vec<PathBuf>, cache: Option<PathBuf>) -> Self {
        let shared = Arc::<Shared>::default();
        let theirs = shared.clone();
        Self { shared, thread: Some(thread::spawn(move || scan(&song_folders, cache.as_deref(), &theirs))) }
    }

    /// Returns how far it has got.
    #[must_use]
    pub fn progress(&self) -> Progress {
        let Shared { found, done, cached, .. } = &*self.shared;
        Progress { cached: cached.load(Relaxed), done: done.load(Relaxed), found: found.load(Relaxed) }
    }

    /// Returns whether [`Scan::finish`] would return at once.
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the library.
    #[must_use]
    pub fn finish(mut self) -> Library {
        self.thread
            .take()
            .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .unwrap_or_default()
    }
}

impl Drop for Scan {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Relaxed);
    }
}

fn scan(song_folders: &[PathBuf], cache_path: Option<&Path>, shared: &Shared) -> Library {
    let song_folders: Vec<_> =
        song_folders.iter().map(|path| folder::absolute(path).unwrap_or_else(|_| path.clone())).collect();
    let cache = cache_path.map(Cache::load).unwrap_or_default();
    let Walk { candidates, unlisted: mut warnings, mut broken, .. } = Walk::new(&song_folders, &|found| {
        shared.found.store(found, Relaxed);
        !shared.cancelled.load(Relaxed)
    });
    if shared.cancelled.load(Relaxed) {
        return Library::default();
    }
    shared.found.store(candidates.len(), Relaxed);

    let results = in_parallel(&candidates, |song| {
        let stamp = song.neighbours.and(&song.path);
        let listing = match cache.get(song, stamp, &song_folders) {
            Some(listing) => {
                shared.cached.fetch_add(1, Relaxed);
                Ok(listing.clone())
            }
            None if shared.cancelled.load(Relaxed) => Err(Problem::new(&song.path, "the scan was ended")),
            None => read(song, &song_folders),
        };
        shared.done.fetch_add(1, Relaxed);
        listing.map(|listing| Entry { stamp, listing })
    });
    warnings.extend(cache_path.and_then(|path| cache.update(path, results.iter().flatten()).err()));

    let mut found = Vec::new();
    for (result, candidate) in results.into_iter().zip(&candidates) {
        match result {
            Ok(entry) => add(&mut found, entry.listing, &candidate.pack),
            Err(problem) => broken.push(problem),
        }
    }
    // Every beatmap of a song reports the same audio.
    broken.dedup();
    Library { broken, warnings, ..Library::new(found) }
}

/// Adds a song with its pack. The beatmaps in one folder that have the same audio are the charts of one song.
fn add<'a>(found: &mut Vec<(Listing, &'a Folder)>, mut listing: Listing, pack: &'a Folder) {
    if Kind::of(&listing.path) == Some(Kind::Osu) {
        let songs = found.iter_mut().rev().map(|(song, _)| song);
        let mut neighbours = songs.take_while(|song| song.path.parent() == listing.path.parent());
        if let Some(song) = neighbours.find(|song| song.audio.path == listing.audio.path) {
            song.charts.append(&mut listing.charts);
            return;
        }
    }
    found.push((listing, pack));
}

fn read(Candidate { path, folder, .. }: &Candidate, song_folders: &[PathBuf]) -> Result<Listing, Problem> {
    if !Kind::of(path).is_some_and(Kind::is_simfile) {
        let (details, audio) = recording::glance(path, folder)?;
        return Ok(Listing { path: path.clone(), details, audio, bpm: None, charts: Vec::new() });
    }
    let mut song = simfile::read(path, folder, song_folders, Effort::Glance)?;
    let audio = song
        .audio
        .ok_or_else(|| song.warnings.pop().unwrap_or_else(|| Problem::new(path, "it has no audio")))?;
    let charts = song.charts.into_iter().map(|chart| chart.header).collect();
    Ok(Listing { path: song.path, details: song.details, audio, bpm: Some(song.timing.bpm), charts })
}

/// Maps `items` on a few threads, and keeps their order.
fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        indices.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let readers = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_READERS);
    let mut results: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = (0..readers).map(|_| scope.spawn(take_turns)).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
