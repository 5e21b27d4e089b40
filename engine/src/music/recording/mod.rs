//! Recorded music: where its beats fall, and its samples as they are streamed.

mod beat_map;
mod buffer;
mod looping;
mod playback;

use std::fmt;
use std::sync::Arc;

#[cfg(test)]
pub(crate) use buffer::BufferFiller;
pub(super) use looping::{Loop, Metre};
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
/// performance at a time, and one that runs far faster than real time has gaps. Its first seconds are
/// kept, so it can be started again without a gap. To loop a file, see [`Music`](super::Music).
#[derive(Clone)]
pub struct Recording {
    pub(super) beats: Arc<BeatMap>,
    audio: Audio,
}

#[derive(Clone)]
enum Audio {
    Stream(Arc<StreamBuffer>),
    Loop(Arc<Loop>),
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
        Ok((Self { beats: Arc::new(beats), audio: Audio::Stream(buffer) }, filler))
    }

    pub(super) fn looping(audio: Loop) -> Self {
        let end = Seconds(audio.length as f64 / f64::from(audio.samples.rate));
        let beats =
            BeatMap::new(vec![(Beat(0.0), Seconds(0.0)), (audio.beats, end)]).expect("a loop has a length");
        Self { beats: Arc::new(beats), audio: Audio::Loop(Arc::new(audio)) }
    }

    /// Returns the beats after which it goes round, if it does.
    pub(super) fn loop_length(&self) -> Option<Beat> {
        match &self.audio {
            Audio::Stream(_) => None,
            Audio::Loop(audio) => Some(audio.beats),
        }
    }
}

impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        match (&self.audio, &other.audio) {
            (Audio::Stream(one), Audio::Stream(other)) => Arc::ptr_eq(one, other),
            (Audio::Loop(one), Audio::Loop(other)) => {
                Arc::ptr_eq(&one.samples, &other.samples) && one.beats == other.beats
            }
            _ => false,
        }
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("tempo", &self.tempo()).finish_non_exhaustive()
    }
}
