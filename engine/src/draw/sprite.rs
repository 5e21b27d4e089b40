use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};

use super::{Color, Frame};

/// One frame of an atlas, placed in the world.
///
/// ```
/// # use hecatia_engine::{draw::*, vec2};
/// let red_box = Sprite::new(Frame::PIXEL, vec2(8.0, 8.0)).scale(vec2(32.0, 4.0)).tint(Color::hex(0xec4a45));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    frame: Frame,
    position: Vec2,
    lift: f32,
    tint: Color,
    scale: Vec2,
    radians: f32,
    flash: f32,
}

impl Sprite {
    /// `frame` with its anchor at `position`, which is kept to an eighth of a pixel.
    #[inline]
    pub fn new(frame: Frame, position: Vec2) -> Self {
        Self { frame, position, lift: 0.0, tint: Color::WHITE, scale: Vec2::ONE, radians: 0.0, flash: 0.0 }
    }

    /// Multiplies the picture's colours and opacity by `tint`.
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Stretches it about its anchor, to one part in 2,048. A negative scale mirrors it.
    #[inline]
    pub fn scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// Turns it clockwise about its anchor, to the nearest 256th of a turn.
    #[inline]
    pub fn rotation(self, radians: f32) -> Self {
        Self { radians, ..self }
    }

    /// Whitens it, from 0 (not at all) to 1 (a white silhouette).
    #[inline]
    pub fn flash(self, flash: f32) -> Self {
        Self { flash, ..self }
    }

    /// Draws it `lift` pixels higher while it sorts by its position: for whatever hops or flies.
    #[inline]
    pub fn lift(self, lift: f32) -> Self {
        Self { lift, ..self }
    }

    /// Returns the instance and depth key of this sprite in a batch centred on `origin`.
    #[inline]
    pub(super) fn encode(self, origin: Vec2) -> (Instance, u16) {
        let ground = self.position - origin;
        let instance = Instance {
            position: (ground - vec2(0.0, self.lift)).to_array().map(to_subpixels),
            frame: self.frame.0,
            rotation: round_low_bits(self.radians * (256.0 / TAU)) as u8,
            flash: round_low_bits(self.flash.clamp(0.0, 1.0) * 255.0) as u8,
            tint: self.tint,
            scale: self.scale.to_array().map(to_half),
        };
        (instance, to_subpixels(ground.y))
    }
}

/// A sprite as the shader reads it: 16 bytes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    position: [u16; 2],
    frame: u16,
    rotation: u8,
    flash: u8,
    tint: Color,
    scale: [u16; 2],
}

/// Eighths of a pixel, with 0 at 32,768. The shader hides a sprite at either end of the range.
#[inline]
fn to_subpixels(pixels: f32) -> u16 {
    // Written as comparisons, each is one instruction, and NaN comes out as 0.
    let subpixels = pixels * 8.0;
    let above = if subpixels > -32768.0 { subpixels } else { -32768.0 };
    let within = if above < 32767.0 { above } else { 32767.0 };
    round_low_bits(within) ^ 0x8000
}

/// Returns the nearest integer, modulo 65,536. Adding 1.5 × 2²³ leaves it in the mantissa, which spares the library
/// call of `round` and the range checks of `as`.
#[inline]
fn round_low_bits(value: f32) -> u16 {
    (value + 12_582_912.0).to_bits() as u16
}

/// Returns the nearest 16-bit float, with no subnormals or infinities. It folds away for a constant scale.
#[inline]
pub(crate) fn to_half(value: f32) -> u16 {
    const EXPONENT_SHIFT: u32 = (127 - 15) << 10;
    let sign = (value.to_bits() >> 16) & 0x8000;
    let rounded = (value.abs().to_bits() + 0x1000) >> 13;
    (sign | rounded.saturating_sub(EXPONENT_SHIFT).min(0x7bff)) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_round_to_eighths_and_stop_at_the_ends() {
        let cases = [(0.0, 32768), (0.07, 32769), (-1.0, 32760), (1e9, 65535), (-1e9, 0), (f32::NAN, 0)];
        for (pixels, expected) in cases {
            assert_eq!(to_subpixels(pixels), expected, "{pixels}");
        }
    }

    #[test]
    fn scales_become_half_floats() {
        let cases = [(0.0, 0), (1.0, 0x3c00), (-2.0, 0xc000), (1200.0, 0x64b0), (1e9, 0x7bff)];
        for (scale, expected) in cases {
            assert_eq!(to_half(scale), expected, "{scale}");
        }
    }

    #[test]
    fn lift_moves_the_picture_and_not_the_depth() {
        let (instance, key) = Sprite::new(Frame::PIXEL, vec2(0.0, 10.0)).lift(4.0).encode(Vec2::ZERO);
        assert_eq!((instance.position[1], key), (to_subpixels(6.0), to_subpixels(10.0)));
    }
}
