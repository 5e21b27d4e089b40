//! The thirty numbers of a character, all in percent.

use std::fmt;

use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::within;
use crate::parse::unknown;
use crate::units::Metabolism;

macro_rules! stats {
    ($($stat:ident $name:literal,)*) => {
        /// Nine resistances and three properties, which a class gives, and then eighteen modifiers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        #[serde(try_from = "String")]
        pub enum Stat {
            $($stat,)*
        }

        impl Stat {
            pub const ALL: [Self; 30] = [$(Self::$stat,)*];

            /// In content files.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

stats! {
    DeathBlow "deathblow",
    Stun "stun",
    Blight "blight",
    Bleed "bleed",
    Disease "disease",
    Debuff "debuff",
    Move "move",
    Stress "stress",
    Darkness "darkness",
    Efficiency "efficiency",
    Appetite "appetite",
    Scout "scout",
    MaxHp "max-hp",
    AccMelee "acc-melee",
    AccRanged "acc-ranged",
    DmgMelee "dmg-melee",
    DmgRanged "dmg-ranged",
    CrtMelee "crt-melee",
    CrtRanged "crt-ranged",
    Dodge "dodge",
    Speed "speed",
    Prot "prot",
    Heal "heal",
    HealReceived "heal-received",
    MoveChance "move-chance",
    StunChance "stun-chance",
    BlightChance "blight-chance",
    BlightDmg "blight-dmg",
    BleedChance "bleed-chance",
    BleedDmg "bleed-dmg",
}

impl Stat {
    pub fn is_modifier(self) -> bool {
        self as usize >= Self::MaxHp as usize
    }

    /// What a class that says nothing of it has.
    pub fn usual(self) -> i32 {
        match self {
            Self::DeathBlow => 67,
            Self::Efficiency | Self::Appetite => 100,
            _ => 0,
        }
    }

    /// `sum` as far as the rules let it go.
    pub fn bounded(self, sum: i32) -> i32 {
        match self {
            Self::Efficiency | Self::Appetite => {
                sum.clamp(*Metabolism::RANGE.start(), *Metabolism::RANGE.end())
            }
            Self::DeathBlow | Self::Scout => sum.clamp(0, 100),
            Self::Stress => sum.min(100),
            Self::Speed => sum.clamp(-75, 100),
            Self::Prot => sum.min(80),
            Self::MaxHp => sum.max(-75),
            _ => sum,
        }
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
