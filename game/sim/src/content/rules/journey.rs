//! The groups of `rules.ron` for hallways, changes of place, falls, the score and the story.

use serde::Deserialize;

use crate::parse::within;
use crate::units::{Beats, Ticks};

/// Hallways and camps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HallwayRules {
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub warning: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub assisted_warning: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 32>")]
    pub mercy: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 32>")]
    pub strays_forgiven: u32,
    #[serde(deserialize_with = "within::<_, _, 1, 8>")]
    pub run_speed: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 3>")]
    pub curio_reach: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub curio_time: Beats,
    pub curios_end_streaks: bool,
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub camp_heals: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub camp_calms: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub least_hp: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub least_hp_at_first: i32,
    #[serde(default)]
    pub holds_lapse: bool,
}

/// Changes of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TravelRules {
    #[serde(deserialize_with = "within::<_, _, 1, 384>")]
    pub leave_side_view: Ticks,
    #[serde(deserialize_with = "within::<_, _, 1, 384>")]
    pub leave_room: Ticks,
    pub doors_sweep_supplies: bool,
    pub strafing_dashes: bool,
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub count_in: Beats,
    #[serde(default, deserialize_with = "within::<_, _, 0, 32>")]
    pub drop_stun: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub lift_calm: i32,
    #[serde(default)]
    pub lift_scouts: bool,
    #[serde(default)]
    pub dash: Option<DashRules>,
}

/// The dash to a door of a won room. Without it the map leads only from camp to camp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DashRules {
    #[serde(deserialize_with = "within::<_, _, 1, 24>")]
    pub ticks_a_tile: Ticks,
    #[serde(deserialize_with = "within::<_, _, 0, 96>")]
    pub ready_after: Ticks,
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub linger: Beats,
}

/// What happens when all three have fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartyWipeRules {
    pub on_expedition: PartyWipeOutcome,
    pub at_campaign_boss: PartyWipeOutcome,
    pub elsewhere: PartyWipeOutcome,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub wake_delay: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub retry_delay: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub obols_kept: i32,
    pub keeps_loot: bool,
}

/// The points of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreRules {
    #[serde(deserialize_with = "within::<_, _, -10000, 10000>")]
    pub stone: i32,
    #[serde(deserialize_with = "within::<_, _, -10000, 10000>")]
    pub clean_run: i32,
    #[serde(deserialize_with = "within::<_, _, -10000, 10000>")]
    pub obol: i32,
    #[serde(deserialize_with = "within::<_, _, -10000, 10000>")]
    pub fall: i32,
    #[serde(deserialize_with = "within::<_, _, -10000, 10000>")]
    pub second_saved: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 3600>")]
    pub par_seconds_a_room: i32,
    #[serde(default)]
    pub play: Option<PlayScoreRules>,
}

/// The points for how each fight was played, and its grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayScoreRules {
    #[serde(deserialize_with = "within::<_, _, 1, 256>")]
    pub par_to_begin: u32,
    #[serde(deserialize_with = "within::<_, _, 1, 256>")]
    pub par_a_stone: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 99>")]
    pub boss_stones: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 10000>")]
    pub rhythm: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 10000>")]
    pub trinity: u32,
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub stones_a_trinity: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 10000>")]
    pub chain: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 10000>")]
    pub beat_saved: u32,
    pub grades: GradeRules,
}

/// A fight's merit, and the least that earns each grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GradeRules {
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub rhythm: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub speed: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub unhurt: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub hit: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub s: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub a: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub b: u32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub c: u32,
}

/// The garden's prompts and the first hints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TutorialRules {
    #[serde(deserialize_with = "within::<_, _, 0, 25>")]
    pub walk: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub hit_memory: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 256>")]
    pub reading: Beats,
    #[serde(default, deserialize_with = "within::<_, _, 0, 64>")]
    pub accents: u32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 512>")]
    pub patience: Beats,
}

/// When scenes begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoryRules {
    #[serde(deserialize_with = "within::<_, _, 0, 384>")]
    pub after_arrival: Ticks,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub after_boss: Beats,
}

/// What happens when all three bodies have fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum PartyWipeOutcome {
    /// The run is lost.
    Lose,
    /// They wake at the last camp, or at the start.
    Wake,
    /// They enter the same place again, with all that they first brought to it.
    Retry,
}
