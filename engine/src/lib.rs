//! A 2D engine for rhythm games. This is a whole program:
//!
//! ```no_run
#![doc = include_str!("../examples/hello.rs")]
//! ```
//!
//! [`draw`] fills plain data, and [`gpu`] turns it into a frame. [`music`] synthesizes a score, and
//! [`audio`] plays it and says which beat is being heard. [`input`] is one stream of timestamped
//! events, and [`app`] opens the window.

#![warn(missing_docs)]

pub mod app;
pub mod audio;
pub mod draw;
mod error;
pub mod gpu;
pub mod input;
pub mod music;

pub use error::Error;
pub use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use rayon;

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
