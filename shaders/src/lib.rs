//! The WGSL shaders of `hecatia-engine`, embedded so that a built game needs no files beside it.

/// Draws batches from an atlas, together with [`ONE_PAGE`] or [`PAGES`].
pub const SPRITE: &str = include_str!("../sprite.wgsl");

/// Samples an atlas of one page.
pub const ONE_PAGE: &str = include_str!("../one_page.wgsl");

/// Samples an atlas of several pages.
pub const PAGES: &str = include_str!("../pages.wgsl");

/// Calls a material, together with [`SPRITE`].
pub const MATERIAL: &str = include_str!("../material.wgsl");

/// Feeds a sprite shader that was written for release 1.
pub const SPRITE_FORMAT_1: &str = include_str!("../sprite_format_1.wgsl");

/// Calls an effect.
pub const EFFECT: &str = include_str!("../effect.wgsl");

/// The effect that picks out what glows.
pub const BLOOM: &str = include_str!("../bloom.wgsl");

/// The effect that bends the picture in a ring.
pub const SHOCK_WAVE: &str = include_str!("../shock_wave.wgsl");

/// Copies and blurs whole textures.
pub const BLIT: &str = include_str!("../blit.wgsl");

/// Draws a stage: its layers and floor, then its figures.
pub const STAGE: &str = include_str!("../stage.wgsl");
