//! The groups of `rules.ron` for how foes move, attack and defend themselves.

use serde::Deserialize;

use crate::parse::within;
use crate::units::{Beats, Ratio};

/// Cherry stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoneRules {
    #[serde(deserialize_with = "within::<_, _, 3, 256>")]
    pub first_hatch: Beats,
}

/// What all foes have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoeRules {
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub first_warning: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub hatchling_warning: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 4>")]
    pub assisted_warning: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub interrupted: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub still_after_attack: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub still_after_charge: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 25>")]
    pub wary_distance: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub guard_radius: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub door_patience: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 12>")]
    pub landing_distance: i32,
    pub hatchlings_have_prizes: bool,
    #[serde(default)]
    pub expedition_growth: FoeGrowth,
    #[serde(default)]
    pub campaign_growth: FoeGrowth,
}

/// The percents that foes gain for each fight that has been won, to keep up with the party's charms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoeGrowth {
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub hp: u16,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub damage: i16,
    /// The fights after which they gain no more.
    #[serde(deserialize_with = "within::<_, _, 0, 99>")]
    pub fights: i16,
}

/// The sizes of attack shapes, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttackRules {
    #[serde(deserialize_with = "within::<_, _, 0, 6>")]
    pub splash: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 12>")]
    pub ring_width: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 12>")]
    pub band_width: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 12>")]
    pub refuge_distance: usize,
    #[serde(default, deserialize_with = "within::<_, _, 0, 24>")]
    pub longest_escape: i32,
}

/// A foe who has stolen food.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThiefRules {
    #[serde(deserialize_with = "within::<_, _, 1, 256>")]
    pub getaway: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub pace: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 99>")]
    pub distance: i32,
}

/// Foes in closets, under trapdoors and behind sigils.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrapRules {
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub warning: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub trapdoor_radius: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub closet_stone_hp: i32,
}

/// The numbers of each quirk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuirkRules {
    #[serde(deserialize_with = "within::<_, _, 1, 4>")]
    pub splits: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub disguise_delay: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub twin_window: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub twin_rest: Beats,
    pub heads_share: Ratio,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub heads_memory: Beats,
    pub ranks_share: Ratio,
    pub entangling_share: Ratio,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub attuned_turn: Beats,
}

/// Foes with phases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossRules {
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub phase_rest: Beats,
    pub phases_heal: bool,
    #[serde(default)]
    pub phases_hold: bool,
    #[serde(default, deserialize_with = "within::<_, _, 0, 64>")]
    pub entrance: Beats,
    #[serde(default, deserialize_with = "within::<_, _, 0, 64>")]
    pub card_gap: Beats,
    #[serde(default, deserialize_with = "within::<_, _, 0, 64>")]
    pub fall: Beats,
    #[serde(default, deserialize_with = "within::<_, _, 0, 256>")]
    pub shortest_card: Beats,
    #[serde(default, deserialize_with = "within::<_, _, 0, 1024>")]
    pub longest_card: Beats,
    #[serde(default, deserialize_with = "within::<_, _, 0, 1024>")]
    pub bonus_fades: Beats,
}
