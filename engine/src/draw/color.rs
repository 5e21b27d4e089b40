use bytemuck::{Pod, Zeroable};

/// An sRGB colour with straight alpha. Colours blend as they do in paint programs, in gamma space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible.
    pub a: u8,
}

impl Color {
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Nothing at all.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);

    /// A colour from its four channels.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgba(r, g, b, 255)
    }

    /// Returns the same colour with its opacity multiplied by `opacity`, from 0 to 1.
    #[inline]
    pub fn faded(self, opacity: f32) -> Self {
        Self { a: (f32::from(self.a) * opacity.min(1.0) + 0.5) as u8, ..self }
    }

    /// Returns the colour that is `share` of the way to `other`, from 0 to 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let mix = |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share + 0.5) as u8;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    /// Swaps red and blue, for a texture that keeps blue first.
    pub(crate) fn swapped(self) -> Self {
        Self { r: self.b, b: self.r, ..self }
    }

    /// Undoes [`premultiplied`](Self::premultiplied). Light that was added to nothing becomes as opaque as it is bright.
    pub(crate) fn straight(self) -> Self {
        let a = self.a.max(self.r).max(self.g).max(self.b);
        if a == 0 || a == u8::MAX {
            return Self { a, ..self };
        }
        let scale = |channel: u8| ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)) as u8;
        Self::rgba(scale(self.r), scale(self.g), scale(self.b), a)
    }

    pub(crate) fn premultiplied(self) -> Self {
        let scale = |channel: u8| ((u32::from(channel) * u32::from(self.a) + 127) / 255) as u8;
        Self::rgba(scale(self.r), scale(self.g), scale(self.b), self.a)
    }
}
