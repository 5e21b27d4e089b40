//! Audio files: what they hold, their samples and how loud they are. Nothing here plays or resamples.

mod codec;
mod container;
mod decoder;
mod loudness;
mod mp3;
mod mp4;
mod wrapping;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub(crate) use self::container::Container;
pub use self::decoder::{Decoder, Frame};
pub use self::loudness::Loudness;
pub(crate) use self::loudness::Meter;
use crate::{Problem, Seconds};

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

/// What to make of the 25 to 50 ms that an encoder puts before the music in an MP3. Other formats say what to drop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Start {
    /// Drop it, so that times are those of the original recording.
    Trimmed,
    /// Keep what StepMania keeps, since a simfile's offset was set by ear with it there.
    AsInStepMania,
}

/// Whether to read a whole file for a length that its header only hints at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Glance,
    Exact,
}

impl Audio {
    pub(crate) fn of_simfile(path: &Path, start: Start, effort: Effort) -> Result<Self, Problem> {
        let length = Container::open(path, start)?.into_length(effort);
        Ok(Self { path: path.to_owned(), length, start })
    }

    /// Opens the file for streaming, on the same clock as the song's beats.
    pub fn open(&self) -> Result<Decoder, Problem> {
        Decoder::open(&self.path, self.start)
    }
}
