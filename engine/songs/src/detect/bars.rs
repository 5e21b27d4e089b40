//! Chooses which beats start a bar, for a song that keeps to three or four beats in each.

use super::cues::Cues;
use super::envelope::{Envelope, best};
use crate::Seconds;

/// Most music is in four, so three has to stand out by this much more.
const TRIPLE_METRE_PENALTY: f64 = 0.25;

/// A bar tends to start with a new chord and the bass drum.
pub fn bar_lines(beats: &[Seconds], cues: &Cues) -> Vec<usize> {
    // A low note takes a while to swell, so its rise is not exactly on the beat.
    let near = |cue: &Envelope, beat: Seconds| {
        [-0.01, 0.0, 0.01, 0.02].map(|shift| cue.at(Seconds(beat.0 + shift))).iter().sum::<f64>() / 4.0
    };
    let weight = |&beat: &Seconds| cues.changes.at(beat) + 0.5 * near(&cues.bass, beat);
    let weights: Vec<f64> = beats.iter().map(weight).collect();
    let lines = |(bar, first): (usize, usize)| (first..beats.len()).step_by(bar);
    let mean = |metre| lines(metre).map(|beat| weights[beat]).sum::<f64>() / lines(metre).len().max(1) as f64;

    let metres = [3, 4].into_iter().flat_map(|bar| (0..bar).rev().map(move |first| (bar, first)));
    let prominence =
        |metre: (usize, usize)| mean(metre) - if metre.0 == 3 { TRIPLE_METRE_PENALTY } else { 0.0 };
    best(metres, prominence).map(|(metre, _)| lines(metre).collect()).unwrap_or_default()
}
