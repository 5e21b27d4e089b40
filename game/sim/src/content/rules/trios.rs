//! The group of `rules.ron` for the five trios. A `power` is a percent of her shot's damage.

use serde::Deserialize;

use crate::parse::within;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrioRules {
    pub chained: ChainedRules,
    pub brawling: BrawlingRules,
    pub one_life: OneLifeRules,
    pub striding: StridingRules,
    pub spotlit: SpotlitRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChainedRules {
    #[serde(deserialize_with = "within::<_, _, 2, 12>")]
    pub length: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub cut_power: i32,
    #[serde(deserialize_with = "within::<_, _, 10, 1000>")]
    pub shot_power: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BrawlingRules {
    #[serde(deserialize_with = "within::<_, _, 10, 1000>")]
    pub whirl_power: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 4>")]
    pub accent_radius: i32,
    #[serde(deserialize_with = "within::<_, _, 10, 1000>")]
    pub shot_power: i32,
    #[serde(deserialize_with = "within::<_, _, 10, 500>")]
    pub damage_taken: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OneLifeRules {
    #[serde(deserialize_with = "within::<_, _, 10, 500>")]
    pub damage_taken: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub regained: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub counts: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StridingRules {
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub vault_power: i32,
    #[serde(deserialize_with = "within::<_, _, 10, 1000>")]
    pub shot_power: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpotlitRules {
    #[serde(deserialize_with = "within::<_, _, 10, 1000>")]
    pub shot_power: i32,
}
