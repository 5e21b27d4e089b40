//! The choices that a world is generated from.

use std::ops::RangeInclusive;

use hecatia_sim::units::RunVariant;
use hecatia_sim::world::{SkillLevel, Theme};

/// What the player asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WorldParams {
    pub seed: u64,
    pub size: WorldSize,
    /// The theme of every room, or `None` to mix them.
    pub theme: Option<Theme>,
    pub skill: SkillLevel,
    pub monsters: MonsterAmount,
    pub playlist: RegionMusicOrder,
    pub variant: RunVariant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldSize {
    /// An expedition of this many rooms, which is at least two.
    Rooms(usize),
    Campaign,
    /// The campaign's four bosses in turn, with a camp between each two.
    BossRush,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum MonsterAmount {
    Few,
    #[default]
    Normal,
    Many,
}

hecatia_sim::all_variants!(MonsterAmount);
hecatia_sim::variant_names!(MonsterAmount);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum RegionMusicOrder {
    #[default]
    #[strum(serialize = "theme")]
    ByTheme,
    Shuffled,
}

hecatia_sim::all_variants!(RegionMusicOrder);
hecatia_sim::variant_names!(RegionMusicOrder);

impl WorldParams {
    /// Returns varied choices for `seed`, for checks and tests. Every 36 seeds have each size and the campaign once.
    pub fn sample(seed: u64) -> Self {
        let size = (seed % 36) as usize;
        let round = seed.wrapping_add(seed / 36) as usize;
        Self {
            size: if size == 35 { WorldSize::Campaign } else { WorldSize::Rooms(size + 2) },
            theme: Theme::ALL.get(round % 17).copied().filter(|_| size != 35),
            skill: SkillLevel::ALL[round % 3],
            monsters: MonsterAmount::ALL[round / 3 % 3],
            playlist: RegionMusicOrder::ALL[round % 2],
            variant: RunVariant::default(),
            seed,
        }
    }
}

impl WorldSize {
    /// The sizes that a player may ask for.
    pub const ROOMS: RangeInclusive<usize> = 2..=36;
    pub const USUAL_ROOMS: usize = 12;
}

impl Default for WorldSize {
    fn default() -> Self {
        Self::Rooms(Self::USUAL_ROOMS)
    }
}
