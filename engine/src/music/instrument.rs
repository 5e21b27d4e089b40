//! The settings of a score's instruments, which the synthesizer plays.
//!
//! Every decay is the time taken to fall by 60 dB.

use super::pitch::Pitch;
use super::{Beat, Seconds};

/// The most layers an instrument can have.
pub const MAX_LAYERS: usize = 3;

/// Layers of waves that share a pitch, an envelope, filters and a place in the mix.
#[derive(Debug, Clone, PartialEq)]
pub struct Instrument {
    pub layers: Vec<Layer>,
    /// The pitch of a drum hit, and the lowest root for chord degrees.
    pub pitch: Pitch,
    /// Whether every degree, not just the root, lies in the octave above `pitch`.
    pub folded: bool,
    pub envelope: Envelope,
    pub bend: Sweep,
    pub vibrato: Vibrato,
    pub low_pass: Option<Filter>,
    pub high_pass: Option<Filter>,
    pub mix: Mix,
}

impl Instrument {
    /// Returns whether a note sounds on for as long as it is held, as an organ's does and a harp's does not.
    pub fn sustains(&self) -> bool {
        let lasts = |layer: &Layer| layer.decay.0.is_infinite() && !matches!(layer.wave, Wave::Pluck { .. });
        self.envelope.sustain > 0.0 && self.layers.iter().any(lasts)
    }
}

impl Default for Instrument {
    fn default() -> Self {
        Self {
            layers: Vec::new(),
            pitch: Pitch::C4,
            folded: false,
            envelope: Envelope::default(),
            bend: Sweep::default(),
            vibrato: Vibrato::default(),
            low_pass: None,
            high_pass: None,
            mix: Mix::default(),
        }
    }
}

/// One of an instrument's sources of sound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Layer {
    pub wave: Wave,
    pub level: f32,
    /// Semitones above the note.
    pub tune: f32,
    /// Infinite for a layer that lasts as long as its note.
    pub decay: Seconds,
}

/// The raw timbre of a layer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    /// High for the fraction `width` of each cycle.
    Pulse {
        width: f32,
    },
    /// A sine whose phase is moved up to `index` radians by another at `ratio` times its pitch.
    Fm {
        ratio: f32,
        index: f32,
        fade: Seconds,
    },
    /// A string plucked at the fraction `position` of its length, whose partial at 1 kHz decays
    /// in the time `ring`. Higher partials go sooner.
    Pluck {
        position: f32,
        ring: Seconds,
    },
    Noise,
}

/// How a note's level changes from its start to its end.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Envelope {
    pub attack: Seconds,
    pub decay: Seconds,
    /// The fraction of the peak at which the decay settles.
    pub sustain: f32,
    pub release: Seconds,
}

impl Default for Envelope {
    fn default() -> Self {
        Self { attack: Seconds(0.002), decay: Seconds(1.0), sustain: 1.0, release: Seconds(0.1) }
    }
}

/// An offset that a note starts with, and that dies away.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Sweep {
    pub semitones: f32,
    pub decay: Seconds,
}

/// A waver in pitch that grows over the time `onset`, as a singer's does.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Vibrato {
    pub semitones: f32,
    pub hertz: f32,
    pub onset: Seconds,
}

/// A two-pole filter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Filter {
    pub hertz: f32,
    /// The gain at the cutoff.
    pub q: f32,
    pub sweep: Sweep,
}

/// An instrument's place in the mix.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mix {
    pub decibels: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// The fraction sent to the shared reverb.
    pub reverb: f32,
    /// The fraction sent to the shared echo.
    pub echo: f32,
}

impl Default for Mix {
    fn default() -> Self {
        Self { decibels: -18.0, pan: 0.0, reverb: 0.0, echo: 0.0 }
    }
}

/// The reverb and the echo that all instruments share.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Room {
    pub reverb_decay: Seconds,
    pub echo_delay: Beat,
    /// The level of each repeat, as a fraction of the one before.
    pub echo_feedback: f32,
}

impl Room {
    /// The longest echo that a score can ask for.
    pub const LONGEST_ECHO: Beat = Beat(2.0);
}

impl Default for Room {
    fn default() -> Self {
        Self { reverb_decay: Seconds(1.5), echo_delay: Beat(0.75), echo_feedback: 0.35 }
    }
}
