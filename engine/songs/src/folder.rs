//! Lists a folder, and tells its files apart by their names.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::Problem;

/// What a file is, going by its extension.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Ssc,
    Sm,
    Audio,
    Picture,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "ssc" => Some(Self::Ssc),
            "sm" => Some(Self::Sm),
            "ogg" | "oga" | "mp3" | "flac" | "wav" => Some(Self::Audio),
            "png" | "jpg" | "jpeg" | "gif" | "bmp" => Some(Self::Picture),
            _ => None,
        }
    }
}

/// What a folder holds, in the order of the names.
#[derive(Debug)]
pub struct Folder {
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// For each [`Kind`], the indices of its files. A folder of thousands is asked for them once a song.
    by_kind: [Vec<usize>; 4],
}

impl Folder {
    pub fn list(path: &Path) -> Result<Self, Problem> {
        let mut folder = Self::empty(path);
        for entry in fs::read_dir(path).map_err(|error| Problem::unreadable(path, error))?.flatten() {
            // Archives made on macOS have a false `._song.sm` for each real file.
            let name = entry.file_name();
            if name.as_encoded_bytes().starts_with(b"._") || name == "__MACOSX" {
                continue;
            }
            let path = entry.path();
            let is_folder =
                entry.file_type().is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && path.is_dir());
            if is_folder {
                folder.folders.push(path);
            } else {
                folder.files.push(path);
            }
        }
        folder.files.sort();
        folder.folders.sort();
        for (index, file) in folder.files.iter().enumerate() {
            if let Some(kind) = Kind::of(file) {
                folder.by_kind[kind as usize].push(index);
            }
        }
        Ok(folder)
    }

    /// Returns the folder that `file` is in. One that cannot be listed counts as empty.
    pub fn around(file: &Path) -> Self {
        let path = file.parent().unwrap_or(file);
        Self::list(path).unwrap_or_else(|_| Self::empty(path))
    }

    fn empty(path: &Path) -> Self {
        Self { path: path.to_owned(), files: Vec::new(), folders: Vec::new(), by_kind: Default::default() }
    }

    pub fn files_of(&self, kind: Kind) -> impl Iterator<Item = &PathBuf> {
        self.by_kind[kind as usize].iter().map(|&index| &self.files[index])
    }

    /// Returns one simfile for each song, `.ssc` first. An `.sm` is left out if an `.ssc` has its name, or if each is
    /// the only one.
    pub fn simfiles(&self) -> Vec<&PathBuf> {
        let [mut simfiles, mut older] =
            [Kind::Ssc, Kind::Sm].map(|kind| self.files_of(kind).collect::<Vec<_>>());
        if (simfiles.len(), older.len()) != (1, 1) {
            let names: HashSet<_> = simfiles.iter().map(|file| stem(file)).collect();
            older.retain(|file| !names.contains(&stem(file)));
            simfiles.append(&mut older);
        }
        simfiles
    }

    /// Returns the pictures that are called a banner or a cover.
    pub fn likely_banners(&self) -> impl Iterator<Item = &PathBuf> {
        self.files_of(Kind::Picture).filter(|file| {
            let name = stem(file);
            name.contains("banner") || name.ends_with("bn") || name == "cover" || name == "folder"
        })
    }
}

/// A file's name without its extension, in lower case.
pub fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns `path` from the root and with no `..`, so that its prefixes are the folders that it is in.
pub fn absolute(path: &Path) -> Result<PathBuf, Problem> {
    let climbs = path.components().any(|part| part == Component::ParentDir);
    if climbs { path.canonicalize() } else { std::path::absolute(path) }
        .map_err(|error| Problem::unreadable(path, error))
}
