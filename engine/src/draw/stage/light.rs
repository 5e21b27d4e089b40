use glam::Vec2;

use crate::draw::Color;

/// How a stage is lit. The default shows every picture as it was painted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// The light on the wall, the floor and the figures, before any lamp. Black is darkness.
    pub ambient: Color,
    /// The light on the layers behind the wall, which lamps do not reach.
    pub distant: Color,
    /// The fog.
    pub fog: Fog,
}

impl Default for Lighting {
    fn default() -> Self {
        Self { ambient: Color::WHITE, distant: Color::WHITE, fog: Fog::default() }
    }
}

/// A haze that grows with depth. It is lit like whatever it hides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// Its colour.
    pub color: Color,
    /// How much of the backdrop it hides, from 0 to 1. It hides 63% as much of the far layer, 30%
    /// of the near one, 9% of the wall and none of the floor's edge.
    pub thickness: f32,
}

impl Fog {
    /// A fog.
    pub const fn new(color: Color, thickness: f32) -> Self {
        Self { color, thickness }
    }
}

/// A point of light, which adds to the ambient light and fades smoothly to nothing at its radius.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub(crate) position: Vec2,
    pub(crate) radius: f32,
    pub(crate) color: Color,
    pub(crate) strength: f32,
}

impl Lamp {
    /// A lamp at `position`, in the viewport's pixels before tilt and shake.
    pub fn new(position: Vec2, radius: f32, color: Color) -> Self {
        Self { position, radius: radius.max(1.0), color, strength: 1.0 }
    }

    /// Multiplies its light. Light above 1 makes the set brighter than it was painted, and figures
    /// brighter by 30% as much.
    pub fn strength(self, strength: f32) -> Self {
        Self { strength: strength.max(0.0), ..self }
    }
}
