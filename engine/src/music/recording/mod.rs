//! Recorded music: where its beats fall, and its samples as they are streamed.

mod beat_map;
mod buffer;
mod playback;

use std::fmt;
use std::sync::Arc;

#[cfg(test)]
pub(crate) use buffer::BufferFiller;
pub(super) use playback::Playback;

use self::beat_map::BeatMap;
use self::buffer::StreamBuffer;
use super::{Beat, Seconds, Tempo};
use crate::Error;

/// A decoder. It is called from a thread of its own, so it may read the disk.
pub trait Source: Send + 'static {
    /// Returns the frames in a second.
    fn sample_rate(&self) -> u32;

    /// Moves to the frame nearest `time`, which is never negative.
    fn seek(&mut self, time: Seconds);

    /// Fills `frames` with left and right samples from −1 to 1, and returns how many it wrote. The rest is silence.
    fn read(&mut self, frames: &mut [[f32; 2]]) -> usize;
}

/// Audio to play [under a score](super::Score::over), which then keeps the recording's time.
///
/// It is decoded a few seconds ahead of the speaker, until its last clone is dropped. So it can be in one
/// performance at a time, and one that runs far faster than real time has gaps.
#[derive(Clone)]
pub struct Recording {
    pub(super) beats: Arc<BeatMap>,
    buffer: Arc<StreamBuffer>,
}

impl Recording {
    /// Decodes the first seconds of `source`, and starts the thread that decodes the rest.
    ///
    /// Each of `marks` is a beat and the time in the audio at which it falls. Between two marks the tempo is
    /// steady, and two on one beat are a stop. Beyond the ends, the nearest tempo goes on.
    ///
    /// # Errors
    ///
    /// Neither the beats nor the times may fall, the times must differ, and there must be at least two beats.
    pub fn stream(source: impl Source, marks: Vec<(Beat, Seconds)>) -> Result<Self, Error> {
        let (recording, filler) = Self::without_thread(source, marks)?;
        filler.spawn().map_err(|error| Error::Recording(error.to_string()))?;
        Ok(recording)
    }

    /// Returns the tempo that it has for most of its time.
    #[must_use]
    pub fn tempo(&self) -> Tempo {
        self.beats.usual
    }

    /// Returns the time in the audio at which `beat` falls.
    #[must_use]
    pub fn time_of(&self, beat: Beat) -> Seconds {
        self.beats.time_of(beat)
    }

    /// Makes a recording with no thread. The caller must keep its buffer filled.
    pub(crate) fn without_thread<S: Source>(
        source: S,
        marks: Vec<(Beat, Seconds)>,
    ) -> Result<(Self, buffer::BufferFiller<S>), Error> {
        let beats = BeatMap::new(marks).map_err(|cause| Error::Recording(cause.to_owned()))?;
        let (buffer, filler) = StreamBuffer::new(source, beats.time_of(Beat(0.0)));
        Ok((Self { beats: Arc::new(beats), buffer }, filler))
    }
}

impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.buffer, &other.buffer)
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("tempo", &self.tempo()).finish_non_exhaustive()
    }
}
