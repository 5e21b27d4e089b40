//! Warps the music: wobbles its pitch and detunes its notes.
//!
//! A wobbling delay would sound like tape, but would move the beat. This bends each voice instead,
//! so every note still starts on its frame.

use super::wavetable::Phase;
use super::{MAX_BLOCK, SampleRate, Seconds, Smoothed, Wavetables};

/// The wobble's two waves, in hertz and semitones. Neither keeps time with the other, or with a beat.
const WAVES: [(f32, f32); 2] = [(0.57, 0.4), (1.73, 0.1)];
/// The furthest that a note is out of tune with the others, in semitones.
const DETUNE: f32 = 0.25;
/// Lower notes are not warped: the player steps to the kick, and the rest sounds sour against the bass.
const LOWEST_HERTZ: f32 = 210.0;
/// Multiples of the golden ratio scatter evenly, so neighbouring notes are detuned differently.
const SCATTER: f32 = 0.618_034;
const FADE: Seconds = Seconds(3.0);

/// A slow wobble of pitch that fades in and out. When out, it changes nothing.
pub struct Warp {
    rate: SampleRate,
    amount: Smoothed,
    phases: [Phase; 2],
    latest: Drift,
    block: Vec<Drift>,
}

impl Warp {
    /// Creates a warp that is off.
    pub fn new(rate: SampleRate) -> Self {
        Self {
            rate,
            amount: Smoothed::new(0.0, FADE, rate),
            phases: Default::default(),
            latest: Drift::default(),
            block: vec![Drift::default(); MAX_BLOCK],
        }
    }

    /// Starts to glide to `amount`, from 0 to 1.
    pub fn set(&mut self, amount: f32) {
        self.amount.aim_at(amount);
    }

    /// Skips the rest of the glide.
    pub fn arrive(&mut self) {
        self.amount.arrive();
    }

    /// Returns whether it has faded right out.
    pub fn is_off(&self) -> bool {
        self.amount.is_zero()
    }

    /// Returns the drift of the last frame rendered.
    pub fn latest(&self) -> Drift {
        if self.is_off() { Drift::default() } else { self.latest }
    }

    /// Returns the drift of each of the next `frames`.
    pub fn render(&mut self, frames: usize, tables: &Wavetables) -> &[Drift] {
        for index in 0..frames {
            self.latest = if self.is_off() { Drift::default() } else { self.advance(tables) };
            self.block[index] = self.latest;
        }
        &self.block[..frames]
    }

    fn advance(&mut self, tables: &Wavetables) -> Drift {
        let mut wobble = 0.0;
        for (phase, (hertz, semitones)) in self.phases.iter_mut().zip(WAVES) {
            *phase = phase.plus(Phase::from_cycles(self.rate.cycles(hertz)));
            wobble += semitones * tables.sine.at(*phase);
        }
        let amount = self.amount.advance();
        Drift { wobble: amount * wobble, detune: amount * DETUNE }
    }
}

/// How far the warp pulls on one frame, in semitones.
#[derive(Debug, Clone, Copy, Default)]
pub struct Drift {
    wobble: f32,
    detune: f32,
}

/// How one note gives way to the warp.
#[derive(Debug, Clone, Copy)]
pub enum WarpResponse {
    Firm,
    /// It follows the wobble, and takes this share of the detune, from -1 to 1.
    Loose(f32),
}

impl WarpResponse {
    /// Returns the sway of a note of the music. A pitch is always out by the same, as on an old piano.
    pub fn of(hertz: f32) -> Self {
        if hertz < LOWEST_HERTZ {
            return Self::Firm;
        }
        let semitone = (12.0 * hertz.log2()).round();
        Self::Loose(2.0 * (semitone * SCATTER).fract() - 1.0)
    }

    /// Returns how far `drift` bends the note.
    pub fn semitones(self, drift: Drift) -> f32 {
        match self {
            Self::Firm => 0.0,
            Self::Loose(share) => drift.wobble + share * drift.detune,
        }
    }
}
