//! Chooses the tempo, roughly, by the spans of time after which the onsets repeat.

use realfft::RealFftPlanner;

use super::envelope::{Envelope, best};
use crate::{Bpm, Seconds};

const SLOWEST: f64 = 60.0;
const OCTAVES: usize = 2;
const STEPS_PER_OCTAVE: usize = 1400;
/// Of a tempo and its double, the nearer to this is preferred: a good pace to walk at.
const LIKELIEST: f64 = 130.0;
const SPREAD_IN_OCTAVES: f64 = 0.7;
/// The spans, in beats, after which music in four and music in three repeat.
const METRES: [[f64; 5]; 2] = [[1.0, 2.0, 4.0, 8.0, 16.0], [1.0, 2.0, 3.0, 6.0, 12.0]];

#[derive(Debug, Clone, Copy)]
pub struct Pulse {
    /// Good to about 0.1%.
    pub bpm: Bpm,
    /// How strongly the onsets repeat at it: 0 for noise, and near 1 for a metronome.
    pub strength: f64,
    /// The strength of the best tempo that is not this one halved or doubled.
    pub rival_strength: f64,
}

impl Pulse {
    pub fn of(onsets: &Envelope) -> Option<Self> {
        let correlation = autocorrelation(onsets);
        let strength = |bpm: Bpm| {
            let after = |beats: f64| correlation.at(Seconds(beats * bpm.period().0));
            let spans = METRES.iter().map(|spans| spans.map(after).iter().sum()).fold(f64::MIN, f64::max);
            (spans + after(1.0 / 2.0).max(after(1.0 / 3.0))) / 6.0
        };
        let preference = |bpm: Bpm| (-0.5 * ((bpm.0 / LIKELIEST).log2() / SPREAD_IN_OCTAVES).powi(2)).exp();
        let tempos = (0..=OCTAVES * STEPS_PER_OCTAVE)
            .map(|step| Bpm(SLOWEST * (step as f64 / STEPS_PER_OCTAVE as f64).exp2()));

        // The pulse is chosen on its merits, and only then the octave that it is counted in.
        let (strongest, _) = best(tempos.clone(), |bpm| strength(bpm) * preference(bpm).powf(0.25))?;
        let is_same_pulse = |bpm: &Bpm| {
            let octaves = (bpm.0 / strongest.0).log2();
            (octaves - octaves.round()).abs() < 0.05
        };
        let (bpm, _) = best(tempos.clone().filter(is_same_pulse), |bpm| strength(bpm) * preference(bpm))?;
        let (_, rival_strength) = best(tempos.filter(|bpm| !is_same_pulse(bpm)), strength)?;
        Some(Self { bpm, strength: strength(strongest), rival_strength })
    }
}

/// Returns the envelope's autocorrelation at each delay, which is 1 at no delay.
fn autocorrelation(envelope: &Envelope) -> Envelope {
    let size = (2 * envelope.values.len()).next_power_of_two();
    let mut planner = RealFftPlanner::new();
    let forward = planner.plan_fft_forward(size);
    let inverse = planner.plan_fft_inverse(size);
    let mut values = envelope.values.clone();
    values.resize(size, 0.0);
    let mut spectrum = forward.make_output_vec();
    forward.process(&mut values, &mut spectrum).expect("the buffers are of the planned size");
    for bin in &mut spectrum {
        *bin = bin.norm_sqr().into();
    }
    inverse.process(&mut spectrum, &mut values).expect("a power spectrum is real");
    let whole = values[0].max(f32::MIN_POSITIVE);
    Envelope {
        values: values[..envelope.values.len()].iter().map(|value| value / whole).collect(),
        rate: envelope.rate,
    }
}
