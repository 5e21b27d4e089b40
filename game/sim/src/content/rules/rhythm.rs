//! The groups of `rules.ron` for the groove, the Trinity and charms.

use serde::Deserialize;

use crate::parse::within;
use crate::units::{Beats, Ticks};

/// The groove, accents and the Trinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RhythmRules {
    #[serde(deserialize_with = "within::<_, _, 1, 500>")]
    pub window_ms: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 500>")]
    pub assisted_window_ms: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 900>")]
    pub accent: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 25>")]
    pub accent_pierces: i32,
    pub levels: LevelLengths,
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub level_damage: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub level_charm_power: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 256>")]
    pub lapse: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 256>")]
    pub hit_grace: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 4>")]
    pub trinity_level: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 2000>")]
    pub trinity_power: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 12>")]
    pub trinity_burst: i32,
}

/// The counts that it takes to reach each level from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelLengths {
    #[serde(deserialize_with = "within::<_, _, 1, 256>")]
    pub second: u32,
    #[serde(deserialize_with = "within::<_, _, 1, 256>")]
    pub third: u32,
    #[serde(deserialize_with = "within::<_, _, 1, 256>")]
    pub fourth: u32,
}

/// How charms are earned and offered. Nothing is earned by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharmRules {
    #[serde(deserialize_with = "within::<_, _, 1, 3>")]
    pub offered: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 5>")]
    pub top_rank: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 99>")]
    pub head_start: i32,
    pub expedition: CharmEarnings,
    pub campaign: CharmEarnings,
    #[serde(deserialize_with = "within::<_, _, 0, 9999>")]
    pub copy_weight: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 9999>")]
    pub duet_weight: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 384>")]
    pub delay: Ticks,
}

/// The percent of a pick that winning each kind of room earns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CharmEarnings {
    #[serde(deserialize_with = "within::<_, _, 0, 900>")]
    pub fight: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 900>")]
    pub puzzle: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 900>")]
    pub boss: i32,
}

impl RhythmRules {
    /// Returns the count at which each level begins.
    pub fn thresholds(&self) -> [u32; 4] {
        let LevelLengths { second, third, fourth } = self.levels;
        [0, second, second + third, second + third + fourth]
    }
}
