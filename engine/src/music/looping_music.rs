//! A sound file with a steady beat, as music.

use std::path::Path;

use super::recording::{Loop, Metre};
use super::{Beat, Recording, Score, Seconds, Sound, Tempo};
use crate::Error;

/// A sound file with a steady beat, which goes round without a gap and drives the beat clock.
///
/// It is decoded into memory, and clones share that. It is played wherever a [`Score`] is.
///
/// ```no_run
/// use hecatia_engine::audio::{Music, Player};
///
/// let music = Music::load("loop.ogg", 120.0)?;
/// let mut player = Player::start(music);
/// let beat = player.beat();
/// # Ok::<(), hecatia_engine::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Music {
    sound: Sound,
    /// For errors.
    file: Option<String>,
    tempo: Tempo,
    first_beat: Seconds,
    beats_per_bar: u32,
    beats: Option<u32>,
}

impl Music {
    /// Decodes a file whose tempo is `bpm`, in bars of four beats from its very start.
    ///
    /// # Errors
    ///
    /// As for [`Sound::load`], or `bpm` is not in [`Tempo::BPM_RANGE`].
    pub fn load(path: impl AsRef<Path>, bpm: f64) -> Result<Self, Error> {
        Self::new(Sound::load(&path)?, Some(path.as_ref().display().to_string()), bpm)
    }

    /// Decodes the contents of such a file, as `include_bytes!` gives them.
    ///
    /// # Errors
    ///
    /// As for [`Music::load`].
    pub fn from_bytes(bytes: &[u8], bpm: f64) -> Result<Self, Error> {
        Self::from_sound(&Sound::from_bytes(bytes)?, bpm)
    }

    /// Makes music of a sound's file, at the sound's volume.
    ///
    /// # Errors
    ///
    /// `bpm` is not in [`Tempo::BPM_RANGE`].
    pub fn from_sound(sound: &Sound, bpm: f64) -> Result<Self, Error> {
        Self::new(sound.pitch(1.0), None, bpm)
    }

    /// Puts beat 0 at `time` in the file, and starts there.
    ///
    /// # Errors
    ///
    /// The file has no such time.
    pub fn first_beat(self, time: Seconds) -> Result<Self, Error> {
        let end = self.sound.duration().0;
        if !(0.0..end).contains(&time.0) {
            return Err(self.error(format!("its first beat must be from 0 to {end:.2} s, not {}", time.0)));
        }
        Self { first_beat: time, ..self }.checked()
    }

    /// Makes it go round after `count` beats, in place of the number that its length suggests.
    ///
    /// # Errors
    ///
    /// `count` is 0, or is over a bar more than the file has.
    pub fn beats(self, count: u32) -> Result<Self, Error> {
        Self { beats: Some(count), ..self }.checked()
    }

    /// Sets the length of a bar. Changes of tempo or of music wait for a bar line.
    ///
    /// # Errors
    ///
    /// `count` is not from 1 to 16.
    pub fn beats_per_bar(self, count: u32) -> Result<Self, Error> {
        if !(1..=16).contains(&count) {
            return Err(self.error(format!("a bar must have 1 to 16 beats, not {count}")));
        }
        Ok(Self { beats_per_bar: count, ..self })
    }

    /// Plays it at `volume` times the file's amplitude, from 0 to 8.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { sound: self.sound.volume(volume), ..self }
    }

    /// Returns the tempo that it was given.
    #[must_use]
    pub fn tempo(&self) -> Tempo {
        self.tempo
    }

    /// Returns the number of beats after which it goes round.
    #[must_use]
    pub fn length(&self) -> Beat {
        self.to_loop().beats
    }

    /// Returns `score` played over this music, at this music's tempo. Its notes and effects follow the file's beats.
    #[must_use]
    pub fn under(&self, score: &Score) -> Score {
        score.over(Recording::looping(self.to_loop())).with_tempo(self.tempo)
    }

    fn new(sound: Sound, file: Option<String>, bpm: f64) -> Result<Self, Error> {
        let music = Self {
            sound,
            file,
            tempo: Tempo::nearest(120.0),
            first_beat: Seconds(0.0),
            beats_per_bar: 4,
            beats: None,
        };
        let (least, most) = Tempo::BPM_RANGE.into_inner();
        match Tempo::from_bpm(bpm) {
            Some(tempo) => Ok(Self { tempo, ..music }),
            None => Err(music.error(format!("its tempo must be from {least} to {most} BPM, not {bpm}"))),
        }
    }

    fn checked(self) -> Result<Self, Error> {
        let length = self.tempo.beat_at(Seconds(self.sound.duration().0 - self.first_beat.0)).0;
        match self.beats {
            Some(count) if count == 0 || f64::from(count) > length + f64::from(self.beats_per_bar) => {
                Err(self.error(format!("it is {length:.1} beats long, so it cannot go round after {count}")))
            }
            _ => Ok(self),
        }
    }

    fn error(&self, cause: String) -> Error {
        match &self.file {
            Some(file) => Error::in_file(file, cause),
            None => Error::Recording(cause),
        }
    }

    fn to_loop(&self) -> Loop {
        let rate = f64::from(self.sound.sample_rate());
        let last = self.sound.frames().len() as i64 - 1;
        let metre = Metre {
            beat: self.tempo.time_of(Beat(1.0)).0 * rate,
            first_beat: ((self.first_beat.0 * rate).round() as i64).min(last),
            beats_per_bar: self.beats_per_bar,
            beats: self.beats,
        };
        Loop::new(self.sound.samples.clone(), &metre, self.sound.volume)
    }
}

impl From<&Music> for Score {
    fn from(music: &Music) -> Self {
        music.under(&Self::silent(music.beats_per_bar))
    }
}

impl From<Music> for Score {
    fn from(music: Music) -> Self {
        Self::from(&music)
    }
}
