//! The picture of one character of a font.

use glam::{UVec2, Vec2, uvec2, vec2};

use super::{Atlas, Color, Frame, Image};
use crate::Error;

/// A character's pixels, for [`Font::from_bitmaps`](super::Font::from_bitmaps).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitmap {
    /// How many pixels it moves the next character to the right.
    pub advance: u8,
    /// How many pixels its first row is below the top of the line.
    pub top: i8,
    /// Its rows from the top. The highest bit of each is the leftmost pixel.
    pub rows: [u16; Self::ROWS],
}

impl Bitmap {
    /// The height of every bitmap, which is that of a line.
    pub const ROWS: usize = 11;

    /// Returns the top left corner and the size of each horizontal run of pixels.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        (i32::from(self.top)..).zip(self.rows).flat_map(|(y, mut bits)| {
            std::iter::from_fn(move || {
                let x = bits.leading_zeros();
                let width = bits.checked_shl(x)?.leading_ones();
                bits &= u16::MAX.unbounded_shr(x + width);
                Some((vec2(x as f32, y as f32), vec2(width as f32, 1.0)))
            })
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Glyph {
    /// Pictures in an atlas.
    Frames {
        ink: Frame,
        outline: Frame,
        advance: f32,
    },
    Bitmap(Bitmap),
}

impl Glyph {
    /// Adds a glyph to `atlas`. Each `#` of `grid` is a pixel of ink.
    pub fn in_atlas(atlas: &mut Atlas, grid: &[&str]) -> Result<Self, Error> {
        let size = uvec2(grid.first().map_or(0, |row| row.len()) as u32, grid.len() as u32);
        let is_ink = |at: UVec2| {
            grid.get(at.y as usize).and_then(|row| row.as_bytes().get(at.x as usize)) == Some(&b'#')
        };
        let is_near_ink = |at: UVec2| (0..9).any(|i| is_ink(at.wrapping_sub(uvec2(i % 3, i / 3))));
        let paint = |inked: bool| if inked { Color::WHITE } else { Color::CLEAR };
        Ok(Self::Frames {
            ink: atlas.add(&Image::from_fn(size, |at| paint(is_ink(at))), Vec2::ZERO)?,
            outline: atlas.add(&Image::from_fn(size + 2, |at| paint(is_near_ink(at))), Vec2::ONE)?,
            advance: size.x as f32 + 1.0,
        })
    }

    #[inline]
    pub fn advance(&self) -> f32 {
        match self {
            Self::Frames { advance, .. } => *advance,
            Self::Bitmap(bitmap) => bitmap.advance.into(),
        }
    }
}
