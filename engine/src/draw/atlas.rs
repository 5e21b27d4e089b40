use glam::{UVec2, Vec2};

use super::{Color, Cut, Image};
use crate::Error;

/// One picture in an [`Atlas`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame(pub(crate) u16);

impl Frame {
    /// A white pixel anchored at its top left, which every atlas has. Scale and tint it for a box.
    pub const PIXEL: Self = Self(0);
}

/// A run of frames: an animation, or the variants of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    first: u16,
    count: u16,
}

impl Strip {
    /// Returns the frame at `index`, wrapping round.
    #[inline]
    pub fn frame(self, index: usize) -> Frame {
        Frame(self.first + (index % usize::from(self.count)) as u16)
    }

    /// Returns the frame shown at `progress`, where 0 to 1 is one pass through the strip, and so on.
    #[inline]
    pub fn at(self, progress: f32) -> Frame {
        self.frame(((progress - progress.floor()) * f32::from(self.count)) as usize)
    }

    /// Returns how many frames there are; at least one.
    pub fn count(self) -> usize {
        self.count.into()
    }
}

impl From<Frame> for Strip {
    fn from(frame: Frame) -> Self {
        Self { first: frame.0, count: 1 }
    }
}

/// All the pictures that a renderer can draw. Any mix of them draws in one call.
#[derive(Clone, Debug)]
pub struct Atlas {
    pub(super) pictures: Vec<Picture>,
}

#[derive(Clone, Debug)]
pub(super) struct Picture {
    pub image: Image,
    pub anchor: Vec2,
}

impl Atlas {
    /// The most frames that an atlas holds.
    pub const MAX_FRAMES: usize = u16::MAX as usize;

    /// An atlas that holds only [`Frame::PIXEL`].
    pub fn new() -> Self {
        let image = Image::from_fn(UVec2::ONE, |_| Color::WHITE);
        Self { pictures: vec![Picture { image, anchor: Vec2::ZERO }] }
    }

    /// Adds a whole picture. `anchor` is its point that lands on a sprite's position.
    pub fn add(&mut self, image: &Image, anchor: Vec2) -> Result<Frame, Error> {
        Ok(self.add_strip(image, Cut::new(image.size(), 1).anchor(anchor))?.frame(0))
    }

    /// Adds frames cut from a sheet.
    pub fn add_strip(&mut self, sheet: &Image, cut: Cut) -> Result<Strip, Error> {
        let images = cut.frames(sheet)?;
        let (first, count) = (self.pictures.len(), images.len());
        Error::unless_within("frames", (first + count) as u64, Self::MAX_FRAMES as u64)?;
        self.pictures.extend(images.into_iter().map(|image| Picture { image, anchor: cut.anchor }));
        Ok(Strip { first: first as u16, count: count as u16 })
    }

    /// Returns the corners of the smallest box around every frame of `strip`, measured from the anchor.
    pub(super) fn bounds(&self, strip: Strip) -> (Vec2, Vec2) {
        self.pictures.get(usize::from(strip.first)).map_or_else(Default::default, |picture| {
            (-picture.anchor, picture.image.size().as_vec2() - picture.anchor)
        })
    }
}

impl Default for Atlas {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn frames_wrap_at_the_edge_of_the_sheet() {
        let sheet = Image::from_fn(uvec2(5, 4), |p| Color::rgba(p.x as u8, p.y as u8, 0, 255));
        let mut atlas = Atlas::new();
        let strip = atlas.add_strip(&sheet, Cut::new(uvec2(2, 2), 3)).unwrap();
        let third = &atlas.pictures[usize::from(strip.frame(2).0)].image;
        assert_eq!(third.pixel(UVec2::ZERO), Color::rgba(0, 2, 0, 255));
        assert_eq!(strip.frame(3), strip.frame(0));
        assert_eq!(strip.at(-0.1), strip.frame(2));
    }

    #[test]
    fn a_cut_that_leaves_the_sheet_is_refused() {
        let sheet = Image::from_fn(uvec2(4, 4), |_| Color::WHITE);
        for cut in [Cut::new(uvec2(2, 2), 5), Cut::new(UVec2::ZERO, 1), Cut::new(UVec2::ONE, 0)] {
            assert!(Atlas::new().add_strip(&sheet, cut).is_err(), "{cut:?}");
        }
    }
}
