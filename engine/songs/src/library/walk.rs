//! Goes through the song folders for the files that are songs. It opens none of them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::stamp::Stamp;
use crate::folder::{Folder, Kind, stem};
use crate::{Problem, limits};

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
    /// Where each folder really is, so that links can neither loop nor list a song twice.
    visited: HashSet<PathBuf>,
}

/// A folder whose subfolders are being walked.
struct Ancestor {
    folder: Arc<Folder>,
    /// Audio below a simfile is its effects, and not more songs.
    in_song: bool,
}

impl Walk {
    /// Walks the folders. `go_on` is given the number of songs so far, and returns false to end the walk.
    pub fn new(song_folders: &[PathBuf], go_on: &dyn Fn(usize) -> bool) -> Self {
        let mut walk = Self::default();
        for folder in song_folders {
            walk.walk(folder, go_on);
        }
        walk
    }

    fn walk(&mut self, root: &Path, go_on: &dyn Fn(usize) -> bool) {
        let walk = WalkDir::new(root).follow_links(true).max_depth(limits::FOLDER_DEPTH).sort_by_file_name();
        let mut entries = walk.into_iter();
        let mut ancestors: Vec<Ancestor> = Vec::new();
        while let Some(entry) = entries.next()
            && go_on(self.candidates.len())
        {
            let (path, depth) = match &entry {
                Ok(entry) => (entry.path(), entry.depth()),
                // Listing the folder reports why it cannot be read.
                Err(error) => (error.path().unwrap_or(root), error.depth()),
            };
            let is_subfolder = |parent: &Ancestor| {
                parent.folder.folders.binary_search_by(|it| it.as_path().cmp(path)).is_ok()
            };
            ancestors.truncate(depth);
            let visited = match ancestors.last() {
                Some(parent) if !is_subfolder(parent) => None,
                parent => self.visit(path, parent),
            };
            match visited {
                Some(ancestor) => ancestors.push(ancestor),
                None if entry.is_ok_and(|entry| entry.file_type().is_dir()) => entries.skip_current_dir(),
                None => {}
            }
        }
    }

    /// Adds a folder's songs. Returns `None` if it has been visited, or cannot be listed.
    fn visit(&mut self, path: &Path, parent: Option<&Ancestor>) -> Option<Ancestor> {
        if !self.visited.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned())) {
            return None;
        }
        let folder = match Folder::list(path) {
            Ok(folder) => Arc::new(folder),
            Err(problem) => {
                self.unlisted.push(problem);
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
        let in_song = parent.is_some_and(|parent| parent.in_song || !simfiles.is_empty());
        if !in_song {
            let timed: HashSet<_> = simfiles.iter().map(|path| stem(path)).collect();
            let plain = folder.files_of(Kind::Audio).filter(|path| !timed.contains(&stem(path)));
            let cover = Stamp::of(folder.likely_banners().take(1));
            self.candidates.extend(plain.map(|path| candidate(path, &folder, cover)));
        }
        Some(Ancestor { folder, in_song })
    }
}
