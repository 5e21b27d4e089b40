//! The player's methods for sound files.

use std::time::Instant;

use super::voices::MAX_VOICES;
use super::{Player, Sound, Voice};
use crate::music::{Beat, Grid};

impl Player {
    /// The most sounds that play or wait at once. One more stops the oldest, and spares loops while it can.
    pub const MAX_VOICES: usize = MAX_VOICES;

    /// Plays `sound` at once, even in the lead-in or a pause.
    pub fn play_sound(&mut self, sound: &Sound) -> Voice {
        self.scheduler.lock().play_sound(sound, None, Instant::now())
    }

    /// Plays `sound` on the first line of `grid` that has not been mixed, to the sample. [`Voice::beat`] gives that line.
    ///
    /// To ask again for the same sound on the same line returns the same voice, so it can be called in every frame.
    pub fn play_sound_on(&mut self, sound: &Sound, grid: Grid) -> Voice {
        self.play_sound_at(sound, grid.next(self.earliest_cue()))
    }

    /// Plays `sound` on `beat`, to the sample, whatever tempo changes and pauses come first. If that beat has been mixed
    /// already, it plays at once.
    pub fn play_sound_at(&mut self, sound: &Sound, beat: Beat) -> Voice {
        self.scheduler.lock().play_sound(sound, Some(beat), Instant::now())
    }

    /// Fades `voice` out within 10 ms. If it is still waiting, it is never heard.
    pub fn stop_sound(&mut self, voice: Voice) {
        self.scheduler.lock().stop_sounds(|other| other == voice, Instant::now());
    }

    /// Stops every voice. The music goes on.
    pub fn stop_sounds(&mut self) {
        self.scheduler.lock().stop_sounds(|_| true, Instant::now());
    }

    /// Glides `voice` to another [volume](Sound::volume).
    pub fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.scheduler.lock().change_sound(voice, |sound| sound.volume(volume), Instant::now());
    }

    /// Gives `voice` another [pitch](Sound::pitch).
    pub fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.scheduler.lock().change_sound(voice, |sound| sound.pitch(pitch), Instant::now());
    }

    /// Glides `voice` to another [pan](Sound::pan).
    pub fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.scheduler.lock().change_sound(voice, |sound| sound.pan(pan), Instant::now());
    }

    /// Returns whether `voice` is waiting or being heard. It goes by the clock, so a sound also ends with no device.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.scheduler.lock().is_playing(voice, Instant::now())
    }

    /// Sets the volume of every [`Sound`] that it plays, from 0 to 1, and not of the music.
    pub fn set_sound_gain(&mut self, gain: f32) {
        self.scheduler.lock().change_mix(|mix| mix.sound_gain = gain);
    }
}
