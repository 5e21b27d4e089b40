use glam::{UVec2, Vec2, uvec2};

use super::{Filter, Image};
use crate::Error;

/// Where a strip's frames are in a sheet. They run to the right, and wrap at the sheet's edge.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    origin: UVec2,
    size: UVec2,
    count: u32,
    pub(crate) anchor: Vec2,
    pub(crate) filter: Filter,
}

impl Cut {
    /// `count` frames of `size`, from the sheet's top left corner, each anchored at its own.
    pub fn new(size: UVec2, count: u32) -> Self {
        Self { origin: UVec2::ZERO, size, count, anchor: Vec2::ZERO, filter: Filter::Sharp }
    }

    /// Sets where the first frame starts.
    pub fn origin(self, origin: UVec2) -> Self {
        Self { origin, ..self }
    }

    /// Sets the point of each frame that lands on a sprite's position.
    pub fn anchor(self, anchor: Vec2) -> Self {
        Self { anchor, ..self }
    }

    /// Makes the frames [smooth](Filter::Smooth) when they are enlarged.
    pub fn smooth(self) -> Self {
        Self { filter: Filter::Smooth, ..self }
    }

    /// Copies the frames out of `sheet`. There is at least one.
    pub(crate) fn frames(&self, sheet: &Image) -> Result<Vec<Image>, Error> {
        let Self { origin, size, count, .. } = *self;
        let grid = sheet.size().saturating_sub(origin).checked_div(size).unwrap_or_default();
        if count == 0 || u64::from(count) > grid.as_u64vec2().element_product() {
            let whole = sheet.size();
            return Err(Error::Picture(format!(
                "a sheet of {whole} does not hold {count} frames of {size} from {origin}"
            )));
        }
        let corners = (0..count).map(|index| origin + uvec2(index % grid.x, index / grid.x) * size);
        Ok(corners.map(|corner| Image::from_fn(size, |at| sheet.pixel(corner + at))).collect())
    }
}
