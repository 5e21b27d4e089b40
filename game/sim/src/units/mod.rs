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

pub use amounts::{InclusiveRange, Ratio};
pub use body::{Body, Trio};
pub use checksum::Checksum;
pub use dice::{Dice, RngStream, ShuffleBag};
pub use difficulty::Difficulty;
pub use distances::DistanceField;
pub use grid::{Direction, Point, Tile};
pub use ground::{Door, FurniturePiece, Ground, Prop};
pub use hunger::{FoodPlan, Fraction, Hunger, HungerLevel, HungerRules, Metabolism};
pub use odds::{HitRoll, Odds, raised};
pub use options::{Assists, RuleOptions, SongSpeed};
pub use order::{BodyOrder, Step, StepStyle};
pub use spot::{HalfTile, Heading};
pub use tile_set::TileSet;
pub use time::{Beats, Micros, Ticks};
