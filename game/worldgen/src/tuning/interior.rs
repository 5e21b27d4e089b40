//! The groups of `generator.ron` for the inside of each room.

use serde::Deserialize;

use hecatia_sim::parse::{span, within};
use hecatia_sim::units::InclusiveRange;

/// The outline of a room, in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WallTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub buried: i32,
    /// The rows above the north wall, which let it be drawn tall.
    #[serde(default, deserialize_with = "within::<_, _, 0, 1>")]
    pub headroom: i32,
    #[serde(deserialize_with = "span::<_, 0, 2>")]
    pub inset: InclusiveRange,
    #[serde(deserialize_with = "span::<_, 7, 14>")]
    pub arm_width: InclusiveRange,
    #[serde(deserialize_with = "span::<_, 5, 6>")]
    pub arm_height: InclusiveRange,
    #[serde(deserialize_with = "span::<_, 4, 9>")]
    pub small_half_width: InclusiveRange,
    #[serde(deserialize_with = "span::<_, 6, 8>")]
    pub small_height: InclusiveRange,
    #[serde(deserialize_with = "span::<_, 0, 2>")]
    pub natural_inset: InclusiveRange,
    #[serde(deserialize_with = "span::<_, 1, 12>")]
    pub natural_bend: InclusiveRange,
}

/// Which puzzle comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub memory: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub repeat_penalty: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub known_penalty: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub early_penalty: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 3>")]
    pub top_grade: usize,
    #[serde(default)]
    pub mixes_grades: bool,
}

/// Stones and chests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrizeTuning {
    #[serde(deserialize_with = "span::<_, 1, 6>")]
    pub stones: InclusiveRange,
    #[serde(deserialize_with = "span::<_, 1, 4>")]
    pub small_room_stones: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 1, 6>")]
    pub branch_end_stones: i32,
    /// With 0, they all stand at once.
    #[serde(default, deserialize_with = "within::<_, _, 0, 32>")]
    pub stones_at_once: usize,
    #[serde(default)]
    pub rows: Option<StoneRowTuning>,
    #[serde(deserialize_with = "within::<_, _, 0, 6>")]
    pub boss_stones: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub moat: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub chest: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 6>")]
    pub secret_chests: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 6>")]
    pub hoard_chests: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 6>")]
    pub quiet_chests: i32,
}

/// The rows that a fight's stones stand in. Without them, each stone stands alone among the furniture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoneRowTuning {
    #[serde(deserialize_with = "span::<_, 1, 4>")]
    pub length: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 2, 12>")]
    pub door_distance: i32,
}

/// Where things go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacingTuning {
    #[serde(deserialize_with = "within::<_, _, 1, 32>")]
    pub samples: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub stone_distance: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub prefab_stone_distance: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub chest_distance: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub portal_distance: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub prize_distance: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub supply_distance: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub in_view_bonus: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub foe_distance: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 36>")]
    pub pen_distance: i32,
    #[serde(deserialize_with = "span::<_, 1, 25>")]
    pub facing_door: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 1, 12>")]
    pub guard_reach: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 9>")]
    pub foe_space: i32,
}

/// Prefabs, clutter and windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FurnitureTuning {
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub tries: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 8>")]
    pub extra_prefabs: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 300>")]
    pub spare_tiles: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub spare_percent: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub mirrored: i32,
    /// Whether furniture and props stand only in groups that touch a wall.
    #[serde(default)]
    pub along_walls: bool,
    #[serde(default, deserialize_with = "within::<_, _, 0, 25>")]
    pub shortest_lining: usize,
    #[serde(default, deserialize_with = "within::<_, _, 0, 25>")]
    pub fewest_pieces: usize,
    pub corners: CornerPropWeights,
    #[serde(deserialize_with = "span::<_, 1, 25>")]
    pub window_spacing: InclusiveRange,
}

/// The weight of each thing that may stand in a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CornerPropWeights {
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub furniture: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub urn: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub brazier: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub nothing: usize,
}

/// Pens, pools, props and growth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainTuning {
    #[serde(deserialize_with = "within::<_, _, 2, 1000>")]
    pub pen_odds: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 12>")]
    pub ledge_width: i32,
    #[serde(deserialize_with = "span::<_, 0, 8>")]
    pub pools: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 0, 8>")]
    pub natural_pools: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub dry: usize,
    #[serde(deserialize_with = "span::<_, 0, 16>")]
    pub props: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub natural_props: i32,
    pub prop_kinds: PropWeights,
    #[serde(deserialize_with = "span::<_, 0, 8>")]
    pub growth: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 0, 8>")]
    pub outdoor_growth: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 8>")]
    pub patch_rectangles: usize,
    #[serde(deserialize_with = "span::<_, 1, 12>")]
    pub patch_width: InclusiveRange,
    #[serde(deserialize_with = "span::<_, 1, 8>")]
    pub patch_height: InclusiveRange,
}

/// The weight of each kind of prop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropWeights {
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub column: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub statue: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub urn: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 1000>")]
    pub brazier: usize,
}
