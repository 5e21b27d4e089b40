//! Chooses which onsets are stepped on.

use std::collections::{BTreeMap, BTreeSet};

use super::generate::{Level, Onset};
use crate::{Seconds, TempoMap, Timing};

/// A place in the music. Twelve to a beat hold both its quarters and its thirds.
type Tick = i64;
const TICKS_PER_BEAT: Tick = 12;
/// An onset further than this from its place would be heard as off the step.
const TOLERANCE: Seconds = Seconds(0.025);
/// Steps are shared out among the onsets of this many bars at a time.
const BARS_PER_PHRASE: usize = 2;

/// A place that has an onset.
#[derive(Debug, Clone, Copy)]
pub struct Slot {
    pub beat: f64,
    pub at: Seconds,
    pub length: Seconds,
    /// It starts a bar, and is as strong as most that do.
    pub is_accent: bool,
    strength: f64,
}

pub struct Slots<'a> {
    timing: &'a Timing,
    map: &'a TempoMap,
    slots: BTreeMap<Tick, Slot>,
    /// The ticks in the first bar.
    bar: Tick,
    /// The slots that are steps so far.
    taken: BTreeSet<Tick>,
}

impl<'a> Slots<'a> {
    pub fn new(timing: &'a Timing, map: &'a TempoMap, onsets: &[Onset]) -> Self {
        // Straight time is far more common, so thirds have to fit clearly better.
        let [straight, swung] = [4, 3].map(|division| on_grid(timing, map, onsets, division));
        let off_beats = |slots: &BTreeMap<Tick, Slot>| -> f64 {
            slots.iter().filter(|(tick, _)| *tick % TICKS_PER_BEAT != 0).map(|(_, slot)| slot.strength).sum()
        };
        let mut slots = if off_beats(&swung) > 1.25 * off_beats(&straight) { swung } else { straight };

        let starts_bar =
            |tick: Tick| tick % TICKS_PER_BEAT == 0 && timing.is_bar_line((tick / TICKS_PER_BEAT) as usize);
        let usual =
            median(slots.iter().filter(|(tick, _)| starts_bar(**tick)).map(|(_, slot)| slot.strength));
        for (&tick, slot) in &mut slots {
            slot.is_accent = starts_bar(tick) && slot.strength >= 0.95 * usual;
        }
        let beats_per_bar = match timing.bar_lines[..] {
            [first, second, ..] if first < second => (second - first).min(16) as Tick,
            _ => 4,
        };
        Self { timing, map, slots, bar: beats_per_bar * TICKS_PER_BEAT, taken: BTreeSet::new() }
    }

    /// Adds the steps that `level` has over the last one, and returns all of them in order.
    pub fn add_steps(&mut self, level: &Level) -> Vec<Slot> {
        let phrases = self.phrases();
        let loudness = |ticks: &[Tick]| ticks.iter().map(|tick| self.slots[tick].strength).sum::<f64>();
        let usual = median(phrases.iter().map(|(_, ticks)| loudness(ticks)));
        let intensities: Vec<_> =
            phrases.iter().map(|(_, ticks)| (loudness(ticks) / usual).sqrt().clamp(0.6, 1.2)).collect();
        for ((length, mut ticks), intensity) in phrases.into_iter().zip(intensities) {
            let wanted = (level.steps_per_second * length.0 * intensity)
                .round()
                .min((level.share * ticks.len() as f64).round());
            let mut count = ticks.iter().filter(|tick| self.taken.contains(tick)).count();
            ticks.sort_by(|&a, &b| self.worth(b).total_cmp(&self.worth(a)));
            // A step that is passed over for want of a neighbour may have one the second time round.
            for &tick in ticks.iter().chain(&ticks) {
                if count < (wanted as usize).max(1) && self.fits(tick, level) && self.taken.insert(tick) {
                    count += 1;
                }
            }
        }
        self.taken.iter().map(|tick| self.slots[tick]).collect()
    }

    /// Returns the length and the slots of each phrase that has any.
    fn phrases(&self) -> Vec<(Seconds, Vec<Tick>)> {
        let span = self.bar * BARS_PER_PHRASE as Tick;
        let first = self.first_bar_line();
        let start_of = |tick: Tick| tick - (tick - first).rem_euclid(span);
        let ticks: Vec<Tick> = self.slots.keys().copied().collect();
        let phrase = |ticks: &[Tick]| {
            let [start, end] = [0, span].map(|after| self.map.time_at(beat_of(start_of(ticks[0]) + after)).0);
            (Seconds(end - start), ticks.to_vec())
        };
        ticks.chunk_by(|&a, &b| start_of(a) == start_of(b)).map(phrase).collect()
    }

    fn first_bar_line(&self) -> Tick {
        self.timing
            .bar_lines
            .first()
            .map_or(0, |&beat| beat.min(self.timing.beats.len()) as Tick * TICKS_PER_BEAT)
    }

    /// A slot is worth more on a strong part of the bar, and if the bars around have it too. So the steps repeat when
    /// the music does.
    fn worth(&self, tick: Tick) -> f64 {
        let echoes = [-4, -2, -1, 1, 2, 4]
            .map(|bars| self.slots.get(&(tick + bars * self.bar)).map_or(0.0, |it| it.strength));
        let in_bar = (tick - self.first_bar_line()).rem_euclid(self.bar);
        let weight = match division_of(tick) {
            1 if in_bar == 0 => 2.0,
            1 if 2 * in_bar == self.bar => 1.6,
            1 => 1.3,
            2 | 3 => 0.8,
            _ => 0.45,
        };
        weight * (self.slots[&tick].strength + echoes.iter().sum::<f64>() / 6.0).sqrt()
    }

    fn fits(&self, tick: Tick, level: &Level) -> bool {
        let neighbours = [self.taken.range(..tick).next_back(), self.taken.range(tick + 1..).next()];
        let is_clear =
            |other: &Tick| (self.slots[other].at.0 - self.slots[&tick].at.0).abs() >= level.shortest_gap.0;
        // A step on a quarter of a beat is easy to read only in a run.
        let is_in_a_run =
            neighbours.into_iter().flatten().any(|other| (other - tick).abs() <= TICKS_PER_BEAT / 4);
        let division = division_of(tick);
        division <= level.finest_division
            && neighbours.into_iter().flatten().all(is_clear)
            && (division < 4 || is_in_a_run)
    }
}

/// Returns the onsets that are near one of a beat's `division` parts. Those near the same part become one.
fn on_grid(timing: &Timing, map: &TempoMap, onsets: &[Onset], division: Tick) -> BTreeMap<Tick, Slot> {
    let mut slots = BTreeMap::new();
    for onset in onsets.iter().filter(|onset| onset.strength > 0.0 && onset.strength.is_finite()) {
        let parts = (map.beat_at(onset.at) * division as f64).round();
        if !(0.0..timing.beats.len() as f64 * division as f64).contains(&parts) {
            continue;
        }
        let tick = parts as Tick * (TICKS_PER_BEAT / division);
        let beat = beat_of(tick);
        let at = map.time_at(beat);
        if (at.0 - onset.at.0).abs() <= TOLERANCE.0 {
            let slot = slots.entry(tick).or_insert(Slot {
                beat,
                at,
                length: Seconds(0.0),
                is_accent: false,
                strength: 0.0,
            });
            slot.strength += onset.strength;
            slot.length = Seconds(slot.length.0.max(onset.length.0));
        }
    }
    slots
}

fn beat_of(tick: Tick) -> f64 {
    tick as f64 / TICKS_PER_BEAT as f64
}

/// Returns the fewest parts that a beat must be cut into for one to start on `tick`.
fn division_of(tick: Tick) -> usize {
    (1..=4).find(|&parts| (tick * parts as Tick) % TICKS_PER_BEAT == 0).unwrap_or(TICKS_PER_BEAT as usize)
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(1.0)
}
