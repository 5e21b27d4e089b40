//! What `effects.ron` says: the things that change stats for a time.

use serde::{Deserialize, Serialize};

use super::{Stat, StatChanges, known_format, within};

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effects {
    #[serde(deserialize_with = "known_format")]
    format: (),
    /// Each holds for any body, whenever its clause does.
    pub states: Vec<State>,
    pub effects: Vec<Effect>,
    /// What the bodies can gain for good, at camps.
    #[serde(default)]
    pub boons: Vec<Boon>,
    /// What a character sheet calls the shot upgrades.
    pub upgrades: String,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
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
    /// How many kinds there may be.
    pub const MOST: usize = 12;
}

/// Changes, and when they hold.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Clause(pub Circumstance, pub StatChanges);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Circumstance {
    Always,
    /// A sister is on one of the eight tiles around her.
    Together,
    /// Both sisters are five or more steps away.
    Apart,
    /// All three are in one row or column.
    InLine,
    /// She has been left alone for a beat.
    Parked,
    Moving,
    /// The first beat of a bar.
    Downbeat,
    /// The second and fourth.
    Backbeat,
    /// The player's last four strokes were on the beat.
    Groove,
    Hungry,
    /// She has half of her HP or less.
    Wounded,
    DeathsDoor,
    Dark,
}

/// An effect's place in [`Effects::effects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectId(pub usize);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub name: String,
    pub title: String,
    pub kind: EffectKind,
    pub lasts: EffectDuration,
    #[serde(default)]
    pub changes: StatChanges,
    #[serde(default)]
    pub shots: Option<ShotFlaw>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum EffectKind {
    Buff,
    /// A buff that also lights a dark room.
    Light,
    Debuff,
    Disease,
    Darkness,
    /// One of these comes with full stress.
    Affliction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum EffectDuration {
    Beats(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    Segments(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    UntilCured,
}

/// What becomes of her shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum ShotFlaw {
    /// Every other one goes wide, left and right by turns.
    Wavering,
    /// They go half as far.
    Short,
    /// They fly at a third of their speed.
    Slow,
}

impl EffectKind {
    pub fn resisted_by(self) -> Option<Stat> {
        match self {
            Self::Debuff => Some(Stat::Debuff),
            Self::Disease => Some(Stat::Disease),
            Self::Darkness => Some(Stat::Darkness),
            Self::Buff | Self::Light | Self::Affliction => None,
        }
    }
}
