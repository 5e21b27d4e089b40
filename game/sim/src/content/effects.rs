//! What `effects.ron` says: the things that change stats for a time.

use serde::Deserialize;

use super::{Stat, StatChanges, known_format, within};

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectsFile {
    /// The format number is checked as it is read, and is not kept.
    #[serde(deserialize_with = "known_format")]
    pub format: (),
    /// Changes that apply to any body while their circumstance holds.
    pub states: Vec<ClauseForEveryBody>,
    pub effects: Vec<Effect>,
    /// What the bodies can gain for good, at camps.
    #[serde(default)]
    pub boons: Vec<Boon>,
    /// What a character sheet calls the shot upgrades.
    pub upgrades: String,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClauseForEveryBody {
    pub title: String,
    pub clause: Clause,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boon {
    pub name: String,
    pub title: String,
    pub changes: StatChanges,
}

impl Boon {
    /// The most kinds of boon.
    pub const MOST: usize = 12;
}

/// Stat changes, and the circumstance in which they apply.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Clause(pub Circumstance, pub StatChanges);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Circumstance {
    Always,
    /// A sister is close by.
    Together,
    /// Both sisters are far away.
    Apart,
    /// All three are in one row or column.
    InLine,
    /// She has been left alone for a while.
    Parked,
    Moving,
    /// The first beat of a bar.
    Downbeat,
    /// The second and fourth beats of a bar.
    Backbeat,
    /// The player's latest strokes were on the beat.
    Groove,
    Hungry,
    /// Her HP is low.
    Wounded,
    DeathsDoor,
    Dark,
}

/// An effect's place in [`EffectsFile::effects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectId(pub usize);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub name: String,
    pub title: String,
    pub kind: EffectCategory,
    pub lasts: EffectDuration,
    #[serde(default)]
    pub changes: StatChanges,
    #[serde(default)]
    pub shots: Option<ShotImpairment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum EffectCategory {
    Buff,
    /// A buff that also lights a dark room.
    Light,
    Debuff,
    Disease,
    Darkness,
    /// A body gets one affliction at full stress.
    Affliction,
    /// What full stress now and then brings instead.
    Virtue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum EffectDuration {
    Beats(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    Segments(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    UntilCured,
}

/// How an affliction changes a body's shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum ShotImpairment {
    /// Every other shot goes wide, left and right by turns.
    Wavering,
    /// Shots go less far.
    Short,
    /// Shots fly more slowly.
    Slow,
}

impl EffectCategory {
    pub fn resisted_by(self) -> Option<Stat> {
        match self {
            Self::Debuff => Some(Stat::Debuff),
            Self::Disease => Some(Stat::Disease),
            Self::Darkness => Some(Stat::Darkness),
            Self::Buff | Self::Light | Self::Affliction | Self::Virtue => None,
        }
    }
}
