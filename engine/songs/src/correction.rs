//! What a player changes about a detected beat. It is plain data, for the game to remember.

mod grid;
mod taps;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use self::grid::Grid;
pub use self::taps::Tapped;
use crate::{Bpm, Seconds, Timing, limits};

/// The tempos that a correction can lead to.
const TEMPOS: RangeInclusive<f64> = 20.0..=600.0;
const LONGEST_NUDGE: f64 = 10.0;
/// The ways to hear one pulse as another: so many tapped beats in so many detected ones.
const RELATIONS: [(u8, u8); 9] = [(1, 1), (2, 1), (1, 2), (3, 2), (2, 3), (4, 3), (3, 4), (3, 1), (1, 3)];
/// How far taps may be from such a relation and still mean it.
const TAPPING_ERROR: f64 = 0.03;

/// A player's corrections to one song, applied in the order of the fields by
/// [`Song::corrected`](crate::Song::corrected). A simfile takes only the nudge. The default changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Correction {
    /// The beat that the player tapped.
    pub tapped: Option<Tapped>,
    /// How many times to double the tempo, from -2 to 2. Below 0 it is halved.
    pub doublings: i8,
    /// How much later every beat falls, by 10 s at most either way.
    pub nudge: Seconds,
}

/// New beats, laid out along old ones.
struct Spacing {
    along: Grid,
    /// The tempo of `along`.
    bpm: Bpm,
    /// Where on it a new bar starts.
    bar_line: f64,
    /// How many of its beats a new one lasts.
    step: f64,
}

impl Correction {
    /// Returns the correction that has these fields.
    #[must_use]
    pub fn new(tapped: Option<Tapped>, doublings: i8, nudge: Seconds) -> Self {
        Self { tapped, doublings, nudge }
    }

    /// Doubles the tempo, up to four times the original.
    pub fn double(&mut self) {
        self.doublings = self.doublings.saturating_add(1).clamp(-2, 2);
    }

    /// Halves the tempo, down to a quarter of the original.
    pub fn halve(&mut self) {
        self.doublings = self.doublings.saturating_sub(1).clamp(-2, 2);
    }

    /// Returns the beats as they are counted, before the nudge.
    pub(crate) fn recounted(&self, detected: &Timing, length: Option<Seconds>) -> Option<Timing> {
        let changes_beats = self.tapped.is_some() || self.doublings != 0;
        changes_beats.then(|| self.respaced(detected, length)).flatten()
    }

    pub(crate) fn bounded_nudge(&self) -> Seconds {
        Seconds(if self.nudge.0.is_nan() { 0.0 } else { self.nudge.0.clamp(-LONGEST_NUDGE, LONGEST_NUDGE) })
    }

    /// Returns `None` if no usable beat would come of it, as from a file that was edited by hand.
    fn respaced(&self, detected: &Timing, length: Option<Seconds>) -> Option<Timing> {
        let end = length.or(detected.beats.last().copied())?;
        let bar_line = detected.bar_lines.first().map_or(0.0, |&beat| beat as f64);
        let mut spacing =
            Spacing { along: Grid::new(detected.beats.clone())?, bpm: detected.bpm, bar_line, step: 1.0 };
        if let Some(tapped) = self.tapped {
            spacing = spacing.counted_by(tapped)?;
        }
        let Spacing { along, bar_line, .. } = &spacing;
        let step = spacing.step / 2f64.powi(self.doublings.clamp(-2, 2).into());
        let bpm = Some(Bpm(spacing.bpm.0 / step)).filter(|bpm| TEMPOS.contains(&bpm.0))?;

        let first = ((along.beat_at(Seconds(0.0)) - bar_line) / step).ceil();
        let times = (0..limits::BEATS).map(|beat| along.time_of(bar_line + (first + beat as f64) * step));
        let beats: Vec<Seconds> = times.take_while(|&time| time <= end).collect();
        let bar = match detected.bar_lines[..] {
            [first, second, ..] => second as f64 - first as f64,
            _ => 4.0,
        };
        let bar_lines = (0..beats.len()).filter(|&beat| (first + beat as f64) % bar == 0.0).collect();
        (beats.len() >= 2).then_some(Timing { bpm, beats, bar_lines, pauses: Vec::new() })
    }
}

impl Spacing {
    /// A few taps are too rough to last a song, so where they agree with the detected pulse they only choose
    /// how to count it. Where they do not, they replace it.
    fn counted_by(self, tapped: Tapped) -> Option<Self> {
        if !(0.0..=limits::DETECTED_LENGTH.0).contains(&tapped.bar_line.0.abs()) {
            return None;
        }
        let fits = |&(taps, beats): &(f64, f64)| {
            (tapped.bpm.0 / self.bpm.0 * beats / taps - 1.0).abs() < TAPPING_ERROR
        };
        let Some((taps, beats)) =
            RELATIONS.iter().map(|&(taps, beats)| (taps.into(), beats.into())).find(fits)
        else {
            let along = Grid::new(vec![tapped.bar_line, Seconds(tapped.bar_line.0 + tapped.bpm.period().0)])?;
            return Some(Self { along, bpm: tapped.bpm, bar_line: 0.0, step: 1.0 });
        };
        // The bar line is rounded to half a beat or finer, since the detector may have taken the off-beat for the beat.
        let parts = taps.max(2.0);
        let bar_line = (self.along.beat_at(tapped.bar_line) * parts).round() / parts;
        Some(Self { bar_line, step: beats / taps, ..self })
    }
}
