//! What `cast.ron` says of the bodies and the stones, and what every class has in common.

use serde::Deserialize;

use super::{FoeClass, StatChanges, known_format, within};
use crate::units::{Beats, Ground, Trio};

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cast {
    #[serde(deserialize_with = "known_format")]
    format: (),
    pub bodies: Trio<BodyClass>,
    pub foes: Vec<FoeClass>,
    pub stone: StoneClass,
    pub hazards: Hazards,
    /// The foe that an `s` in a room file stands for, unless the file says otherwise.
    pub planted: String,
}

/// What a character starts from, be she a body or a foe.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    #[serde(deserialize_with = "within::<_, _, 1, 99_999>")]
    pub hp: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub dodge: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 80>")]
    pub prot: i32,
    /// Resistances and properties.
    #[serde(default)]
    pub stats: StatChanges,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BodyClass {
    pub class: Class,
    pub crosses: Ground,
    pub melee: Blow,
    pub shot: ShotClass,
    /// Her part of a bomb, when she is alone in it: damage, HP or beats of stun.
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub bomb: i32,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShotClass {
    pub blow: Blow,
    #[serde(deserialize_with = "within::<_, _, 1, 25>")]
    pub range: i32,
    /// A faster shot could skip a tile between two ticks.
    #[serde(deserialize_with = "within::<_, _, 1, 24>")]
    pub speed: i32,
    #[serde(default)]
    pub half_beat: bool,
    #[serde(default)]
    pub spreads: bool,
    #[serde(default)]
    pub pierces: bool,
}

/// Which of a character's two sets of modifiers a blow takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackRange {
    Melee,
    Ranged,
}

/// What an attack does once it has reached somebody. All but damage and stress are chances in percent.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub damage: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub acc: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub crt: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub stress: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 200>")]
    pub stun: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 200>")]
    pub blight: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 200>")]
    pub bleed: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 200>")]
    pub shove: i32,
    /// A debuff, disease or darkness, which only her resistance keeps off.
    #[serde(default)]
    pub inflicts: Option<String>,
    #[serde(default)]
    pub steals: bool,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoneClass {
    #[serde(deserialize_with = "within::<_, _, 1, 9999>")]
    pub hp: i32,
    #[serde(deserialize_with = "within::<_, _, 9, 256>")]
    pub every: Beats,
    #[serde(deserialize_with = "within::<_, _, 2, 8>")]
    pub warning: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 8>")]
    pub most_alive: i32,
    /// What it hatches in turn, unless the room says otherwise.
    pub brood: Vec<String>,
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub heals: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub obols: i32,
}

/// What a missed cue in a hallway meets.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazards {
    pub low: Blow,
    pub high: Blow,
    pub ambush: Blow,
}
