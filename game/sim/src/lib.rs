//! The rules of Hecatia Dungeon. Timed controls go in, and events come out.
//!
//! Nothing here uses an engine, a clock, a file, a float or the order of a hash map, so a world, its content and a list
//! of inputs give the same game on every machine. [`session::Session`] is the way in.

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

pub mod content;
pub mod hallway;
pub mod journey;
pub mod parade;
pub mod parse;
pub mod party;
pub mod rhythm;
pub mod room;
pub mod scoring;
pub mod session;
pub mod story;
#[cfg(test)]
mod testing;
pub mod tutorial;
pub mod units;
mod variants;
pub mod world;
