//! Decodes Vorbis, Opus, MP3, AAC, ALAC, FLAC, WAV and AIFF, for the engine's sounds and for the song reader.
//!
//! It adds to Symphonia what keeps audio on its beats: an encoder's delay is dropped, a seek is exact, and damage
//! becomes silence of the same length. Nothing here opens a path, plays or resamples.

#![warn(missing_docs)]

mod codec;
mod container;
mod decoder;
mod mp3;
mod mp4;
mod reader;
mod wrapping;

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

pub use container::Container;
pub use decoder::{Decoder, Frame};
pub use reader::Reader;

/// What to make of the 25 to 50 ms that an encoder puts before the music in an MP3. Other formats say what to drop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Start {
    /// Drop it, so that times are those of the original recording.
    Trimmed,
    /// Keep what StepMania keeps, since a simfile's offset was set by ear with it there.
    AsInStepMania,
}

/// Why a file cannot be decoded, in words that follow its name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BadAudio(String);

impl BadAudio {
    fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    fn unreadable(error: impl Display) -> Self {
        Self(format!("cannot read it: {error}"))
    }
}

impl Display for BadAudio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadAudio {}
