//! The generator's numbers and choices, read from `assets/content/generator.ron`, which describes each field.
//!
//! Each number is read within a range in which it cannot overflow or hang the generator.

mod contents;
mod goals;
mod interior;
mod layout;
mod monster_map;

use serde::Deserialize;

pub use contents::*;
pub use goals::*;
pub use interior::*;
pub use layout::*;
pub use monster_map::*;

use hecatia_sim::content::known_format;
use hecatia_sim::hallway::PatternTuning;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GeneratorTuning {
    /// The format number is checked as it is read, and is not kept.
    #[serde(deserialize_with = "known_format")]
    pub format: (),
    pub garden: GardenTuning,
    pub layout: LayoutTuning,
    pub campaign: CampaignTuning,
    pub expedition: ExpeditionTuning,
    pub secrets: SecretTuning,
    pub growth: GrowthTuning,
    pub one_ways: OneWayTuning,
    pub cycles: CycleTuning,
    pub pacing: PacingTuning,
    pub shapes: ShapeTuning,
    pub themes: ThemeTuning,
    pub features: FeatureTuning,
    pub hallways: HallwayTuning,
    pub patterns: PatternTuning,
    pub monsters: MonsterTuning,
    pub palettes: AllowedFoesTuning,
    pub supplies: SupplyTuning,
    pub walls: WallTuning,
    pub puzzles: PuzzleTuning,
    pub prizes: PrizeTuning,
    #[serde(default)]
    pub goals: Option<GoalTuning>,
    pub placing: PlacingTuning,
    pub furniture: FurnitureTuning,
    pub terrain: TerrainTuning,
}

/// The rooms that open the campaign.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GardenTuning {
    pub rooms: Vec<GardenRoom>,
    pub skin: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GardenRoom {
    /// The room is the file `rooms/NAME.room`.
    pub name: String,
    pub by_hallway: bool,
}

impl GardenTuning {
    pub const MOST_ROOMS: usize = 8;
}
