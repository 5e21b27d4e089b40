//! What `cast.ron` says of the bodies and the stones, and what every class has in common.

use serde::{Deserialize, Deserializer};

use super::{FoeClass, HallwayFoeClass, HazardClass, ShotClass, StatChanges, known_format, within};
use crate::units::{Beats, Ground, Trio};

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastFile {
    /// The format number is checked as it is read, and is not kept.
    #[serde(deserialize_with = "known_format")]
    pub format: (),
    #[serde(deserialize_with = "by_body")]
    pub bodies: Trio<BodyClass>,
    #[serde(default)]
    pub room_hazards: Vec<HazardClass>,
    pub foes: Vec<FoeClass>,
    pub stone: StoneClass,
    pub hazards: HazardBlows,
    #[serde(default)]
    pub hallway_foes: Vec<HallwayFoeClass>,
    /// The foe that an `s` in a room file stands for, unless the file says otherwise.
    pub planted: String,
}

/// The base numbers of a body or a foe.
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
    /// This body's part of a bomb when she is alone in it: damage, HP or beats of stun.
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub bomb: i32,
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

impl Blow {
    pub(super) const HARMLESS: Self = Self {
        damage: 0,
        acc: 0,
        crt: 0,
        stress: 0,
        stun: 0,
        blight: 0,
        bleed: 0,
        shove: 0,
        inflicts: None,
        steals: false,
    };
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
    /// The foes that a stone hatches in turn, unless the room names others.
    pub brood: Vec<String>,
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub heals: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub obols: i32,
    /// The percent of its damage that a step into a stone lacks.
    #[serde(default, deserialize_with = "within::<_, _, 0, 100>")]
    pub melee_penalty: i32,
}

/// The blows that a missed cue in a hallway deals.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HazardBlows {
    pub low: Blow,
    pub high: Blow,
    pub ambush: Blow,
}

/// Reads the bodies by name, so that a mod can change one of them alone.
fn by_body<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Trio<BodyClass>, D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Bodies {
        hell: BodyClass,
        earth: BodyClass,
        moon: BodyClass,
    }

    let Bodies { hell, earth, moon } = Bodies::deserialize(deserializer)?;
    Ok(Trio([hell, earth, moon]))
}
