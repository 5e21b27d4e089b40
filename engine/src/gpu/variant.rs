//! Chooses the least shader that draws a batch right. All of them give the same picture.

use glam::Vec2;
use wgpu::FilterMode;

use crate::draw::{Batch, Blend, Order, Summary};

/// A frame that has fewer pixels than this to a texel may be drawn from its mipmaps.
pub(super) const SHRUNK_BELOW: f32 = 0.75;

/// A pair of entry points of `sprite.wgsl`, from the cheapest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shading {
    /// One sample.
    Plain,
    /// One sample, times the tint.
    Tinted,
    /// Pixel art at any scale, and flashes.
    Sharp,
    /// Lines and circles too.
    Round,
    CutOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub shading: Shading,
    pub blend: Blend,
    pub is_shaped: bool,
    pub is_shrunk: bool,
    pub has_untextured: bool,
}

impl Variant {
    /// `density` is the target's pixels to one of the world.
    pub fn of(batch: &Batch, summary: &Summary, density: Vec2) -> (Self, FilterMode) {
        let is_whole = summary.is_whole && batch.camera().rotation == 0.0 && density.round() == density;
        let suits_nearest = !summary.has_smooth() && (is_whole || summary.greatest_sharp_scale == 0.0);
        let suits_bilinear = summary.greatest_sharp_scale * density.max_element() <= 1.0001;
        let shading = if batch.order == Order::CutOut {
            Shading::CutOut
        } else if summary.has_capsules {
            Shading::Round
        } else if summary.has_flash() || !(suits_nearest || suits_bilinear) {
            Shading::Sharp
        } else if summary.is_tinted() {
            Shading::Tinted
        } else {
            Shading::Plain
        };

        let is_shaped = batch.instances.is_shaped();
        // Any shaped batch may use mipmaps, so that a shrinking sprite never waits for another pipeline.
        let is_shrunk = is_shaped || summary.least_scale * density.min_element() < SHRUNK_BELOW;
        let variant = Self {
            shading,
            blend: batch.blend,
            is_shaped,
            is_shrunk,
            has_untextured: summary.has_untextured(),
        };
        (
            variant,
            if suits_nearest && batch.material.is_none() { FilterMode::Nearest } else { FilterMode::Linear },
        )
    }
}
