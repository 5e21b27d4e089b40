//! One sounding note.
//!
//! A voice computes a tick at a time, counted from its own start, and hands the samples out as
//! they are asked for. That is why block sizes cannot change the sound.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use super::contour::{Decay, Loudness, VibratoState};
use super::filter::{Bands, TwoPole};
use super::instrument::{Filter, Instrument, MAX_LAYERS};
use super::oscillator::Oscillator;
use super::{Drift, SampleRate, Seconds, WarpResponse, Wavetables, frequency_ratio};

/// Roughly how often pitch and cutoff move: often enough for the dive of a kick drum.
const TICK: Seconds = Seconds(0.000_667);
/// A note is over when it can no longer reach this amplitude, which is -80 dBFS.
const SILENCE: f32 = 1e-4;

/// Everything a voice needs to play a note.
pub struct NoteStart<'a> {
    pub instrument: &'a Instrument,
    pub hertz: f32,
    pub held: Seconds,
    pub velocity: f32,
    /// Added to the instrument's own pan.
    pub pan: f32,
}

/// An amount for each place that sound can go: a frame on its way, or a voice's gains.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sends {
    pub dry: [f32; 2],
    pub reverb: f32,
    pub echo: f32,
}

/// Plays one note at a time.
pub struct Voice {
    rate: SampleRate,
    tick: Seconds,
    oscillators: [Oscillator; MAX_LAYERS],
    layers: usize,
    /// In cycles per frame, before bend, vibrato and warp.
    frequency: f32,
    bend: Decay,
    vibrato: VibratoState,
    warp_response: WarpResponse,
    low_pass: Option<SweptFilter>,
    high_pass: Option<SweptFilter>,
    loudness: Loudness,
    amplitude: f32,
    gains: Sends,
    /// The current tick's samples, of which the first `handed_out` are spent.
    samples: Box<[f32]>,
    handed_out: usize,
}

impl Voice {
    /// Creates a silent voice.
    pub fn new(rate: SampleRate) -> Self {
        let frames = rate.frames(TICK);
        Self {
            rate,
            tick: rate.duration(frames),
            oscillators: std::array::from_fn(|_| Oscillator::new(rate)),
            layers: 0,
            frequency: 0.0,
            bend: Decay::default(),
            vibrato: VibratoState::default(),
            warp_response: WarpResponse::Firm,
            low_pass: None,
            high_pass: None,
            loudness: Loudness::default(),
            amplitude: 0.0,
            gains: Sends::default(),
            samples: vec![0.0; frames as usize].into(),
            handed_out: frames as usize,
        }
    }

    /// Returns the greatest amplitude that the note can still reach.
    pub fn prominence(&self) -> f32 {
        self.amplitude * self.loudness.ceiling()
    }

    /// Returns whether the note is over.
    pub fn is_silent(&self) -> bool {
        self.handed_out == self.samples.len() && self.prominence() < SILENCE
    }

    /// Drops whatever was playing and starts `strike`.
    pub fn start(
        &mut self,
        note_start: &NoteStart,
        warp_response: WarpResponse,
        drift: Drift,
        tables: &Wavetables,
    ) {
        let instrument = note_start.instrument;
        let mix = note_start.instrument.mix;
        self.frequency = self.rate.cycles(note_start.hertz);
        self.layers = instrument.layers.len();
        // Equal notes sound exactly alike, as a metronome's must; unequal ones get their own noise.
        let seed = note_start.hertz.to_bits() ^ note_start.velocity.to_bits().rotate_right(16);
        // A string cannot bend, so it keeps the drift that it is plucked at.
        let drifted = self.frequency * frequency_ratio(warp_response.semitones(drift));
        for (oscillator, layer) in self.oscillators.iter_mut().zip(&instrument.layers) {
            oscillator.start(layer, drifted, seed, self.tick, tables);
        }
        self.bend = Decay::of_sweep(instrument.bend, self.tick);
        self.vibrato = VibratoState::new(instrument.vibrato);
        self.warp_response = warp_response;
        let start_filter = |filter| SweptFilter::new(filter, self.rate, self.tick);
        self.low_pass = instrument.low_pass.map(start_filter);
        self.high_pass = instrument.high_pass.map(start_filter);
        self.loudness = Loudness::new(instrument.envelope, note_start.held, self.tick);
        self.amplitude = note_start.velocity * 10.0_f32.powf(mix.decibels / 20.0);
        self.gains =
            Sends { dry: equal_power_gains(mix.pan + note_start.pan), reverb: mix.reverb, echo: mix.echo };
        self.handed_out = self.samples.len();
    }

    /// Stops holding the note.
    pub fn release(&mut self) {
        self.loudness.let_go();
    }

    /// Adds the next frames to `out`, each of which has its drift in `drifts`.
    pub fn add_to(&mut self, mut out: &mut [Sends], drifts: &[Drift], tables: &Wavetables) {
        while !out.is_empty() && !self.is_silent() {
            if self.handed_out == self.samples.len() {
                self.compute_tick(drifts[drifts.len() - out.len()], tables);
            }
            let ready = &self.samples[self.handed_out..];
            let (now, later) = out.split_at_mut(ready.len().min(out.len()));
            let gains = self.gains;
            for (frame, sample) in now.iter_mut().zip(ready) {
                frame.dry[0] += gains.dry[0] * sample;
                frame.dry[1] += gains.dry[1] * sample;
                frame.reverb += gains.reverb * sample;
                frame.echo += gains.echo * sample;
            }
            self.handed_out += now.len();
            out = later;
        }
    }

    fn compute_tick(&mut self, drift: Drift, tables: &Wavetables) {
        let semitones = self.bend.tick() + self.vibrato.tick(self.tick) + self.warp_response.semitones(drift);
        let frequency = self.frequency * frequency_ratio(semitones);
        self.samples.fill(0.0);
        for oscillator in &mut self.oscillators[..self.layers] {
            oscillator.add_tick(&mut self.samples, frequency, tables);
        }
        if let Some(filter) = &mut self.low_pass {
            filter.process_tick(&mut self.samples, |bands| bands.low);
        }
        if let Some(filter) = &mut self.high_pass {
            filter.process_tick(&mut self.samples, |bands| bands.high);
        }

        let mut level = self.amplitude * self.loudness.level();
        self.loudness.tick();
        let step = (self.amplitude * self.loudness.level() - level) / self.samples.len() as f32;
        for sample in &mut self.samples {
            *sample *= level;
            level += step;
        }
        self.handed_out = 0;
    }
}

/// Returns left and right gains that are equally loud at any `pan`, and both 1 in the middle.
fn equal_power_gains(pan: f32) -> [f32; 2] {
    let angle = (pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4;
    [SQRT_2 * angle.cos(), SQRT_2 * angle.sin()]
}

/// A filter whose cutoff follows its sweep.
struct SweptFilter {
    filter: TwoPole,
    cutoff: f32,
    sweep: Decay,
}

impl SweptFilter {
    fn new(settings: Filter, rate: SampleRate, tick: Seconds) -> Self {
        let cutoff = rate.cycles(settings.hertz);
        Self {
            filter: TwoPole::new(cutoff, settings.q),
            cutoff,
            sweep: Decay::of_sweep(settings.sweep, tick),
        }
    }

    fn process_tick(&mut self, samples: &mut [f32], keep: impl Fn(Bands) -> f32) {
        if self.sweep.value != 0.0 {
            self.filter.set_cutoff(self.cutoff * frequency_ratio(self.sweep.tick()));
        }
        for sample in samples {
            *sample = keep(self.filter.process(*sample));
        }
        self.filter.settle();
    }
}
