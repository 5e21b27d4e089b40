//! The numbers and choices of the simulation, read from `assets/content/rules.ron`, which describes each field.
//!
//! Rules come from mods and saves, so each number is read within a range in which it cannot overflow or hang the game.
//! A save holds the rules that its run began with, so a new field needs a default that changes nothing.

mod combat;
mod foes;
mod goals;
mod journey;
mod party;
mod rhythm;
#[cfg(test)]
mod tests;
mod trios;

use serde::Deserialize;

pub use combat::{CombatRules, DamageOverTimeRules, DamageOverTimeSchedule, ShotRules, StreakRules};
pub use foes::{AttackRules, BossRules, FoeRules, QuirkRules, StoneRules, ThiefRules, TrapRules};
pub use goals::{
    Call, ChorusRules, CollapseRules, EchoRules, FleeingRules, GoalBlow, GoalRules, LanternRules, PushRules,
    WaveRules,
};
pub use journey::{
    DashRules, GradeRules, HallwayRules, PartyWipeOutcome, PartyWipeRules, PlayScoreRules, ScoreRules,
    StoryRules, TravelRules, TutorialRules,
};
pub use party::{
    BoonRules, PackRules, RevivalRules, ShopRules, SightInDarkRules, StanceRules, StatRules, StressRules,
};
pub use rhythm::{CharmRules, RhythmRules};
pub use trios::TrioRules;

use super::known_format;
use crate::units::HungerRules;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// The format number is checked as it is read, and is not kept.
    #[serde(deserialize_with = "known_format")]
    pub format: (),
    pub combat: CombatRules,
    pub damage_over_time: DamageOverTimeRules,
    pub shots: ShotRules,
    #[serde(default, rename = "groove")]
    pub streak: Option<StreakRules>,
    #[serde(default)]
    pub rhythm: Option<RhythmRules>,
    #[serde(default)]
    pub charms: CharmRules,
    pub stats: StatRules,
    pub stress: StressRules,
    pub hunger: HungerRules,
    pub sight: SightInDarkRules,
    pub stance: StanceRules,
    pub revival: RevivalRules,
    pub pack: PackRules,
    pub shop: ShopRules,
    pub boons: BoonRules,
    pub stones: StoneRules,
    #[serde(default)]
    pub goals: Option<GoalRules>,
    pub foes: FoeRules,
    pub attacks: AttackRules,
    pub thieves: ThiefRules,
    pub traps: TrapRules,
    pub quirks: QuirkRules,
    pub bosses: BossRules,
    pub hallway: HallwayRules,
    pub travel: TravelRules,
    pub falls: PartyWipeRules,
    #[serde(default)]
    pub trios: Option<TrioRules>,
    pub score: ScoreRules,
    pub tutorial: TutorialRules,
    pub story: StoryRules,
}
