//! The groups of `generator.ron` for themes, hallways, foes and supplies.

use serde::Deserialize;

use hecatia_sim::parse::{span, within};
use hecatia_sim::units::{InclusiveRange, Ratio};

/// Themes and names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThemeTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub staying: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub sky_tries: usize,
    pub odd_secrets: bool,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub name_tries: usize,
}

/// The `ideas` of world.ron, in the region that brings each in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatureTuning {
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub new_weight: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub new_darkness: i32,
}

/// What each hallway offers, and its grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HallwayTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub curio: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub ambush: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub meal: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 5>")]
    pub first_grade: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub rooms_a_grade: usize,
    pub by_skill: HallwayGradeBySkill,
    #[serde(deserialize_with = "span::<_, 0, 5>")]
    pub extra_grade: InclusiveRange,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub themed: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub indoors: i32,
}

/// What the skill adds to the grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HallwayGradeBySkill {
    #[serde(deserialize_with = "within::<_, _, 0, 5>")]
    pub easy: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 5>")]
    pub medium: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 5>")]
    pub hard: usize,
}

/// The foes that are placed in each fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 12>")]
    pub small_room: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 12>")]
    pub large_room: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 12>")]
    pub other_room: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 12>")]
    pub boss_room: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 12>")]
    pub large_leaf: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 12>")]
    pub fewest: usize,
    pub amount: MonsterCountPercents,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub kept_on_easy: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub kept_on_medium: usize,
    #[serde(deserialize_with = "span::<_, 1, 8>")]
    pub kinds: InclusiveRange,
    #[serde(deserialize_with = "span::<_, 0, 8>")]
    pub extra_kinds: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub most_kinds: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub new_kind: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub guards: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 8>")]
    pub tries: usize,
    pub posts: FoePlacementWeights,
    /// Without it each room draws its kinds with no regard to the others, and there are no elites.
    #[serde(default)]
    pub map: Option<super::MonsterMapTuning>,
    #[serde(deserialize_with = "within::<_, _, 0, 100000>")]
    pub first_upgrade: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100000>")]
    pub next_upgrade: i32,
}

/// The percent of the usual number, by the Monsters setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterCountPercents {
    #[serde(deserialize_with = "within::<_, _, 0, 300>")]
    pub few: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 300>")]
    pub normal: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 300>")]
    pub many: usize,
}

/// The weight of each way to wait for the bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoePlacementWeights {
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub free: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub facing_door: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub closet: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub pop_up: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub teleport_in: usize,
}

/// The kinds of foe that a level uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AllowedFoesTuning {
    #[serde(deserialize_with = "within::<_, _, 1, 250>")]
    pub kinds: usize,
    pub longest: KillTimeLimits,
    #[serde(deserialize_with = "within::<_, _, 0, 100000>")]
    pub shortest: i32,
    pub weak_share: Ratio,
}

/// A foe who takes longer than this is left out, by the Monsters setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KillTimeLimits {
    #[serde(deserialize_with = "within::<_, _, 0, 100000>")]
    pub few: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100000>")]
    pub normal: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100000>")]
    pub many: i32,
}

/// Food, healing and bombs along the winning route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SupplyTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub foe_blows: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub brood_blows: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub boss_blows: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub hallway_blows: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub damage_a_dose: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 99>")]
    pub most_doses: i32,
    #[serde(deserialize_with = "within::<_, _, 4, 9999>")]
    pub foes_a_bomb: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 99>")]
    pub boss_worth: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub stone_worth: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 8>")]
    pub thief_meals: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub rest_provision: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub secret_provisions: usize,
    #[serde(default)]
    pub bought: BoughtFood,
}

/// The food of the winning route that is left to be bought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoughtFood {
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub easy: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub medium: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub hard: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 99>")]
    pub most_a_shop: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 10>")]
    pub more_a_camp: i32,
}
