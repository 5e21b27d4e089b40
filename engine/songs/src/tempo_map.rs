//! Turns any beat into a time, and back.

use std::sync::Arc;

use crate::{Bpm, Pause, PauseKind, Seconds, Timing};

/// A chart's timing: its tempos, stops, delays and warps. It goes on for ever both ways, and is cheap to clone.
#[derive(Debug, Clone, PartialEq)]
pub struct TempoMap {
    /// They rise by beat from beat 0, and their times never fall.
    segments: Arc<[Segment]>,
    opening: Bpm,
    /// How much later everything is than the segments say.
    shift: f64,
}

/// A stretch at one tempo, with the waits on its first beat.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Segment {
    pub beat: f64,
    /// When the beat is reached, when it falls after any delay, and when it is left after any stop.
    pub reached: f64,
    pub falls: f64,
    pub left: f64,
    /// The seconds in a beat, which are 0 in a warp.
    pub period: f64,
    /// Its notes are jumped over, and not judged.
    pub is_warp: bool,
}

impl Segment {
    pub fn without_waits(beat: f64, time: f64, period: f64) -> Self {
        Self { beat, reached: time, falls: time, left: time, period, is_warp: false }
    }
}

impl TempoMap {
    /// There must be a segment on beat 0.
    pub(crate) fn new(segments: Vec<Segment>, opening: Bpm) -> Self {
        Self { segments: segments.into(), opening, shift: 0.0 }
    }

    /// Returns the map that passes through each of `timing`'s beats. It spreads any pause over its beat.
    pub(crate) fn through(timing: &Timing) -> Self {
        let segment = |(beat, pair): (usize, &[Seconds])| {
            Segment::without_waits(beat as f64, pair[0].0, pair[1].0 - pair[0].0)
        };
        let mut segments: Vec<_> = timing.beats.windows(2).enumerate().map(segment).collect();
        if segments.is_empty() {
            segments.push(Segment::without_waits(0.0, 0.0, timing.bpm.period().0));
        }
        Self::new(segments, timing.bpm)
    }

    /// Returns the first tempo at which any time passes.
    #[must_use]
    pub fn opening_bpm(&self) -> Bpm {
        self.opening
    }

    /// Returns when `beat` falls: after its delay, and before its stop.
    #[must_use]
    pub fn time_at(&self, beat: f64) -> Seconds {
        let time = match self.index_at(beat).map(|index| &self.segments[index..]) {
            Some([here, ..]) if beat == here.beat => here.falls,
            Some([here, later @ ..]) => {
                let end = later.first().map_or(f64::MAX, |next| next.reached);
                (here.left + (beat - here.beat) * here.period).min(end)
            }
            _ => self.segments[0].reached + beat * self.opening.period().0,
        };
        Seconds(time + self.shift)
    }

    /// Returns the beat at `time`, with its fraction. It stands still in a pause, and jumps over a warp.
    #[must_use]
    pub fn beat_at(&self, time: Seconds) -> f64 {
        let time = time.0 - self.shift;
        match self.segments[..self.segments.partition_point(|it| it.reached <= time)].last() {
            Some(here) if time <= here.left || here.period == 0.0 => here.beat,
            Some(here) => here.beat + (time - here.left) / here.period,
            None => (time - self.segments[0].reached) / self.opening.period().0,
        }
    }

    /// Returns the tempo at `beat`, or `None` in a warp.
    #[must_use]
    pub fn bpm_at(&self, beat: f64) -> Option<Bpm> {
        let Some(index) = self.index_at(beat) else { return Some(self.opening) };
        let period = self.segments[index].period;
        (period > 0.0).then(|| Bpm::from_period(Seconds(period)))
    }

    /// Returns the stops and delays, in order.
    pub fn pauses(&self) -> impl Iterator<Item = Pause> {
        self.segments.iter().flat_map(move |it| {
            let waits = [(PauseKind::Delay, it.reached, it.falls), (PauseKind::Stop, it.falls, it.left)];
            waits.into_iter().filter(|(_, start, end)| start < end).map(move |(kind, start, end)| Pause {
                kind,
                beat: it.beat,
                start: Seconds(start + self.shift),
                length: Seconds(end - start),
            })
        })
    }

    /// Returns whether a warp jumps over `beat`. A pause in a warp makes its own beat count.
    pub(crate) fn skips(&self, beat: f64) -> bool {
        let here = self.index_at(beat).map(|index| &self.segments[index]);
        here.is_some_and(|here| here.is_warp && !(beat == here.beat && here.reached < here.left))
    }

    /// Returns the beat from which no time passes again, if there is one.
    pub(crate) fn last_beat(&self) -> Option<f64> {
        self.segments.last().filter(|last| last.period == 0.0).map(|last| last.beat)
    }

    /// Returns the median tempo up to `last_beat`, weighted by how long each is heard.
    pub(crate) fn usual_bpm(&self, last_beat: f64) -> Bpm {
        let ends = self.segments.iter().skip(1).map(|next| next.beat.min(last_beat)).chain([last_beat]);
        let mut heard: Vec<_> = self
            .segments
            .iter()
            .zip(ends)
            .map(|(it, end)| (it.period, (end - it.beat) * it.period))
            .collect();
        heard.retain(|&(_, seconds)| seconds > 0.0);
        heard.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut half = heard.iter().map(|(_, seconds)| seconds).sum::<f64>() / 2.0;
        for (period, seconds) in heard {
            half -= seconds;
            if half <= 0.0 {
                return Bpm::from_period(Seconds(period));
            }
        }
        self.opening
    }

    /// Returns the same times, counted in `factor` times as many beats.
    pub(crate) fn multiplied(&self, factor: f64) -> Self {
        let multiply = |it: &Segment| Segment { beat: it.beat * factor, period: it.period / factor, ..*it };
        Self {
            segments: self.segments.iter().map(multiply).collect(),
            opening: Bpm(self.opening.0 * factor),
            shift: self.shift,
        }
    }

    pub(crate) fn delay(&mut self, by: Seconds) {
        self.shift += by.0;
    }

    fn index_at(&self, beat: f64) -> Option<usize> {
        self.segments.partition_point(|it| it.beat <= beat).checked_sub(1)
    }
}
