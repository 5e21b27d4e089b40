//! Goes through the song folders for the files that are songs. Of the files, it opens only archives.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::stamp::Stamp;
use crate::folder::{Folder, Kind, stem};
use crate::{Problem, files, limits};

/// A file that should be a song.
pub struct Candidate {
    pub path: PathBuf,
    pub folder: Arc<Folder>,
    pub pack: Arc<Folder>,
    /// The stamp of the other files in the folder that its listing can depend on.
    pub neighbours: Stamp,
}

#[derive(Default)]
pub struct Walk {
    pub candidates: Vec<Candidate>,
    pub unlisted: Vec<Problem>,
    /// The archives that cannot be opened.
    pub broken: Vec<Problem>,
    /// Where each folder really is, so that links can neither loop nor list a song twice.
    visited: HashSet<PathBuf>,
}

/// A folder whose subfolders are being walked.
struct Ancestor {
    folder: Arc<Folder>,
    depth: usize,
    /// Audio below a simfile is its effects, and not more songs.
    in_song: bool,
}

impl Walk {
    /// Walks the folders. `go_on` is given the number of songs so far, and returns false to end the walk.
    pub fn new(song_folders: &[PathBuf], go_on: &dyn Fn(usize) -> bool) -> Self {
        let mut walk = Self::default();
        for folder in song_folders {
            walk.walk(folder, None, go_on);
        }
        walk
    }

    fn walk(&mut self, path: &Path, parent: Option<&Ancestor>, go_on: &dyn Fn(usize) -> bool) {
        if !go_on(self.candidates.len()) {
            return;
        }
        let Some(here) = self.visit(path, parent).filter(|here| here.depth < limits::FOLDER_DEPTH) else {
            return;
        };
        for folder in &here.folder.folders {
            self.walk(folder, Some(&here), go_on);
        }
        if here.in_song {
            return;
        }
        for archive in here.folder.files_of(Kind::Archive) {
            if files::archive_of(path).is_some() {
                self.broken
                    .push(Problem::new(archive, "it is an archive in an archive; unpack the outer one"));
            } else if here.folder.folders.binary_search(&archive.with_extension("")).is_err() {
                // One that has been unpacked beside itself would list each song twice.
                self.walk(archive, Some(&here), go_on);
            }
        }
    }

    /// Adds a folder's songs. Returns `None` if it has been visited, or cannot be listed.
    fn visit(&mut self, path: &Path, parent: Option<&Ancestor>) -> Option<Ancestor> {
        if !self.visited.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
            return None;
        }
        let is_archived = files::archive_of(path).is_some();
        let folder = match Folder::list(path) {
            Ok(folder) => Arc::new(folder),
            Err(problem) => {
                if is_archived { &mut self.broken } else { &mut self.unlisted }.push(problem);
                return None;
            }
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
            let pack = parent.map_or(&folder, |parent| &parent.folder);
            self.candidates.extend(simfiles.iter().map(|path| candidate(path, pack, media)));
        }

        // One stray simfile at the top must not hide all the music beside it.
        let is_a_song = !simfiles.is_empty() && (parent.is_some() || is_archived);
        let in_song = is_a_song || parent.is_some_and(|parent| parent.in_song);
        if !in_song {
            let timed: HashSet<_> = simfiles.iter().map(|path| stem(path)).collect();
            let plain = folder.any_audio().filter(|path| !timed.contains(&stem(path)));
            let cover = Stamp::of(folder.likely_banners().take(1));
            self.candidates.extend(plain.map(|path| candidate(path, &folder, cover)));
        }
        Some(Ancestor { folder, depth: parent.map_or(0, |parent| parent.depth + 1), in_song })
    }
}
