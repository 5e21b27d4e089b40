//! The effects of a score that are sound files, while they play.

use super::chord::Chord;
use super::pitch::frequency_ratio;
use super::synth::{MAX_BLOCK, SampleRate};
use super::{Effect, Programme, Sampler, Track};

/// One more than this replaces the oldest.
const VOICES: usize = 24;

/// It names its sound and does not hold it, so that the audio callback is never the one to free that.
struct Voice {
    track: Track,
    effect: Effect,
    pitch: f32,
    pan: f32,
    sampler: Sampler,
}

pub struct SoundEffects {
    rate: SampleRate,
    /// Oldest first, in memory that is reserved once.
    voices: Vec<Voice>,
    block: [[f32; 2]; MAX_BLOCK],
}

impl SoundEffects {
    pub fn new(rate: SampleRate) -> Self {
        Self { rate, voices: Vec::with_capacity(VOICES), block: [[0.0; 2]; MAX_BLOCK] }
    }

    /// Starts `effect` on the next frame. If it is raised, its file is taken for the root of `chord`.
    pub fn play(&mut self, track: Track, effect: Effect, chord: Chord, pan: f32) {
        if self.voices.len() == VOICES {
            self.voices.remove(0);
        }
        let pitch = frequency_ratio(chord.semitones_up(effect.steps_up) as f32);
        self.voices.push(Voice { track, effect, pitch, pan, sampler: Sampler::new(self.rate.hertz()) });
    }

    pub fn clear(&mut self) {
        self.voices.clear();
    }

    /// Returns the next `frames` frames, or none if nothing is playing.
    pub fn render(&mut self, programme: &Programme, frames: usize) -> &[[f32; 2]] {
        let block = &mut self.block[..if self.voices.is_empty() { 0 } else { frames }];
        block.fill([0.0; 2]);
        self.voices.retain_mut(|voice| {
            let Some(sound) = programme.score(voice.track).and_then(|score| score.sound(voice.effect)) else {
                return false;
            };
            let mut placed = sound.pitch(sound.pitch * voice.pitch).pan(sound.pan + voice.pan);
            placed.is_looped = false;
            voice.sampler.add_to(block, &placed, f32::from(voice.effect.percent) / 100.0)
        });
        block
    }
}
