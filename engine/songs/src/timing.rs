//! Where a song's beats fall in its audio.

use serde::{Deserialize, Serialize};

use crate::{Bpm, Seconds, limits};

/// The beats of a song, whether they were written in a simfile or found by listening.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// The opening tempo.
    pub bpm: Bpm,
    /// When each beat falls: at least two, finite and never falling. A simfile's first may be before the
    /// audio starts, and the beats that it warps over share a time with the beat that the warp lands on.
    pub beats: Vec<Seconds>,
    /// The indices of the beats that start a bar, rising.
    pub bar_lines: Vec<usize>,
    /// The stops and delays, in order. `beats` already allows for them.
    pub pauses: Vec<Pause>,
}

/// A while for which the beat stands still as the audio plays on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    /// Which side of its beat it is on.
    pub kind: PauseKind,
    /// The beat that it holds, which may have a fraction.
    pub beat: f64,
    /// When it starts.
    pub start: Seconds,
    /// How long it lasts.
    pub length: Seconds,
}

/// Whether a [`Pause`] follows its beat or comes before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PauseKind {
    /// The beat falls, then the song waits.
    Stop,
    /// The song waits, then the beat falls.
    Delay,
}

impl Timing {
    /// Returns `count` even beats from `first`, which starts a bar. Returns `None` unless there are from two to
    /// [`limits::BEATS`] of them at finite and rising times.
    #[must_use]
    pub fn steady(bpm: Bpm, first: Seconds, count: usize, beats_per_bar: usize) -> Option<Self> {
        if !(2..=limits::BEATS).contains(&count) || beats_per_bar == 0 {
            return None;
        }
        let beats: Vec<_> = (0..count).map(|beat| Seconds(first.0 + beat as f64 * bpm.period().0)).collect();
        let bar_lines = (0..count).step_by(beats_per_bar).collect();
        (beats.is_sorted_by(|a, b| a < b) && beats[count - 1].0.is_finite()).then_some(Self {
            bpm,
            beats,
            bar_lines,
            pauses: Vec::new(),
        })
    }

    pub(crate) fn delay(&mut self, by: Seconds) {
        for time in self.beats.iter_mut().chain(self.pauses.iter_mut().map(|pause| &mut pause.start)) {
            time.0 += by.0;
        }
    }

    /// Returns whether `beat` starts a bar.
    #[must_use]
    pub fn is_bar_line(&self, beat: usize) -> bool {
        self.bar_lines.binary_search(&beat).is_ok()
    }

    /// Returns whether a warp or a negative tempo jumps over `beat`, so that it takes no time.
    #[must_use]
    pub fn is_skipped(&self, beat: usize) -> bool {
        matches!(self.beats.get(beat..), Some([this, next, ..]) if next <= this)
    }
}
