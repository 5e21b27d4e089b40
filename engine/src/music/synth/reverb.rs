//! The shared reverb: a feedback delay network.

use super::delay::Delay;
use super::filter::OnePole;
use super::{ROOM_FADE, SampleRate, Seconds, Smoothed, decay_factor};

/// Primes, in tenths of a millisecond, so that the paths' echoes seldom coincide.
const PATH_TIMES: [f64; 8] = [0.0313, 0.0379, 0.0431, 0.0499, 0.0577, 0.0661, 0.0743, 0.0859];
const DIFFUSER_TIMES: [f64; 3] = [0.0047, 0.0079, 0.0127];
const DIFFUSION: f32 = 0.62;

/// The reverb's low cut, since reverberating bass sounds muddy.
const LOW_CUT_HERTZ: f32 = 400.0;
/// Air and stone absorb treble.
const DAMPING_HERTZ: f32 = 5500.0;
const OUTPUT_GAIN: f32 = 0.35;

/// One delay line of the reverb.
struct Path {
    delay: Delay,
    damping: OnePole,
    gain: Smoothed,
}

/// A stone hall.
pub struct Reverb {
    decay: Seconds,
    /// Until its first sound a hall is silent, and costs nothing.
    pub is_used: bool,
    bass: OnePole,
    diffusers: [Delay; DIFFUSER_TIMES.len()],
    paths: [Path; PATH_TIMES.len()],
}

impl Reverb {
    /// Creates a hall in which sound takes the time `decay` to fall by 60 dB.
    pub fn new(decay: Seconds, rate: SampleRate) -> Self {
        Self {
            decay,
            is_used: false,
            bass: OnePole::new(rate.cycles(LOW_CUT_HERTZ)),
            diffusers: DIFFUSER_TIMES.map(|time| Delay::new(Seconds(time), rate)),
            paths: PATH_TIMES.map(|time| Path {
                delay: Delay::new(Seconds(time), rate),
                damping: OnePole::new(rate.cycles(DAMPING_HERTZ)),
                gain: Smoothed::new(decay_factor(decay, Seconds(time)), ROOM_FADE, rate),
            }),
        }
    }

    /// Glides to another `decay`.
    pub fn aim_at(&mut self, decay: Seconds) {
        if std::mem::replace(&mut self.decay, decay) != decay {
            for (path, time) in self.paths.iter_mut().zip(PATH_TIMES) {
                path.gain.aim_at(decay_factor(decay, Seconds(time)));
            }
        }
    }

    /// Takes a sample and returns a frame of reverberation alone.
    pub fn process(&mut self, input: f32) -> [f32; 2] {
        self.is_used |= input != 0.0;
        if !self.is_used {
            return [0.0; 2];
        }
        let mut input = input - self.bass.process(input);
        // All-pass filters smear each click, so that the first echoes are a wash and not a rattle.
        for diffuser in &mut self.diffusers {
            let delayed = diffuser.oldest();
            let stored = input + DIFFUSION * delayed;
            diffuser.push(stored);
            input = delayed - DIFFUSION * stored;
        }

        let mut arrivals = [0.0; PATH_TIMES.len()];
        for (arrival, path) in arrivals.iter_mut().zip(&mut self.paths) {
            *arrival = path.gain.advance() * path.damping.process(path.delay.oldest());
        }
        // A Householder reflection feeds every path into every other and keeps the energy.
        let [a, b, c, d, e, f, g, h] = arrivals;
        let shared = (a + b + c + d + e + f + g + h) * (2.0 / PATH_TIMES.len() as f32);
        for (arrival, path) in arrivals.iter().zip(&mut self.paths) {
            path.delay.push(input + arrival - shared);
        }
        [OUTPUT_GAIN * (a - d + e - h), OUTPUT_GAIN * (b - c + f - g)]
    }
}
