//! Picks out the sounds that a chart can step on.

use super::cues::{BANDS, Cues};
use super::spectrogram::Spectrogram;
use crate::{Onset, Seconds};

/// A peak is an onset if it is this many deviations above its surroundings, and the highest within [`REACH`].
const THRESHOLD: f32 = 0.7;
const REACH: Seconds = Seconds(0.035);
/// A sound has reached its full strength this long after it starts.
const ATTACK: Seconds = Seconds(0.04);
const LONGEST: Seconds = Seconds(8.0);

pub fn find(cues: &Cues, bands: &Spectrogram<BANDS>) -> Vec<Onset> {
    let flux = &cues.onsets.values;
    let reach = (REACH.0 * bands.rate) as usize;
    let mut onsets = Vec::new();
    for (column, &value) in flux.iter().enumerate().filter(|&(_, &value)| value > THRESHOLD) {
        let before = &flux[column.saturating_sub(reach)..column];
        let after = &flux[column..flux.len().min(column + reach + 1)];
        if before.iter().all(|&other| other < value) && after.iter().all(|&other| other <= value) {
            let at = Seconds(column as f64 / bands.rate);
            // Drums and bass count for more than a hi-hat that is as sharp.
            let accent =
                cues.accents.values[column..column + after.len()].iter().fold(0f32, |most, &it| most.max(it));
            onsets.push(Onset::new(at, f64::from(value / 2.0 + accent), length(bands, column)));
        }
    }
    onsets
}

/// Returns how long the bands that grew at `start` keep half of what they gained.
fn length(bands: &Spectrogram<BANDS>, start: usize) -> Seconds {
    let attack = (ATTACK.0 * bands.rate) as usize;
    let before = bands.columns[start.saturating_sub(attack)];
    let stretches = bands.columns[start..].chunks(attack.max(1)).take((LONGEST.0 / ATTACK.0) as usize);
    let mut gains = stretches.map(|columns| -> [f32; BANDS] {
        std::array::from_fn(|band| {
            (columns.iter().map(|column| column[band]).sum::<f32>() / columns.len() as f32 - before[band])
                .max(0.0)
        })
    });
    let first = gains.next().unwrap_or_default();
    let likeness = |gain: &[f32; BANDS]| {
        gain.iter().zip(first).map(|(gain, first)| gain.min(first) * first).sum::<f32>()
    };
    let whole = likeness(&first);
    let lasting = gains.take_while(|gain| likeness(gain) > whole / 2.0).count();
    Seconds(((1 + lasting) * attack) as f64 / bands.rate)
}
