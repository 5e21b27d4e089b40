//! Reads a text file, however it was saved.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::Problem;

pub fn read(path: &Path, limit: u64) -> Result<String, Problem> {
    let size = size_of_file(path)?;
    if size > limit {
        return Err(Problem::new(path, format_args!("it is over the limit of {} MiB", limit >> 20)));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    File::open(path)
        .and_then(|file| file.take(limit).read_to_end(&mut bytes))
        .map_err(|error| Problem::unreadable(path, error))?;
    hecatia_text::decode(&bytes).map_err(|error| Problem::new(path, error))
}

/// Refuses pipes and devices, since opening one can wait for ever.
pub fn size_of_file(path: &Path) -> Result<u64, Problem> {
    let metadata = fs::metadata(path).map_err(|error| Problem::unreadable(path, error))?;
    if metadata.is_file() { Ok(metadata.len()) } else { Err(Problem::new(path, "it is not a file")) }
}
