//! The last runs that have ended: how each went, and what the bodies held.

use hecatia_data::WorldSource;
use serde::{Deserialize, Serialize};

use crate::{RunCode, RunResult};

/// The newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History(Vec<PastRun>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PastRun {
    /// Its place among all her runs, from 1.
    pub number: u32,
    /// As YYYYMMDD.
    pub date: u64,
    /// The authored route has none.
    pub code: Option<RunCode>,
    pub world: String,
    pub result: RunResult,
    pub stones_left: usize,
    /// For a defeat, what dealt the last blow and where, as the results said it.
    pub felled_by: String,
    pub fell_in: String,
    /// The names and ranks of the charms of Hell, Earth and Moon.
    pub charms: [Vec<(String, u8)>; 3],
    pub trinkets: [Vec<String>; 3],
    pub duets: Vec<String>,
}

impl PastRun {
    pub fn source(&self) -> WorldSource {
        self.code.map_or(WorldSource::Route(0), |code| WorldSource::Generated(code.0))
    }
}

impl History {
    pub const KEPT: usize = 50;

    pub fn runs(&self) -> &[PastRun] {
        &self.0
    }

    pub fn add(&mut self, run: PastRun) {
        self.0.insert(0, run);
        self.0.truncate(Self::KEPT);
    }

    pub(super) fn add_gains(&mut self, before: &Self, after: &Self) {
        for run in after.0.iter().rev().filter(|run| !before.0.contains(run)) {
            if !self.0.contains(run) {
                self.add(run.clone());
            }
        }
    }
}
