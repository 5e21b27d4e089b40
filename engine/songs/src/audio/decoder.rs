//! Streams an audio file as stereo frames.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Frame, Start};
use crate::{Problem, Seconds, files};

/// Decodes a packet at a time, at the file's own rate. It reads the disk, so keep it out of the audio callback.
pub struct Decoder {
    path: PathBuf,
    inner: hecatia_decoder::Decoder,
}

impl Decoder {
    /// Opens a Vorbis, Opus, MP3, AAC, ALAC, FLAC, WAV or AIFF file, whatever its extension.
    /// For a song, use [`Audio::open`](crate::Audio::open).
    pub fn open(path: &Path, start: Start) -> Result<Self, Problem> {
        let inner = hecatia_decoder::Decoder::open(files::open(path, u64::MAX)?, start);
        Ok(Self { path: path.to_owned(), inner: inner.map_err(|cause| Problem::new(path, cause))? })
    }

    /// Returns the frames in a second.
    #[must_use]
    pub fn sample_rate(&self) -> u32 {
        self.inner.sample_rate()
    }

    /// Returns the time of the next frame.
    #[must_use]
    pub fn position(&self) -> Seconds {
        Seconds(self.inner.position())
    }

    /// Fills `frames` and returns how many it wrote, which is fewer only at the end. Damaged packets
    /// come out as silence of the same length, so the music after them stays on its beats.
    pub fn read(&mut self, frames: &mut [Frame]) -> Result<usize, Problem> {
        self.inner.read(frames).map_err(|cause| Problem::new(&self.path, cause))
    }

    /// Moves to the frame nearest `time`, exactly. Past the end, there is nothing left to read.
    pub fn seek(&mut self, time: Seconds) -> Result<(), Problem> {
        self.inner.seek(time.0).map_err(|cause| Problem::new(&self.path, cause))
    }

    /// Decodes the rest, and hands it to `listen` a piece at a time.
    pub(crate) fn drain(
        &mut self,
        mut listen: impl FnMut(&[Frame]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut frames = vec![[0.0; 2]; 4096];
        while let count @ 1.. = self.read(&mut frames)? {
            listen(&frames[..count])?;
        }
        Ok(())
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder")
            .field("path", &self.path)
            .field("position", &self.position())
            .finish_non_exhaustive()
    }
}
