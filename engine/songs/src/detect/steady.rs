//! Fits one exact tempo to a whole song, and says how well it holds.

use std::f64::consts::TAU;

use realfft::num_complex::Complex;

use super::cues::Cues;
use super::envelope::{Envelope, best};
use crate::{Bpm, Seconds};

/// The beat and its halves, thirds and quarters.
const HARMONICS: [f64; 4] = [1.0, 2.0, 3.0, 4.0];
const BEATS_PER_STRETCH: f64 = 8.0;
/// How far from the rough tempo to look, as a share of it.
const REACH: f64 = 0.005;
/// The tempos tried differ by this many beats over the whole song.
const STEP_IN_BEATS: f64 = 0.002;
const PHASES: usize = 480;

#[derive(Debug, Clone, Copy)]
pub struct Steady {
    pub bpm: Bpm,
    /// 1 if every stretch of the song keeps in step with this tempo, and near 0 if they wander.
    pub coherence: f64,
}

impl Steady {
    /// Measures the phase of each stretch against the `rough` tempo, and finds the tempo that lines them all up.
    pub fn near(rough: Bpm, onsets: &Envelope) -> Option<Self> {
        let samples_per_beat = rough.period().0 * onsets.rate;
        let stretch = (BEATS_PER_STRETCH * samples_per_beat).round() as usize;
        let phasors = HARMONICS.map(|harmonic| {
            let turn = |at: usize| Complex::cis(-TAU * harmonic * at as f64 / samples_per_beat);
            let sum = |(index, values): (usize, &[f32])| -> Complex<f64> {
                values
                    .iter()
                    .enumerate()
                    .map(|(at, &value)| turn(index * stretch + at) * f64::from(value))
                    .sum()
            };
            onsets.values.chunks(stretch).enumerate().map(sum).collect::<Vec<_>>()
        });
        let power = |faster_by: f64| -> f64 {
            let of_harmonic = |(harmonic, phasors): (&f64, &Vec<Complex<f64>>)| {
                let turn = Complex::cis(-TAU * harmonic * faster_by * stretch as f64 / samples_per_beat);
                phasors.iter().rev().fold(Complex::<f64>::ZERO, |sum, phasor| sum * turn + phasor).norm_sqr()
            };
            HARMONICS.iter().zip(&phasors).map(of_harmonic).sum()
        };
        let step = STEP_IN_BEATS * samples_per_beat / onsets.values.len() as f64;
        let steps = (REACH / step) as i32;
        let (faster_by, in_step) = best((-steps..=steps).map(|count| f64::from(count) * step), power)?;
        let at_most: f64 = phasors
            .iter()
            .map(|phasors| phasors.iter().map(|phasor| phasor.norm()).sum::<f64>().powi(2))
            .sum();
        Some(Self {
            bpm: Bpm(rough.0 * (1.0 + faster_by)),
            coherence: (in_step / at_most.max(f64::MIN_POSITIVE)).sqrt(),
        })
    }

    /// Returns even beats from the start of the song to its end, at no particular phase.
    pub fn beats(self, length: Seconds) -> Vec<Seconds> {
        let period = self.bpm.period().0;
        (-1..=(length.0 / period) as i32 + 1).map(|beat| Seconds(f64::from(beat) * period)).collect()
    }
}

/// Moves `beats` together by up to half a beat, to where the accents are and then exactly onto the onsets.
pub fn align(beats: &mut [Seconds], bpm: Bpm, cues: &Cues) {
    let step = bpm.period().0 / PHASES as f64;
    let around =
        |centre: f64, reach: usize| (0..=2 * reach).map(move |at| centre + (at as f64 - reach as f64) * step);
    // Drums can be as loud off the beat as on it, but chords change on a bar line.
    let places_in_bar =
        [0, 1, 2, 3].map(|first| beats.iter().copied().skip(first).step_by(4).collect::<Vec<_>>());
    let on_bar_lines =
        |shift| places_in_bar.iter().map(|beats| cues.changes.mean_at(beats, shift)).fold(0.0, f64::max);
    let accent =
        |shift| cues.accents.mean_at(beats, shift) + cues.changes.mean_at(beats, shift) + on_bar_lines(shift);
    let (rough, _) = best(around(0.0, PHASES / 2), accent).unwrap_or_default();
    let (exact, _) =
        best(around(rough, PHASES / 16), |shift| cues.onsets.mean_at(beats, shift)).unwrap_or_default();
    for beat in beats {
        beat.0 += exact;
    }
}
