//! Lists a folder, and tells its files apart by their names.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::Problem;
use crate::files::{self, Archive};

/// What a file is, going by its extension.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Ssc,
    Sm,
    Dwi,
    Osu,
    /// A simfile in a format that is not read.
    OtherSimfile,
    Audio,
    /// Audio in a format that is not read.
    OtherAudio,
    Picture,
    Archive,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "ssc" => Some(Self::Ssc),
            "sm" => Some(Self::Sm),
            "dwi" => Some(Self::Dwi),
            "osu" => Some(Self::Osu),
            "sma" | "ksf" | "ucs" | "bms" | "bme" | "bml" | "pms" | "qua" => Some(Self::OtherSimfile),
            "ogg" | "oga" | "opus" | "mp3" | "m4a" | "aac" | "flac" | "wav" | "aif" | "aiff" => {
                Some(Self::Audio)
            }
            "wma" | "ape" | "wv" | "mpc" | "tta" | "dsf" | "m4p" | "mka" | "weba" | "mp2" | "ac3" | "spx" => {
                Some(Self::OtherAudio)
            }
            "zip" | "smzip" | "osz" => Some(Self::Archive),
            "png" | "jpg" | "jpeg" | "gif" | "bmp" => Some(Self::Picture),
            _ => None,
        }
    }

    pub fn is_simfile(self) -> bool {
        matches!(self, Self::Ssc | Self::Sm | Self::Dwi | Self::Osu)
    }
}

/// What a folder holds, in the order of the names.
#[derive(Debug)]
pub struct Folder {
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// For each [`Kind`], the indices of its files. A folder of thousands is asked for them once a song.
    by_kind: [Vec<usize>; Kind::Archive as usize + 1],
}

impl Folder {
    pub fn list(path: &Path) -> Result<Self, Problem> {
        let mut folder = Self::empty(path);
        for (path, is_folder) in children(path)? {
            // Archives made on macOS have a false `._song.sm` for each real file.
            let name = path.file_name().unwrap_or_default();
            if name.as_encoded_bytes().starts_with(b"._") || name == "__MACOSX" {
                continue;
            }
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

    /// Returns one simfile for each song, in the newest format. One is left out if a newer has its name, or if each is
    /// the only one. Beatmaps count only where there is nothing else, and a song has one for each chart.
    pub fn simfiles(&self) -> Vec<&PathBuf> {
        let mut simfiles: Vec<_> = self.files_of(Kind::Ssc).collect();
        for kind in [Kind::Sm, Kind::Dwi] {
            let mut older: Vec<_> = self.files_of(kind).collect();
            if !older.is_empty() && (simfiles.len(), older.len()) != (1, 1) {
                let names: HashSet<_> = simfiles.iter().map(|file| stem(file)).collect();
                older.retain(|file| !names.contains(&stem(file)));
                simfiles.append(&mut older);
            }
        }
        if simfiles.is_empty() {
            simfiles.extend(self.files_of(Kind::Osu));
        }
        simfiles
    }

    /// Returns the audio files, with those that cannot be decoded last.
    pub fn any_audio(&self) -> impl Iterator<Item = &PathBuf> {
        self.files_of(Kind::Audio).chain(self.files_of(Kind::OtherAudio))
    }

    /// Returns the pictures that are called a banner or a cover.
    pub fn likely_banners(&self) -> impl Iterator<Item = &PathBuf> {
        self.files_of(Kind::Picture).filter(|file| {
            let name = stem(file);
            name.contains("banner") || name.ends_with("bn") || name == "cover" || name == "folder"
        })
    }
}

/// Returns what is in a folder or an archive, and whether each is a folder.
fn children(folder: &Path) -> Result<Vec<(PathBuf, bool)>, Problem> {
    if let Some(archive) = files::archive_of(folder) {
        return Ok(Archive::open(archive)?.list(folder));
    }
    let entries = fs::read_dir(folder).map_err(|error| Problem::unreadable(folder, error))?;
    let child = |entry: fs::DirEntry| {
        let path = entry.path();
        let is_folder =
            entry.file_type().is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && path.is_dir());
        (path, is_folder)
    };
    Ok(entries.flatten().map(child).collect())
}

/// A file's name without its extension, in lower case.
pub fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns `path` from the root and with no `..`, so that its prefixes are the folders that it is in.
pub fn absolute(path: &Path) -> Result<PathBuf, Problem> {
    let climbs = |path: &Path| path.components().any(|part| part == Component::ParentDir);
    let on_disk = files::archive_of(path).unwrap_or(path);
    let inside = path.strip_prefix(on_disk).ok().filter(|inside| !climbs(inside));
    let inside = inside.ok_or_else(|| Problem::new(path, "a path in an archive cannot have `..`"))?;
    let mut absolute = if climbs(on_disk) { on_disk.canonicalize() } else { std::path::absolute(on_disk) }
        .map_err(|error| Problem::unreadable(path, error))?;
    absolute.extend(inside);
    Ok(absolute)
}
