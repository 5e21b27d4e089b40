//! The basic types of the simulation: bodies, tiles, beats, odds and hunger.

mod amounts;
mod body;
mod checksum;
mod dice;
mod difficulty;
mod distances;
mod grid;
mod ground;
mod hunger;
mod odds;
mod options;
mod order;
mod spot;
#[cfg(test)]
mod tests;
mod tile_set;
mod time;
mod variant;

pub use amounts::{InclusiveRange, Ratio};
pub use body::{Body, Trio};
pub use checksum::Checksum;
pub use dice::{Dice, RngStream, ShuffleBag};
pub use difficulty::FoeDifficulty;
pub use distances::DistanceField;
pub use grid::{Direction, SubTilePoint, Tile};
pub use ground::{Door, FurniturePiece, Ground, Prop};
pub use hunger::{FoodPlan, Fraction, Hunger, HungerLevel, HungerRules, Metabolism};
pub use odds::{HitOdds, HitRoll, raised};
pub use options::{Assists, MusicPlaybackRate, RuleOptions};
pub use order::{SteeringOrder, Step, StepDirection};
pub use spot::{EightWayDirection, HalfTile};
pub use tile_set::TileSet;
pub use time::{Beats, Micros, Ticks};
pub use variant::{Aspect, Lunacy, RunVariant, Twist, UnlockId, UnlockSet};
