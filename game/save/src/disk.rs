//! Writes files so that nothing is ever lost.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;
use hecatia_data::FileError;

/// Replaces the file at once, so that at every moment it is whole: as it was, or as it is to be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // A link into someone's dotfiles stays a link.
        let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| FileError::writing(path, error))
}

/// Renames `a.b` to `a.damaged-N.b`, and returns the new path.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let aside = free_name(path, "damaged")?;
    fs::rename(path, &aside).map(|()| aside)
}

/// Copies `a.b` to `a.LABEL-N.b`.
pub fn keep_copy(path: &Path, label: &str) -> Result<(), FileError> {
    let copied = free_name(path, label).and_then(|copy| fs::copy(path, copy));
    copied.map(drop).map_err(|error| FileError::writing(path, error))
}

/// Returns the time in UTC, as `2031-12-24-183000`.
pub fn time_stamp() -> String {
    let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH));
    now.to_string().replace('T', "-").replace([':', 'Z'], "")
}

fn free_name(path: &Path, label: &str) -> io::Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let mut names = (1..1000).map(|number| path.with_extension(format!("{label}-{number}.{extension}")));
    Ok(names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?)
}
