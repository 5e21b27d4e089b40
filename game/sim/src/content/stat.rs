//! The thirty numbers of a character, all in percent.

use std::fmt;

use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::within;
use crate::parse::unknown;
use crate::units::Metabolism;

/// Nine resistances and three properties, which a class gives, and then eighteen modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[serde(try_from = "String")]
#[strum(serialize_all = "kebab-case")]
pub enum Stat {
    #[strum(serialize = "deathblow")]
    DeathBlow,
    Stun,
    Blight,
    Bleed,
    Disease,
    Debuff,
    Move,
    Stress,
    Darkness,
    Efficiency,
    Appetite,
    Scout,
    MaxHp,
    AccMelee,
    AccRanged,
    DmgMelee,
    DmgRanged,
    CrtMelee,
    CrtRanged,
    Dodge,
    Speed,
    Prot,
    Heal,
    HealReceived,
    MoveChance,
    StunChance,
    BlightChance,
    BlightDmg,
    BleedChance,
    BleedDmg,
}

crate::all_variants!(Stat);
crate::variant_names!(Stat);

impl Stat {
    pub fn is_modifier(self) -> bool {
        self as usize >= Self::MaxHp as usize
    }
}

impl TryFrom<String> for Stat {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|stat| stat.name() == name);
        found.ok_or_else(|| unknown("a stat", &name, Self::ALL.map(Self::name)))
    }
}

/// A number for some of the stats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatChanges(pub Vec<(Stat, i32)>);

impl StatChanges {
    pub fn get(&self, stat: Stat) -> Option<i32> {
        self.0.iter().find(|change| change.0 == stat).map(|change| change.1)
    }
}

impl<'de> Deserialize<'de> for StatChanges {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for StatChanges {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("stats with their numbers, such as {\"dodge\": 10}")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        #[derive(Deserialize)]
        #[serde(transparent)]
        struct Percent(#[serde(deserialize_with = "within::<_, _, -100, 200>")] i32);

        while let Some((stat, Percent(by))) = map.next_entry::<Stat, _>()? {
            if self.get(stat).is_some() {
                return Err(A::Error::custom(format!("`{}` is given twice", stat.name())));
            }
            if matches!(stat, Stat::Efficiency | Stat::Appetite) && by % Metabolism::STEP != 0 {
                return Err(A::Error::custom(format!(
                    "`{}` goes in steps of {}",
                    stat.name(),
                    Metabolism::STEP
                )));
            }
            self.0.push((stat, by));
        }
        Ok(self)
    }
}
