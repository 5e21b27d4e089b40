//! The groups of `rules.ron` for blows, shots, bombs and the groove.

use serde::Deserialize;

use crate::parse::within;
use crate::units::HitOdds;
use crate::units::{Beats, Ratio, Ticks};

/// Blows, shots and bombs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CombatRules {
    #[serde(deserialize_with = "within::<_, _, 1, 100>")]
    pub best_hit: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 400>")]
    pub critical_bonus: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub blind_penalty: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub stun: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub mercy: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 48>")]
    pub landing_delay: Ticks,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub wounded: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub upgrade: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 400>")]
    pub bomb_synergy: i32,
    pub bombs_break_puzzles: bool,
}

/// Blight and bleeding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DamageOverTimeRules {
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub share: i32,
    pub blight: DamageOverTimeSchedule,
    pub bleed: DamageOverTimeSchedule,
}

/// How often damage over time hurts, and how many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DamageOverTimeSchedule {
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub period: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 32>")]
    pub turns: i32,
}

/// The bodies' shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShotRules {
    #[serde(deserialize_with = "within::<_, _, 2, 16>")]
    pub spread: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub spread_penalty: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 4>")]
    pub waver: i32,
    pub slow_speed: Ratio,
    pub short_range: Ratio,
}

/// A groove of one level, found by a streak of strokes on the beat. Runs that were saved with it still play by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StreakRules {
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub strokes: u32,
    #[serde(deserialize_with = "within::<_, _, 1, 500>")]
    pub window_ms: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 256>")]
    pub lasts: Beats,
    pub is_lost_on_a_hit: bool,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub hallway_cues: u32,
}

impl CombatRules {
    pub fn odds(&self, accuracy: i32, dodge: i32) -> HitOdds {
        HitOdds::of(accuracy, dodge, self.best_hit)
    }
}
