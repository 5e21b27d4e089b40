//! The group of `generator.ron` for the goals of fights.

use serde::Deserialize;

use hecatia_sim::parse::{span, within};
use hecatia_sim::units::InclusiveRange;
use hecatia_sim::world::GoalKind;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalTuning {
    pub first: GoalKind,
    pub kinds: Vec<GoalRecipe>,
    #[serde(deserialize_with = "within::<_, _, 1, 300>")]
    pub clearings: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 300>")]
    pub floor: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 8>")]
    pub lane: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 15>")]
    pub legs: usize,
    #[serde(deserialize_with = "within::<_, _, 2, 99>")]
    pub track: i32,
    #[serde(deserialize_with = "span::<_, 2, 20>")]
    pub leg: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 1, 200>")]
    pub tries: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalRecipe {
    pub goal: GoalKind,
    #[serde(deserialize_with = "within::<_, _, 1, 100>")]
    pub weight: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 7>")]
    pub region: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub stones: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub at_once: usize,
}
