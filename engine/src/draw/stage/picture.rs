use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use crate::draw::batch::fresh_stamp;
use crate::draw::{Color, Image};

/// The texels around every picture, which hold what the filter should find beyond its edge.
pub(crate) const BORDER: u32 = 2;

/// An illustration to push onto a [`Stage`](super::Stage). Clones share their pixels.
#[derive(Clone)]
pub struct Picture {
    id: u64,
    /// Premultiplied, and with the border.
    texels: Arc<Image>,
    pub(super) anchor: Vec2,
}

impl Picture {
    /// `anchor` is the point of `image` that lands on a placement's position.
    pub fn new(image: &Image, anchor: Vec2) -> Self {
        Self { anchor, ..Self::bordered(image.size(), |at| image.pixel(at.as_uvec2())) }
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.texels.size() - 2 * BORDER
    }

    /// Asks `color_at` about the border too.
    pub(super) fn bordered(size: UVec2, color_at: impl Fn(IVec2) -> Color) -> Self {
        let texel = |at: UVec2| color_at(at.as_ivec2() - BORDER as i32).premultiplied();
        let texels = Arc::new(Image::from_fn(size + 2 * BORDER, texel));
        Self { id: fresh_stamp(), texels, anchor: Vec2::ZERO }
    }

    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    pub(crate) fn texels(&self) -> &Image {
        &self.texels
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Picture of {}", self.size())
    }
}
