//! The groups of `generator.ron` for the rooms of a world and the links between them.

use serde::Deserialize;

use hecatia_sim::parse::{span, within};
use hecatia_sim::units::{InclusiveRange, Ratio};
use hecatia_sim::world::Theme;

/// Whole layouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayoutTuning {
    #[serde(deserialize_with = "within::<_, _, 1, 200>")]
    pub tries: usize,
    #[serde(deserialize_with = "within::<_, _, 100, 400>")]
    pub most_walks: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub mirrored: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub rows_a_mega_hub: usize,
}

/// The campaign, which has four episodes of two regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignTuning {
    #[serde(deserialize_with = "within::<_, _, 6, 30>")]
    pub region_rooms: usize,
    #[serde(deserialize_with = "within::<_, _, 2, 12>")]
    pub rows: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 8>")]
    pub first_boss_region: usize,
    #[serde(default)]
    pub ends_with_boss: bool,
    pub first_theme: Theme,
}

/// Expeditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExpeditionTuning {
    #[serde(deserialize_with = "span::<_, 0, 6>")]
    pub extra_rows: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 3, 99>")]
    pub region_rooms: usize,
    #[serde(deserialize_with = "within::<_, _, 2, 99>")]
    pub first_border: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub camp_every: usize,
    #[serde(default, deserialize_with = "within::<_, _, 0, 99>")]
    pub camp_from: usize,
    #[serde(deserialize_with = "within::<_, _, 4, 99>")]
    pub boss_from: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub boss_before_end: usize,
    #[serde(deserialize_with = "within::<_, _, 2, 99>")]
    pub quiet_exit_from: usize,
    #[serde(deserialize_with = "within::<_, _, 6, 99>")]
    pub drop_from: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub drop: i32,
    #[serde(deserialize_with = "span::<_, 2, 36>")]
    pub drop_after: InclusiveRange,
    #[serde(default)]
    pub finale: Option<FinaleTuning>,
    #[serde(default)]
    pub variety: Option<VarietyTuning>,
}

/// The expeditions that end with a boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FinaleTuning {
    #[serde(deserialize_with = "within::<_, _, 14, 99>")]
    pub from_rooms: usize,
    #[serde(deserialize_with = "within::<_, _, 3, 8>")]
    pub mini_boss_before_end: usize,
}

/// Secret rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecretTuning {
    #[serde(deserialize_with = "within::<_, _, 4, 99>")]
    pub from_rooms: usize,
    #[serde(deserialize_with = "within::<_, _, 6, 999>")]
    pub rooms_each: usize,
    #[serde(deserialize_with = "span::<_, 0, 36>")]
    pub extra_rooms: InclusiveRange,
}

/// The main path and its branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GrowthTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 49>")]
    pub on_branches: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 12>")]
    pub lookahead: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub branch: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub small_branch: i32,
    pub branches: BranchWeights,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub switch: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub teleporter: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub hallway: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub branch_hallway: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub turn: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub camp_turn: usize,
}

/// The weight of each kind of branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BranchWeights {
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub short_key: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub long_key: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub vault: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub hoard: usize,
}

/// One-way routes that have a way back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OneWayTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub lift_loop: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub route: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub twin: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 12>")]
    pub reach: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub gap: usize,
    pub kinds: OneWayWeights,
    #[serde(default)]
    pub returns: Option<ReturnTuning>,
}

/// Ways back that a key or a switch opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReturnTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub detour: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub locked: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub stairs: i32,
}

/// How often an expedition is rolled until it has a way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VarietyTuning {
    #[serde(deserialize_with = "within::<_, _, 8, 99>")]
    pub from_rooms: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub one_way: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub cycle: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 2000>")]
    pub tries: usize,
}

/// The weight of each route and its way back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OneWayWeights {
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub drop_and_lift: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub drop_and_door: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub lift_and_drop: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub doors: usize,
}

/// Extra links between rooms that touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CycleTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub longest_cycle: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub longest_shortcut: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub rooms_a_cycle: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub rooms_a_shortcut: usize,
}

/// What each ordinary room is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PacingTuning {
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub fight: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub puzzle: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub rest: usize,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub fewer_puzzles_in_campaign: usize,
    pub allows_three_alike: bool,
    #[serde(default)]
    pub keys_are_fought_for: bool,
    #[serde(deserialize_with = "within::<_, _, 1, 40>")]
    pub tries: usize,
}

/// The weight of each shape, among those that keep the seven rules equally well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShapeTuning {
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub rect: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub natural: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub small_fight: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub small: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub l: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub t: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 1000>")]
    pub plus: usize,
    pub repeated: Ratio,
    #[serde(deserialize_with = "within::<_, _, 0, 10000>")]
    pub misaligned: usize,
}
