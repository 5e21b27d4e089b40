use glam::Vec2;

use super::instance::{Instance, Kind, Shape, Spot};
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
    kind: Kind,
}

impl Sprite {
    /// `frame` with its anchor at `position`.
    #[inline]
    pub fn new(frame: Frame, position: Vec2) -> Self {
        Self {
            frame,
            position,
            lift: 0.0,
            tint: Color::WHITE,
            scale: Vec2::ONE,
            radians: 0.0,
            flash: 0.0,
            kind: Kind::Picture,
        }
    }

    /// Multiplies the picture's colours and opacity by `tint`.
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Stretches it about its anchor. A negative scale mirrors it.
    #[inline]
    pub fn scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// Turns it clockwise about its anchor.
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

    /// Adds its light to what is behind it, in a batch whose other sprites may cover what is behind them.
    #[inline]
    pub fn additive(self) -> Self {
        Self { kind: Kind::Light, ..self }
    }

    #[inline]
    pub(super) fn encode(self) -> Instance {
        // Adding 2²³ leaves the nearest integer in the mantissa, which spares the range checks of `as`.
        let flash = (self.flash.clamp(0.0, 1.0) * 255.0 + 8_388_608.0).to_bits() as u8;
        let position = Vec2::new(self.position.x, self.position.y - self.lift);
        Instance {
            spot: Spot::new(position, self.frame, self.kind, flash, self.tint),
            shape: Shape([self.scale.x, self.scale.y, self.radians, 0.0]),
            depth: self.position.y,
        }
    }
}
