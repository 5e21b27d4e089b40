//! The groups of `rules.ron` for the three bodies, their pack and their shops.

use serde::Deserialize;

use crate::content::{Item, ItemCategory, Stat};
use crate::parse::within;
use crate::units::Beats;
use crate::units::Metabolism;

/// The defaults and limits of stats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatRules {
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub usual_deathblow: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub most_prot: i32,
    #[serde(deserialize_with = "within::<_, _, -95, 0>")]
    pub least_speed: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub most_speed: i32,
    #[serde(deserialize_with = "within::<_, _, -99, 0>")]
    pub least_max_hp: i32,
}

/// Stress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StressRules {
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub most: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub recovery: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub critical: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub deaths_door: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub hungry: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub hit: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub dread: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub virtue: i32,
}

/// Sight in the dark, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SightInDarkRules {
    #[serde(deserialize_with = "within::<_, _, 0, 25>")]
    pub usual: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 25>")]
    pub least: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 200>")]
    pub resistance_a_tile: i32,
}

/// The circumstances that trinkets can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StanceRules {
    #[serde(deserialize_with = "within::<_, _, 1, 25>")]
    pub together: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 36>")]
    pub apart: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub parked: Beats,
}

/// Raising a fallen body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RevivalRules {
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub delay: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 36>")]
    pub reach: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 99>")]
    pub donated_hp: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub second_wind: i32,
}

/// The pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackRules {
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub most_of_one: i32,
    #[serde(default)]
    pub spares_overflow: bool,
}

/// The shops at the start and in camps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShopRules {
    #[serde(deserialize_with = "within::<_, _, 0, 12>")]
    pub trinkets: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub pays: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 400>")]
    pub pays_for_loot: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 400>")]
    pub markup: i32,
}

/// Boons, which are chosen on first reaching a camp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoonRules {
    #[serde(deserialize_with = "within::<_, _, 1, 6>")]
    pub offered: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 99>")]
    pub first_region: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 4>")]
    pub per_camp: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 4>")]
    pub after_episode: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub delay: Beats,
}

impl StatRules {
    /// Returns the value of `stat` in a class that does not name it.
    pub fn usual(&self, stat: Stat) -> i32 {
        match stat {
            Stat::DeathBlow => self.usual_deathblow,
            Stat::Efficiency | Stat::Appetite => 100,
            _ => 0,
        }
    }

    /// Clamps `sum` to the limits of `stat`.
    pub fn bounded(&self, stat: Stat, sum: i32) -> i32 {
        match stat {
            Stat::Efficiency | Stat::Appetite => {
                sum.clamp(*Metabolism::RANGE.start(), *Metabolism::RANGE.end())
            }
            Stat::DeathBlow | Stat::Scout => sum.clamp(0, 100),
            Stat::Stress => sum.min(100),
            Stat::Speed => sum.clamp(self.least_speed, self.most_speed),
            Stat::Prot => sum.min(self.most_prot),
            Stat::MaxHp => sum.max(self.least_max_hp),
            _ => sum,
        }
    }
}

impl ShopRules {
    /// The upper limit of [`Self::trinkets`].
    pub const MOST_TRINKETS: usize = 12;

    /// Returns what a shop pays for `item`.
    pub fn worth(&self, item: &Item) -> i32 {
        item.price * if item.kind == ItemCategory::Loot { self.pays_for_loot } else { self.pays } / 100
    }
}
