//! The best run of each daily expedition that has been played, and the streaks that those days make.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Day, RunResult};

/// By the date, as YYYYMMDD. A streak is never stored, so days that were played in two copies of the game join up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dailies(BTreeMap<u64, RunResult>);

impl Dailies {
    pub fn best(&self, day: Day) -> Option<RunResult> {
        self.0.get(&day.date()).copied()
    }

    pub fn add(&mut self, day: Day, result: RunResult) {
        self.keep_better(day.date(), result);
    }

    /// Returns the days in a row that end `today`, or yesterday while today's is still to be played.
    pub fn streak(&self, today: Day) -> u32 {
        let is_played = |ago: u32| today.before(ago).is_some_and(|day| self.best(day).is_some());
        let first = u32::from(!is_played(0));
        (first..).take_while(|&ago| is_played(ago)).count() as u32
    }

    pub fn longest_streak(&self) -> u32 {
        let days = Vec::from_iter(self.0.keys().copied().filter_map(Day::from_date));
        days.chunk_by(|day, later| day.next() == *later).map(<[Day]>::len).max().unwrap_or(0) as u32
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (&date, &result) in &other.0 {
            self.keep_better(date, result);
        }
    }

    /// A win is better than any defeat.
    fn keep_better(&mut self, date: u64, result: RunResult) {
        let best = self.0.entry(date).or_insert(result);
        if (result.is_won, result.points) > (best.is_won, best.points) {
            *best = result;
        }
    }
}
