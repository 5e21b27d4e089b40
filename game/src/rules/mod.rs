//! The words that the rest of the game is written in: bodies, tiles and beats.

mod body;
mod grid;
mod spot;
mod time;

pub use body::{Body, Trio};
pub use grid::{Direction, Point, Tile};
pub use spot::{Heading, Spot};
pub use time::{Beats, Micros, Ticks};
