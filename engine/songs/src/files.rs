//! Opens files, on the disk or in a zip archive. An archive counts as a folder, so a path may go on into it:
//! `Pack.zip/Song/song.ogg`.

mod archive;

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

pub use hecatia_decoder::Reader;

pub use self::archive::Archive;
use crate::Problem;
use crate::folder::Kind;

/// Returns the archive that `path` is, or is in.
pub fn archive_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|above| Kind::of(above) == Some(Kind::Archive) && above.is_file())
}

pub fn is_folder(path: &Path) -> bool {
    match archive_of(path) {
        Some(archive) => archive == path || Archive::open(archive).is_ok_and(|it| it.has_folder(path)),
        None => path.is_dir(),
    }
}

pub fn is_file(path: &Path) -> bool {
    match archive_of(path) {
        Some(archive) => Archive::open(archive).is_ok_and(|it| it.has_file(path)),
        None => path.is_file(),
    }
}

/// Opens a file of at most `limit` bytes.
pub fn open(path: &Path, limit: u64) -> Result<Reader, Problem> {
    if let Some(archive) = archive_of(path).filter(|&archive| archive != path) {
        return Archive::open(archive)?.open_file(path, limit);
    }
    let metadata = fs::metadata(path).map_err(|error| Problem::unreadable(path, error))?;
    // Opening a pipe or a device can wait for ever.
    if !metadata.is_file() {
        return Err(Problem::new(path, "it is not a file"));
    }
    check_size(path, metadata.len(), limit)?;
    let file = File::open(path).map_err(|error| Problem::unreadable(path, error))?;
    Ok(Reader::new(file, metadata.len()))
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let mut reader = open(path, limit)?;
    let mut bytes = vec![0; reader.size() as usize];
    reader.read_exact(&mut bytes).map_err(|error| Problem::unreadable(path, error))?;
    Ok(bytes)
}

/// Reads a text file, however it was saved.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Problem> {
    hecatia_text::decode(&read(path, limit)?).map_err(|error| Problem::new(path, error))
}

fn check_size(path: &Path, size: u64, limit: u64) -> Result<(), Problem> {
    if size > limit {
        return Err(Problem::new(path, format_args!("it is over the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}
