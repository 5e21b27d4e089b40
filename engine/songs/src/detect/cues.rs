//! What a listener finds a beat by: notes starting, and the harmony changing.

use std::ops::Range;

use super::envelope::Envelope;
use super::spectrogram::{Resolution, Spectrogram};
use crate::Seconds;

/// Three to an octave, from 43 Hz to 11 kHz.
pub const BANDS: usize = 24;
pub const PITCH_CLASSES: usize = 12;
/// Up to about 170 Hz.
const BASS: Range<usize> = 0..6;
/// Up to about 2 kHz, which leaves out the hi-hats that so often mark the off-beat.
const BODY: Range<usize> = 0..17;

/// Short windows, for when things happen.
pub const FOR_ONSETS: Resolution = Resolution {
    sample_rate: 22_050.0,
    window: Seconds(0.023),
    hops_per_window: 4,
    band_of: |hertz| (hertz > 30.0).then(|| (3.0 * (hertz / 43.0).log2()) as usize),
};

/// Long windows, for which notes sound.
pub const FOR_HARMONY: Resolution = Resolution {
    sample_rate: 5512.5,
    window: Seconds(0.186),
    hops_per_window: 4,
    band_of: |hertz| {
        (55.0..1760.0)
            .contains(&hertz)
            .then(|| (12.0 * (hertz / 55.0).log2()).round() as usize % PITCH_CLASSES)
    },
};

/// Each has a mean of 0 and a deviation of 1.
pub struct Cues {
    /// Every onset, however soft. It is the sharpest cue, so the tempo and the exact times are taken from it.
    pub onsets: Envelope,
    /// Loud things starting below the hi-hats.
    pub accents: Envelope,
    /// The bass drum and the bass.
    pub bass: Envelope,
    /// How the notes after an instant differ from those before it.
    pub changes: Envelope,
}

impl Cues {
    pub fn new(bands: &Spectrogram<BANDS>, pitches: &Spectrogram<PITCH_CLASSES>) -> Self {
        let level = bands.level();
        let compressed = |gain: f32| -> Vec<_> {
            bands
                .columns
                .iter()
                .map(|column| column.map(|amplitude| (1.0 + gain * amplitude / level).ln()))
                .collect()
        };
        let soft = compressed(10.0);
        let loud = compressed(1.0);
        Self {
            onsets: rises(&soft, 0..BANDS, bands.rate),
            accents: rises(&loud, BODY, bands.rate),
            bass: rises(&loud, BASS, bands.rate),
            changes: changes(pitches),
        }
    }
}

/// The spectral flux: how much `bands` grow from just before each instant to just after.
fn rises(columns: &[[f32; BANDS]], bands: Range<usize>, rate: f64) -> Envelope {
    let rise = |at: usize| {
        let before = &columns[at.saturating_sub(2)];
        let after = &columns[at];
        bands.clone().map(|band| (after[band] - before[band]).max(0.0)).sum()
    };
    Envelope { values: (0..columns.len()).map(rise).collect(), rate }.contrast(Seconds(0.5))
}

fn changes(pitches: &Spectrogram<PITCH_CLASSES>) -> Envelope {
    let columns = &pitches.columns;
    let reach = (0.4 * pitches.rate) as usize;
    // Keeps near-silence from counting as a chord.
    let floor = pitches.level() * reach as f32 / 2.0;
    let chord = |columns: &[[f32; PITCH_CLASSES]]| {
        let sums: [f32; PITCH_CLASSES] =
            std::array::from_fn(|pitch| columns.iter().map(|column| column[pitch]).sum());
        let size = sums.iter().map(|sum| sum * sum).sum::<f32>().sqrt();
        sums.map(|sum| sum / (size + floor).max(f32::MIN_POSITIVE))
    };
    let change = |at: usize| {
        let before = chord(&columns[at.saturating_sub(reach)..at]);
        let after = chord(&columns[at + 1..(at + 1 + reach).min(columns.len())]);
        before.iter().zip(after).map(|(before, after)| (after - before).powi(2)).sum::<f32>().sqrt()
    };
    Envelope { values: (0..columns.len()).map(change).collect(), rate: pitches.rate }.contrast(Seconds(2.0))
}
