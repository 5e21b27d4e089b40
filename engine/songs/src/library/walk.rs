//! Goes through the song folders for the files that are songs. It opens none of them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::stamp::Stamp;
use crate::folder::{Folder, Kind, stem};
use crate::{Problem, limits};

/// A file that should be a song.
pub struct Candidate {
    pub path: PathBuf,
    pub folder: Arc<Folder>,
    pub pack: Arc<Folder>,
    /// Of the other files in the folder that its listing can depend on.
    pub neighbours: Stamp,
}

#[derive(Default)]
pub struct Walk {
    pub candidates: Vec<Candidate>,
    pub unlisted: Vec<Problem>,
    /// Where each folder really is, so that links can neither loop nor list a song twice.
    visited: HashSet<PathBuf>,
}

/// Where a folder lies below its song folder.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    parent: Option<&'a Arc<Folder>>,
    depth: usize,
    /// Audio below a simfile is its effects, and not more songs.
    in_song: bool,
}

impl Walk {
    /// `go_on` hears how many songs there are so far, and may end the walk.
    pub fn new(song_folders: &[PathBuf], go_on: &dyn Fn(usize) -> bool) -> Self {
        let mut walk = Self::default();
        for folder in song_folders {
            walk.visit(folder, Place::default(), go_on);
        }
        walk
    }

    fn visit(&mut self, path: &Path, place: Place, go_on: &dyn Fn(usize) -> bool) {
        if !go_on(self.candidates.len())
            || !self.visited.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
        {
            return;
        }
        let folder = match Folder::list(path) {
            Ok(folder) => Arc::new(folder),
            Err(problem) => return self.unlisted.push(problem),
        };
        let simfiles = folder.simfiles();
        let candidate = |path: &PathBuf, pack: &Arc<Folder>, neighbours| Candidate {
            path: path.clone(),
            folder: folder.clone(),
            pack: pack.clone(),
            neighbours,
        };
        if !simfiles.is_empty() {
            let media = Stamp::of(folder.files_of(Kind::Audio).chain(folder.files_of(Kind::Picture)));
            let pack = place.parent.unwrap_or(&folder);
            self.candidates.extend(simfiles.iter().map(|path| candidate(path, pack, media)));
        }

        // One stray simfile at the top must not hide all the music beside it.
        let in_song = place.in_song || place.depth > 0 && !simfiles.is_empty();
        if !in_song {
            let timed: HashSet<_> = simfiles.iter().map(|path| stem(path)).collect();
            let plain = folder.files_of(Kind::Audio).filter(|path| !timed.contains(&stem(path)));
            let cover = Stamp::of(folder.likely_banners().take(1));
            self.candidates.extend(plain.map(|path| candidate(path, &folder, cover)));
        }
        if place.depth < limits::FOLDER_DEPTH {
            for child in &folder.folders {
                self.visit(child, Place { parent: Some(&folder), depth: place.depth + 1, in_song }, go_on);
            }
        }
    }
}
