//! Sounds that are decoded into memory, and the sampler that plays them.

mod sampler;
mod samples;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub(crate) use sampler::Sampler;
pub(super) use sampler::interpolate;
pub(super) use samples::{PackedFrame, Samples, pack, unpack};

use super::Seconds;
use super::performer::clamp_or_zero;
use crate::Error;

/// A sound effect in memory, with the way that it is to be played.
///
/// Clones share their samples. So a method such as [`Sound::volume`], which returns a changed clone, allocates nothing.
///
/// ```no_run
/// use hecatia_engine::audio::{Player, Sound};
///
/// let shot = Sound::load("shot.wav")?;
/// let mut player = Player::new();
/// player.play_sound(&shot.volume(0.5).pan(-1.0));
/// # Ok::<(), hecatia_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Sound {
    pub(super) samples: Arc<Samples>,
    pub(crate) volume: f32,
    pub(crate) pitch: f32,
    pub(crate) pan: f32,
    pub(crate) is_looped: bool,
    pub(crate) voices: usize,
}

impl Sound {
    /// The most frames that a sound or a [`Music`](super::Music) may have: 20 minutes at 48 kHz. Each takes 4 bytes.
    pub const MAX_FRAMES: usize = 20 * 60 * 48_000;

    /// Decodes a WAV, Ogg, FLAC, MP3, Opus, M4A or AIFF file, whatever its extension.
    ///
    /// # Errors
    ///
    /// The file cannot be read, is in no such format, is cut short or empty, or has over [`Sound::MAX_FRAMES`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Samples::load(path).map(Self::new).map_err(|cause| Error::in_file(path.display(), cause))
    }

    /// Decodes the contents of such a file, as `include_bytes!` gives them.
    ///
    /// # Errors
    ///
    /// As for [`Sound::load`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Samples::from_bytes(bytes).map(Self::new).map_err(Error::Recording)
    }

    /// Makes a sound of left and right samples from −1 to 1.
    ///
    /// # Errors
    ///
    /// There are no frames or over [`Sound::MAX_FRAMES`], or the rate is not from 8 to 384 kHz.
    pub fn from_frames(sample_rate: u32, frames: &[[f32; 2]]) -> Result<Self, Error> {
        Samples::from_frames(sample_rate, frames).map(Self::new).map_err(Error::Recording)
    }

    /// Returns the same sound at `volume` times the file's amplitude, from 0 to 8.
    #[must_use]
    pub fn volume(&self, volume: f32) -> Self {
        Self { volume: clamp_or_zero(volume, 0.0, 8.0), ..self.clone() }
    }

    /// Returns the same sound at `pitch` times the file's speed, from 1/16 to 16. At 2 it is an octave higher.
    #[must_use]
    pub fn pitch(&self, pitch: f32) -> Self {
        Self { pitch: if pitch.is_nan() { 1.0 } else { pitch.clamp(1.0 / 16.0, 16.0) }, ..self.clone() }
    }

    /// Returns the same sound placed from −1 on the left to 1 on the right.
    #[must_use]
    pub fn pan(&self, pan: f32) -> Self {
        Self { pan: clamp_or_zero(pan, -1.0, 1.0), ..self.clone() }
    }

    /// Returns the same sound, going round without a gap until it is stopped.
    #[must_use]
    pub fn looped(&self) -> Self {
        Self { is_looped: true, ..self.clone() }
    }

    /// Returns the same sound, of which at most `count` play at once. One more stops the oldest.
    #[must_use]
    pub fn voices(&self, count: usize) -> Self {
        Self { voices: count.max(1), ..self.clone() }
    }

    /// Returns how long one pass lasts, at its pitch.
    #[must_use]
    pub fn duration(&self) -> Seconds {
        Seconds(self.samples.frames.len() as f64 / self.frames_per_second())
    }

    /// Returns the file's frames in a second.
    #[must_use]
    pub fn sample_rate(&self) -> u32 {
        self.samples.rate
    }

    /// Returns the file's left and right samples, from −1 to 1.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = [f32; 2]> {
        self.samples.frames.iter().copied().map(unpack)
    }

    /// Returns one of those frames, or silence if the file has no such frame.
    #[must_use]
    pub fn frame(&self, index: usize) -> [f32; 2] {
        self.samples.frames.get(index).copied().map_or([0.0; 2], unpack)
    }

    /// Returns whether the two were made from one file, however each is played.
    pub(crate) fn is_same_file(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.samples, &other.samples)
    }

    fn frames_per_second(&self) -> f64 {
        f64::from(self.samples.rate) * f64::from(self.pitch)
    }

    fn new(samples: Samples) -> Self {
        Self {
            samples: samples.into(),
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            is_looped: false,
            voices: usize::MAX,
        }
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        let settings = |it: &Self| (it.volume, it.pitch, it.pan, it.is_looped, it.voices);
        self.is_same_file(other) && settings(self) == settings(other)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sound").field("duration", &self.duration()).finish_non_exhaustive()
    }
}
