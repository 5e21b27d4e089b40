//! Audio files: what they hold, their samples and how loud they are. Nothing here plays or resamples.

mod decoder;
mod loudness;

use std::path::{Path, PathBuf};

use hecatia_decoder::Container;
pub use hecatia_decoder::{Frame, Start};
use serde::{Deserialize, Serialize};

pub use self::decoder::Decoder;
pub use self::loudness::Loudness;
pub(crate) use self::loudness::Meter;
use crate::{Problem, Seconds, files};

/// A song's audio file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Audio {
    /// Where it is.
    pub path: PathBuf,
    /// How long it is, if the file says. In a library, that of an MP3 without a length tag is an estimate.
    pub length: Option<Seconds>,
    /// Where its time starts. The song's beats only fit the audio when it is decoded this way.
    pub start: Start,
}

/// Whether to read a whole file for a length that its header only hints at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Glance,
    Exact,
}

impl Audio {
    pub(crate) fn of_simfile(path: &Path, start: Start, effort: Effort) -> Result<Self, Problem> {
        let header = read_header(path, start)?;
        let length = if effort == Effort::Exact { header.into_exact_seconds() } else { header.seconds() };
        Ok(Self { path: path.to_owned(), length: length.map(Seconds), start })
    }

    /// Opens the file for streaming, on the same clock as the song's beats.
    pub fn open(&self) -> Result<Decoder, Problem> {
        Decoder::open(&self.path, self.start)
    }
}

/// Reads the header of an audio file.
pub(crate) fn read_header(path: &Path, start: Start) -> Result<Container, Problem> {
    Container::open(files::open(path, u64::MAX)?, start).map_err(|cause| Problem::new(path, cause))
}
