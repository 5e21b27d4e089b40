//! Finds the tempo that a player is tapping.

use serde::{Deserialize, Serialize};

use super::TEMPOS;
use crate::line::Line;
use crate::{Bpm, Seconds};

/// A steady beat that the player tapped along to a song, starting on a bar line.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tapped {
    /// The tempo of the taps.
    pub bpm: Bpm,
    /// When the first was meant to fall.
    pub bar_line: Seconds,
}

impl Tapped {
    /// The fewest taps that give a tempo. Sixteen give a far better one.
    pub const FEWEST_TAPS: usize = 4;

    /// Fits a beat to `taps`, which are times in the audio, in order. A missed beat or a bounce does no harm.
    /// Returns `None` if they are too few, too uneven, or not from 20 to 600 a minute.
    #[must_use]
    pub fn from_taps(taps: &[Seconds]) -> Option<Self> {
        let mut gaps: Vec<f64> = taps.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
        gaps.sort_by(f64::total_cmp);
        let usual_gap = *gaps.get(gaps.len() / 2)?;

        let mut points = vec![(0.0, taps[0].0)];
        for tap in taps {
            let (beat, time) = points[points.len() - 1];
            let beats = ((tap.0 - time) / usual_gap).round();
            if beats >= 1.0 {
                points.push((beat + beats, tap.0));
            }
        }
        let line = Line::through(points.iter().copied());
        let stray = points.iter().map(|&(beat, time)| (time - line.at(beat)).abs()).sum::<f64>()
            / points.len() as f64;
        let bpm = Bpm::from_period(Seconds(line.slope));
        (points.len() >= Self::FEWEST_TAPS && TEMPOS.contains(&bpm.0) && stray < line.slope / 8.0)
            .then_some(Self { bpm, bar_line: Seconds(line.at_zero) })
    }
}
