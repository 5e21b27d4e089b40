//! The group of `generator.ron` that spreads the kinds of foe over a world.

use serde::Deserialize;

use hecatia_sim::parse::{span, within};
use hecatia_sim::units::InclusiveRange;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterMapTuning {
    #[serde(deserialize_with = "span::<_, 1, 4>")]
    pub preference: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 1, 4>")]
    pub brood_kinds: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub guard_again: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 100>")]
    pub unplaced: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 100>")]
    pub at_home: usize,
    pub firepower: FirepowerTuning,
    pub elites: EliteTuning,
}

/// The percent that each gain is expected to add to the party's damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FirepowerTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub charm: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub boon: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub trinket: i32,
}

/// The percent of fights that have an elite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EliteTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub expedition: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub first_region: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub each_region: usize,
}
