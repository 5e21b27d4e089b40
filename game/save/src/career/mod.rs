//! The profile: all that the player has earned, met and heard, over every run.

mod counts;
mod dailies;
mod from_records;
mod garden;
mod history;
mod story;

use std::collections::{BTreeMap, BTreeSet};

pub use counts::Counts;
pub use dailies::Dailies;
pub use garden::GardenVisit;
use hecatia_sim::content::{Content, Unlock};
pub use history::{History, PastRun};
use serde::{Deserialize, Serialize};

use self::story::StoryProgress;
use crate::JsonFile;

/// Everything in it is kept by name, so a mod's foes and feats outlast the mod.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Career {
    format: u64,
    /// The runs that have ended, those that were won, and every fairy that has been brought back.
    pub runs: u32,
    pub wins: u32,
    pub fairies: u32,
    pub garden: GardenVisit,
    /// The unlocks that have been bought, and the fairies that each took.
    pub unlocks: BTreeMap<String, u32>,

    /// The day that each was earned, as YYYYMMDD.
    pub feats: BTreeMap<String, u64>,
    /// The nearest that each feat has come to being earned.
    pub feat_progress: Counts,

    /// How many of each foe have been beaten, bosses too.
    pub beaten: Counts,
    pub beaten_in_hallways: Counts,
    pub met: BTreeSet<String>,
    pub met_in_hallways: BTreeSet<String>,
    /// The spell cards that have been captured, such as `okina-2`.
    pub captured: BTreeSet<String>,
    /// The outfit that was last chosen, if any has been.
    pub outfit: String,

    /// The levels of lunacy that have been won, with 0 for none.
    pub lunacies_won: BTreeSet<u8>,

    pub dailies: Dailies,
    pub history: History,

    /// How often each line and scene of the story has been told.
    pub heard: Counts,
    pub story: StoryProgress,
}

impl Default for Career {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            runs: 0,
            wins: 0,
            fairies: 0,
            garden: GardenVisit::default(),
            unlocks: BTreeMap::new(),

            feats: BTreeMap::new(),
            feat_progress: Counts::default(),

            beaten: Counts::default(),
            beaten_in_hallways: Counts::default(),
            met: BTreeSet::new(),
            met_in_hallways: BTreeSet::new(),
            captured: BTreeSet::new(),
            outfit: String::new(),

            lunacies_won: BTreeSet::new(),

            dailies: Dailies::default(),
            history: History::default(),

            heard: Counts::default(),
            story: StoryProgress::default(),
        }
    }
}

impl Career {
    /// Opens and returns the present for her `run`th run, if that has one.
    pub fn give_present<'a>(&mut self, run: u32, content: &'a Content) -> Option<&'a Unlock> {
        let closed = content.unlocks.unlocks.iter().find(|unlock| !self.unlocks.contains_key(&unlock.name));
        let present = closed.filter(|_| run <= content.unlocks.presents)?;
        self.unlocks.insert(present.name.clone(), 0);
        Some(present)
    }

    /// Returns the fairies that are not yet at work on an unlock.
    pub fn idle_fairies(&self) -> u32 {
        self.unlocks.values().fold(self.fairies, |left, &price| left.saturating_sub(price))
    }
}

/// Nothing is ever taken out of a profile, so two copies of the game merge by adding up what each has gained.
impl JsonFile for Career {
    const FILE: &str = "profile.json";
    const FORMAT: u64 = 1;
    const LIMIT_KIB: u64 = 4096;

    fn apply_changes(&mut self, before: &Self, after: &Self) {
        counts::add_gain(&mut self.runs, before.runs, after.runs);
        counts::add_gain(&mut self.wins, before.wins, after.wins);
        counts::add_gain(&mut self.fairies, before.fairies, after.fairies);
        self.garden.merge(&after.garden);
        for (name, &price) in &after.unlocks {
            // What was a present in one copy is not paid for.
            self.unlocks.entry(name.clone()).and_modify(|paid| *paid = price.min(*paid)).or_insert(price);
        }

        for (name, &day) in &after.feats {
            self.feats.entry(name.clone()).or_insert(day);
        }
        self.feat_progress.raise_all(&after.feat_progress);

        self.beaten.add_gains(&before.beaten, &after.beaten);
        self.beaten_in_hallways.add_gains(&before.beaten_in_hallways, &after.beaten_in_hallways);
        self.met.extend(after.met.iter().cloned());
        self.met_in_hallways.extend(after.met_in_hallways.iter().cloned());
        self.captured.extend(after.captured.iter().cloned());
        if after.outfit != before.outfit {
            self.outfit.clone_from(&after.outfit);
        }

        self.lunacies_won.extend(&after.lunacies_won);

        self.dailies.merge(&after.dailies);
        self.history.add_gains(&before.history, &after.history);

        self.heard.add_gains(&before.heard, &after.heard);
        self.story.apply_changes(&before.story, &after.story);
    }
}
