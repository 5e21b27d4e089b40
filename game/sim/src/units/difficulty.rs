//! What a world's skill does to its foes.

use serde::Deserialize;

use super::Beats;

/// What a world's skill does to its foes, in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoeDifficulty {
    /// Added to each blow at the bodies.
    pub damage: i16,
    /// Added to the rate at which foes attack and stones hatch. A warning is never shorter.
    pub haste: u8,
    /// Added to each foe's HP.
    #[serde(default)]
    pub hp: u16,
}

impl std::ops::Add for FoeDifficulty {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            damage: self.damage.saturating_add(other.damage),
            haste: self.haste.saturating_add(other.haste),
            hp: self.hp.saturating_add(other.hp),
        }
    }
}

impl FoeDifficulty {
    pub fn hurry(self, wait: Beats) -> Beats {
        Beats(wait.0 * 100 / (100 + i64::from(self.haste)))
    }
}
