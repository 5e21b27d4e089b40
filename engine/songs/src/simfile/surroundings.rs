//! Finds the files that a simfile names, without leaving the song folders.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::files;
use crate::folder::Folder;

/// Why a name gave no file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Miss {
    Absent,
    Outside,
}

/// A simfile's folder, and how far from it the simfile may reach.
pub struct Surroundings<'a> {
    pub folder: &'a Folder,
    /// The archive or the outermost song folder that it is in, or else itself.
    boundary: &'a Path,
    is_in_archive: bool,
}

impl<'a> Surroundings<'a> {
    /// All the paths must be absolute.
    pub fn new(folder: &'a Folder, song_folders: &[PathBuf]) -> Self {
        let outermost =
            folder.path.ancestors().filter(|above| song_folders.iter().any(|songs| songs == above)).last();
        let archive = files::archive_of(&folder.path);
        Self {
            folder,
            boundary: archive.or(outermost).unwrap_or(&folder.path),
            is_in_archive: archive.is_some(),
        }
    }

    /// Follows `name` as Windows would, where most simfiles are made: in any letter case.
    pub fn find(&self, name: &str) -> Result<PathBuf, Miss> {
        if matches!(name.as_bytes(), [b'/', ..] | [_, b':', b'/', ..]) {
            return Err(Miss::Outside);
        }
        let mut path = self.folder.path.clone();
        // The limit is far above any real name, and each part costs a folder listing.
        for (count, part) in name.split('/').filter(|part| !matches!(*part, "" | ".")).enumerate() {
            match part {
                _ if count > 32 => return Err(Miss::Absent),
                ".." if path == self.boundary => return Err(Miss::Outside),
                ".." => drop(path.pop()),
                _ if path == self.folder.path => path = child(self.folder, part)?,
                _ => {
                    self.confine(&path)?;
                    path = child(&Folder::list(&path).map_err(|_| Miss::Absent)?, part)?;
                }
            }
        }
        self.admit(&path)
    }

    /// Returns `path` if it is a file, and not a link to somewhere else.
    pub fn admit(&self, path: &Path) -> Result<PathBuf, Miss> {
        self.confine(path)?;
        if files::is_file(path) { Ok(path.to_owned()) } else { Err(Miss::Absent) }
    }

    fn confine(&self, path: &Path) -> Result<(), Miss> {
        // No link in an archive is followed.
        if self.is_in_archive {
            return if path.starts_with(self.boundary) { Ok(()) } else { Err(Miss::Outside) };
        }
        let real = path.canonicalize().map_err(|_| Miss::Absent)?;
        // Players link packs in from other disks, so each folder on the way to the simfile counts where it really is.
        let on_the_way = self.folder.path.ancestors().take_while(|above| above.starts_with(self.boundary));
        let inside =
            on_the_way.filter_map(|above| above.canonicalize().ok()).any(|above| real.starts_with(above));
        if inside { Ok(()) } else { Err(Miss::Outside) }
    }
}

fn child(folder: &Folder, name: &str) -> Result<PathBuf, Miss> {
    // macOS stores accents apart from their letters.
    let loose = |name: &OsStr| name.to_string_lossy().to_lowercase().nfc().collect::<String>();
    let (name, loose_name) = (OsStr::new(name), loose(name.as_ref()));
    let children = || folder.files.iter().chain(&folder.folders);
    children()
        .find(|child| child.file_name() == Some(name))
        .or_else(|| children().find(|child| child.file_name().is_some_and(|name| loose(name) == loose_name)))
        .cloned()
        .ok_or(Miss::Absent)
}
