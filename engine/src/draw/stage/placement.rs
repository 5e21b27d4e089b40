use glam::{Affine2, Vec2, vec2};

use super::Depth;
use crate::draw::Color;

/// Where and how a picture or a puppet is drawn. Nothing here is rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    position: Vec2,
    scale: Vec2,
    radians: f32,
    is_mirrored: bool,
    pub(crate) tint: Color,
    pub(crate) flash: f32,
    pub(crate) depth: Depth,
    pub(crate) is_lit: bool,
    pub(crate) is_additive: bool,
}

impl Placement {
    /// Places the anchor at `position`, in the viewport's pixels before tilt and shake, which
    /// [`Pinhole::project`](super::Pinhole::project) gives. A pixel of the picture is one of those.
    pub fn at(position: Vec2) -> Self {
        Self {
            position,
            scale: Vec2::ONE,
            radians: 0.0,
            is_mirrored: false,
            tint: Color::WHITE,
            flash: 0.0,
            depth: Depth::AVATARS,
            is_lit: true,
            is_additive: false,
        }
    }

    /// Stretches it about its anchor.
    pub fn scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// Turns it clockwise about its anchor.
    pub fn rotation(self, radians: f32) -> Self {
        Self { radians, ..self }
    }

    /// Makes it face the other way, with its rotation and its whole pose.
    pub fn mirrored(self, is_mirrored: bool) -> Self {
        Self { is_mirrored, ..self }
    }

    /// Multiplies its colours and opacity by `tint`.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Whitens it, from 0 (not at all) to 1 (a white silhouette, even in the dark).
    pub fn flash(self, flash: f32) -> Self {
        Self { flash, ..self }
    }

    /// Gives it the fog of `depth`, instead of the avatars'. Its place, size and order stay.
    pub fn fogged_as(self, depth: Depth) -> Self {
        Self { depth, ..self }
    }

    /// Keeps light, darkness and fog off it: for flames, and for cues that must be seen.
    pub fn unlit(self) -> Self {
        Self { is_lit: false, ..self }
    }

    /// Adds its colours to what is behind it, unlit: for glows.
    pub fn additive(self) -> Self {
        Self { is_additive: true, ..self.unlit() }
    }

    /// From pixels measured from the anchor to the viewport's.
    pub(super) fn transform(&self) -> Affine2 {
        let side = if self.is_mirrored { -1.0 } else { 1.0 };
        Affine2::from_scale_angle_translation(
            self.scale * vec2(side, 1.0),
            self.radians * side,
            self.position,
        )
    }
}
