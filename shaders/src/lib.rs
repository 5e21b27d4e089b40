//! The WGSL shaders of `hecatia-engine`, embedded so that a built game needs no files beside it.

/// Draws batches of sprite instances from an atlas.
pub const SPRITE: &str = include_str!("../sprite.wgsl");

/// Draws a stage: its layers and floor, then its figures.
pub const STAGE: &str = include_str!("../stage.wgsl");
