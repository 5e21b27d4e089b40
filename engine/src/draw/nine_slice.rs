use glam::{UVec2, Vec2, uvec2, vec2};

use super::{Atlas, Batch, Color, Filter, Image, Rect, Sprite, Strip};
use crate::Error;

/// A panel of any size: its corners stay as they are, and its edges and middle stretch.
#[derive(Clone, Copy, Debug)]
pub struct NineSlice {
    /// Row by row.
    parts: Strip,
    /// The sizes of the top left part, the middle and the bottom right part.
    sizes: [Vec2; 3],
    scale: f32,
    tint: Color,
}

impl NineSlice {
    /// Cuts `image` in nine. `top_left` and `bottom_right` are the sizes of those corners.
    pub fn new(
        atlas: &mut Atlas,
        image: &Image,
        top_left: UVec2,
        bottom_right: UVec2,
        filter: Filter,
    ) -> Result<Self, Error> {
        let whole = image.size();
        let sizes = [top_left, whole.saturating_sub(top_left.saturating_add(bottom_right)), bottom_right];
        if sizes[1].min_element() == 0 {
            return Err(Error::Picture(format!(
                "corners of {top_left} and {bottom_right} leave no middle in {whole}"
            )));
        }
        let starts = [UVec2::ZERO, top_left, whole - bottom_right];
        let parts = (0..9).map(|index| {
            let corner = uvec2(starts[index % 3].x, starts[index / 3].y);
            let size = uvec2(sizes[index % 3].x, sizes[index / 3].y);
            Image::from_fn(size.max(UVec2::ONE), |at| image.pixel(corner + at))
        });
        let parts = atlas.add_frames(parts, Vec2::ZERO, filter)?;
        Ok(Self { parts, sizes: sizes.map(|size| size.as_vec2()), scale: 1.0, tint: Color::WHITE })
    }

    /// Enlarges the border.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Multiplies its colours and opacity by `tint`.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Fills `rect` with it. The border shrinks if it has no room. It sorts by its bottom edge.
    pub fn draw(&self, batch: &mut Batch, rect: Rect) {
        let [first, _, last] = self.sizes;
        let scale = Vec2::splat(self.scale).min(rect.size() / (first + last).max(Vec2::ONE));
        let cuts = [rect.min, rect.min + first * scale, rect.max - last * scale, rect.max];
        for index in 0..9 {
            let (column, row) = (index % 3, index / 3);
            let corner = vec2(cuts[column].x, cuts[row].y);
            let size = vec2(cuts[column + 1].x, cuts[row + 1].y) - corner;
            if size.min_element() > 0.0 {
                let part = Sprite::new(self.parts.frame(index), vec2(corner.x, rect.max.y))
                    .lift(rect.max.y - corner.y);
                batch.push(part.scale(size / vec2(self.sizes[column].x, self.sizes[row].y)).tint(self.tint));
            }
        }
    }
}
