//! The synthesizer. It is told what to play now, and knows nothing of beats to come.
//!
//! ```text
//! warp ─ music voices ──┬─────────────────────┬─ muffle ─┬─ limiter ─ gain
//!                       ├─ sends ─ echo, reverb          │
//!       effect voices ──┴────────────────────────────────┘
//! ```

mod contour;
mod delay;
mod echo;
mod filter;
mod limiter;
mod muffle;
mod oscillator;
mod pool;
mod reverb;
mod sample_rate;
mod smoothed;
mod string;
#[cfg(test)]
mod tests;
mod voice;
mod warp;
mod wavetable;

use echo::Echo;
pub use limiter::Limiter;
use muffle::Muffle;
use pool::Pool;
use reverb::Reverb;
pub use sample_rate::SampleRate;
use smoothed::Smoothed;
pub use voice::NoteStart;
use voice::Sends;
use warp::{Drift, Warp, WarpResponse};
use wavetable::Wavetables;

use super::instrument::{self, Room};
use super::pitch::frequency_ratio;
use super::{Seconds, Tempo};

/// The most frames that [`Synth::render`] takes at once.
pub const MAX_BLOCK: usize = 256;

const MUSIC_VOICES: usize = 40;
const EFFECT_VOICES: usize = 24;
const GAIN_FADE: Seconds = Seconds(0.1);
/// How long the echo and the reverb take to change.
const ROOM_FADE: Seconds = Seconds(0.05);

/// Which voices play a note. They are kept apart so that a busy moment never takes the music's voices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bus {
    Music,
    Effects,
}

/// Voices, and the mix that they go through.
pub struct Synth {
    /// The factor on the finished output.
    pub gain: Smoothed,
    /// The factor on the music's voices.
    pub music_gain: Smoothed,
    tables: Wavetables,
    music: Pool,
    effects: Pool,
    echo: Echo,
    reverb: Reverb,
    muffle: Muffle,
    warp: Warp,
    limiter: Limiter,
}

impl Synth {
    /// Creates a silent synthesizer, with all the memory it will need.
    pub fn new(rate: SampleRate, room: Room, tempo: Tempo) -> Self {
        Self {
            gain: Smoothed::new(1.0, GAIN_FADE, rate),
            music_gain: Smoothed::new(1.0, GAIN_FADE, rate),
            tables: Wavetables::new(),
            music: Pool::new(MUSIC_VOICES, rate),
            effects: Pool::new(EFFECT_VOICES, rate),
            echo: Echo::new(tempo.time_of(room.echo_delay), room.echo_feedback, rate),
            reverb: Reverb::new(room.reverb_decay, rate),
            muffle: Muffle::new(rate),
            warp: Warp::new(rate),
            limiter: Limiter::new(rate),
        }
    }

    /// Starts a note on the next frame rendered.
    pub fn play(&mut self, bus: Bus, note_start: &NoteStart) {
        let drift = self.warp.latest();
        match bus {
            Bus::Music => {
                self.music.play(note_start, WarpResponse::of(note_start.hertz), drift, &self.tables)
            }
            Bus::Effects => self.effects.play(note_start, WarpResponse::Firm, drift, &self.tables),
        }
    }

    /// Lets go of every note of the music, so that each dies away as its instrument does.
    pub fn release_music(&mut self) {
        self.music.release();
    }

    /// Glides to another echo and reverb. What is sounding in them rings on.
    pub fn set_room(&mut self, room: Room, tempo: Tempo) {
        self.echo.aim_at(tempo.time_of(room.echo_delay), room.echo_feedback);
        self.reverb.aim_at(room.reverb_decay);
    }

    /// Puts the gain, the muffle and the warp where they are heading.
    pub fn finish_fades(&mut self) {
        self.gain.arrive();
        self.music_gain.arrive();
        self.muffle.arrive();
        self.warp.arrive();
    }

    /// Fades the muffle in or out.
    pub fn muffle(&mut self, on: bool) {
        self.muffle.set(on);
    }

    /// Glides to a warp of `amount`, from 0 to 1.
    pub fn warp(&mut self, amount: f32) {
        self.warp.set(amount);
    }

    /// Overwrites `out`, which is at most [`MAX_BLOCK`] long, with the next frames. If it `is_backed`, what it
    /// holds already is part of the music. `sounds` is empty, or has frames to add to the effects.
    pub fn render(&mut self, out: &mut [[f32; 2]], is_backed: bool, sounds: &[[f32; 2]]) {
        if !is_backed {
            out.fill([0.0; 2]);
            if sounds.is_empty() && self.is_at_rest() {
                return;
            }
        }
        let drifts = self.warp.render(out.len(), &self.tables);
        let music = self.music.render(drifts, &self.tables);
        let effects = self.effects.render(drifts, &self.tables);
        for (index, frame) in out.iter_mut().enumerate() {
            let music = music[index];
            let effects = effects[index];
            let level = self.music_gain.advance();
            let echo = self.echo.process(music.echo * level + effects.echo);
            let reverb = self.reverb.process(music.reverb * level + effects.reverb);
            let backdrop = self.muffle.process(add(scale(add(music.dry, *frame), level), add(echo, reverb)));
            let sound = sounds.get(index).copied().unwrap_or_default();
            let limited = self.limiter.process(add(backdrop, add(effects.dry, sound)));
            *frame = scale(limited, self.gain.advance());
        }
    }

    /// Returns whether the next frames are silent, and rendering them would change nothing that can be heard.
    fn is_at_rest(&self) -> bool {
        let is_dry = !self.echo.is_used && !self.reverb.is_used;
        let is_steady = self.gain.has_arrived()
            && self.music_gain.has_arrived()
            && self.muffle.is_off()
            && self.limiter.is_idle();
        is_dry && is_steady && self.warp.is_off() && self.music.is_silent() && self.effects.is_silent()
    }
}

fn add(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

fn scale(frame: [f32; 2], gain: f32) -> [f32; 2] {
    [frame[0] * gain, frame[1] * gain]
}

/// Returns the factor that, applied once every `step`, falls by 60 dB in the time `decay`.
fn decay_factor(decay: Seconds, step: Seconds) -> f32 {
    // The floor keeps a decay of zero, or of minus zero, instant.
    0.001_f64.powf(step.0 / decay.0.max(1e-9)) as f32
}

/// Rounds the inaudible to zero. Feedback would fade it into subnormal numbers, which are slow.
fn flush(value: f32) -> f32 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}
