//! Her best on each chart and her favourite songs, in `parade.json`.

use std::collections::{BTreeMap, BTreeSet};

use hecatia_save::JsonFile;
use hecatia_sim::parade::{Grade, Percentage};
use hecatia_songs::Difficulty;
use serde::{Deserialize, Serialize};

use crate::parade::{DanceChart, Dancer};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ParadeRecords {
    format: u64,
    pub order: SongOrder,
    pub difficulty: Difficulty,
    /// By [`SongId::name`](crate::parade::SongId::name).
    pub favourites: BTreeSet<String>,
    /// By [`DanceChart::key`].
    pub bests: BTreeMap<String, Best>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum SongOrder {
    #[default]
    Pack,
    Title,
    Tempo,
    Level,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    /// These let the browser mark a song that it has not read.
    pub title: String,
    pub difficulty: Difficulty,
    /// In hundredths of a percent.
    pub percentage: u32,
    pub ending: Ending,
    /// The count of each judgement, from Fantastic to Miss.
    pub judged: [u32; 6],
    pub best_chain: u32,
    /// As YYYYMMDD.
    pub date: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Failed,
    /// Her life ran out, but she had asked not to fail.
    NoFail,
    Passed,
    FullChain,
}

impl Best {
    pub fn of(dancer: &Dancer, chart: &DanceChart, title: &str, date: u64) -> Self {
        let score = dancer.judge.score;
        Self {
            title: title.to_owned(),
            difficulty: chart.header.difficulty,
            percentage: score.percentage().0,
            ending: match () {
                () if dancer.has_failed() => Ending::Failed,
                () if dancer.judge.life.has_run_out => Ending::NoFail,
                () if score.is_full_chain() => Ending::FullChain,
                () => Ending::Passed,
            },
            judged: score.judged,
            best_chain: score.best_chain,
            date,
        }
    }

    pub fn grade(&self) -> Grade {
        if self.ending == Ending::Failed { Grade::FAILED } else { Percentage(self.percentage).grade() }
    }

    /// Any pass is better than any dance in which life ran out.
    fn rank(&self) -> (bool, u32, Ending) {
        (self.ending >= Ending::Passed, self.percentage, self.ending)
    }
}

impl ParadeRecords {
    /// Keeps `new` unless the chart has as good a best. Returns whether it did.
    pub fn offer(&mut self, key: &str, new: &Best) -> bool {
        let is_better = self.bests.get(key).is_none_or(|old| old.rank() < new.rank());
        if is_better {
            self.bests.insert(key.to_owned(), new.clone());
        }
        is_better
    }

    /// Returns her best at `difficulty` on any song of this title.
    pub fn best_titled(&self, title: &str, difficulty: Difficulty) -> Option<&Best> {
        self.bests
            .values()
            .filter(|it| it.difficulty == difficulty && it.title == title)
            .max_by_key(|it| it.rank())
    }

    pub fn toggle_favourite(&mut self, song: String) {
        if !self.favourites.remove(&song) {
            self.favourites.insert(song);
        }
    }
}

impl Default for ParadeRecords {
    fn default() -> Self {
        let (order, favourites, bests) = Default::default();
        Self { format: Self::FORMAT, order, difficulty: Difficulty::Easy, favourites, bests }
    }
}

impl JsonFile for ParadeRecords {
    const FILE: &str = "parade.json";
    const FORMAT: u64 = 1;
    const LIMIT_KIB: u64 = 64 * 1024;

    fn apply_changes(&mut self, before: &Self, after: &Self) {
        if before.order != after.order {
            self.order = after.order;
        }
        if before.difficulty != after.difficulty {
            self.difficulty = after.difficulty;
        }
        self.favourites.retain(|song| after.favourites.contains(song) || !before.favourites.contains(song));
        self.favourites.extend(after.favourites.difference(&before.favourites).cloned());
        for (key, best) in after.bests.iter().filter(|&(key, best)| before.bests.get(key) != Some(best)) {
            self.offer(key, best);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../../../tests/cases/parade-1.json");

    #[test]
    fn the_sample_of_format_1_opens_whole_and_two_copies_keep_the_better_of_each_best() {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join(ParadeRecords::FILE), SAMPLE).unwrap();
        let before = ParadeRecords::read(home.path()).unwrap();
        assert_eq!(
            serde_json::to_value(&before).unwrap(),
            serde_json::from_str::<serde_json::Value>(SAMPLE).unwrap()
        );
        let (key, old) = before.bests.first_key_value().unwrap();
        let [mut one, mut other] = [before.clone(), before.clone()];
        assert!(one.offer(key, &Best { percentage: 9900, ..old.clone() }));
        assert!(other.offer(key, &Best { percentage: 9800, ..old.clone() }));
        assert!(!other.offer(key, &Best { percentage: 9999, ending: Ending::NoFail, ..old.clone() }));
        one.toggle_favourite("piece:temple".to_owned());
        other.toggle_favourite("piece:boss".to_owned());
        for copy in [&one, &other] {
            before.auto_saved(home.path()).flush(copy).unwrap();
        }
        let after = ParadeRecords::read(home.path()).unwrap();
        assert_eq!((after.bests[key].percentage, after.bests.len()), (9900, 2));
        assert!(after.favourites.iter().eq(["/Songs/Pack/夜/夜.ssc", "piece:boss"]));
    }
}
