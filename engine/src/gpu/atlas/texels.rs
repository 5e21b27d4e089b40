//! A picture as it is kept on a page: premultiplied, so that filtering never drags in the colour of a clear texel,
//! and within a border that repeats its edge, so that no shader has to stay inside it.

use glam::{UVec2, uvec2};

use crate::draw::{Color, Image};

/// Returns the room that a picture of `size` takes.
pub fn bordered(size: UVec2) -> UVec2 {
    size + 2
}

/// Returns how many times a picture can be halved.
pub fn level_count(size: UVec2) -> u32 {
    size.max_element().ilog2()
}

/// Returns where mipmap `level`, from 1, starts in the row of them, and its size. `sprite.wgsl` has the same sum.
pub fn level(size: UVec2, level: u32) -> (UVec2, UVec2) {
    (uvec2(size.x - (size.x >> (level - 1)) + 3 * (level - 1), 0), (size >> level).max(UVec2::ONE))
}

/// Returns the room that all of a picture's mipmaps take. It has at least one.
pub fn levels_size(size: UVec2) -> UVec2 {
    let (start, last) = level(size, level_count(size));
    bordered(uvec2(start.x + last.x, level(size, 1).1.y))
}

/// Returns the corners of the part that is not clear, with a texel more for filtering to fade over.
pub fn ink(image: &Image) -> [UVec2; 2] {
    let (mut low, mut high) = (image.size(), UVec2::ZERO);
    for (y, row) in (0..).zip(image.pixels().chunks_exact(image.size().x as usize)) {
        let is_ink = |color: &Color| color.a != 0;
        if let Some((first, last)) = row.iter().position(is_ink).zip(row.iter().rposition(is_ink)) {
            low = low.min(uvec2(first as u32, y));
            high = high.max(uvec2(last as u32, y) + 1);
        }
    }
    if high == UVec2::ZERO {
        [high; 2]
    } else {
        [low.saturating_sub(UVec2::ONE), (high + 1).min(image.size())]
    }
}

/// Texels in a texture's order of channels.
pub struct Sheet {
    pub size: UVec2,
    /// The row of the page that it starts at. What is painted above or below it is left out.
    top: u32,
    pub texels: Vec<Color>,
    is_bgra: bool,
}

impl Sheet {
    pub fn new(top: u32, size: UVec2, format: wgpu::TextureFormat) -> Self {
        let texels = bytemuck::zeroed_vec(size.x as usize * size.y as usize);
        Self { size, top, texels, is_bgra: format == wgpu::TextureFormat::Bgra8Unorm }
    }

    /// Paints `image` with its border's corner at `corner`.
    pub fn paint(&mut self, corner: UVec2, image: &Image) {
        self.paint_with(corner, image, Color::premultiplied);
    }

    /// Paints the mipmaps of `image` in a row from `corner`.
    pub fn paint_levels(&mut self, corner: UVec2, image: &Image) {
        let mut finer = None;
        for nth in 1..=level_count(image.size()) {
            let (start, size) = level(image.size(), nth);
            let coarser = match &finer {
                None => shrunk(image, size, Color::premultiplied),
                Some(finer) => shrunk(finer, size, |color| color),
            };
            self.paint_with(corner + start, &coarser, |color| color);
            finer = Some(coarser);
        }
    }

    fn paint_with(&mut self, corner: UVec2, image: &Image, convert: impl Fn(Color) -> Color) {
        let (width, height) = (image.size().x as usize, image.size().y as usize);
        let rows = (self.top..).zip(self.texels.chunks_exact_mut(self.size.x as usize));
        for (y, row) in rows.filter(|(y, _)| (corner.y..corner.y + height as u32 + 2).contains(y)) {
            let y = (y - corner.y) as usize;
            let source = &image.pixels()[y.saturating_sub(1).min(height - 1) * width..][..width];
            let row = &mut row[corner.x as usize..][..width + 2];
            for (texel, &color) in row[1..].iter_mut().zip(source) {
                *texel = if self.is_bgra { convert(color).swapped() } else { convert(color) };
            }
            row[0] = row[1];
            row[width + 1] = row[width];
        }
    }
}

/// Averages `image` down to `size`. Each of its pixels counts for as much as lies under a new one, so odd sizes keep their brightness.
fn shrunk(image: &Image, size: UVec2, convert: impl Fn(Color) -> Color) -> Image {
    let from = image.size();
    // In units of which an old pixel is `new` wide, and a new one `old`.
    let spans = |at: u32, old: u32, new: u32| {
        let (start, end) = (at * old, (at + 1) * old);
        (start / new..end.div_ceil(new)).map(move |it| (it, end.min((it + 1) * new) - start.max(it * new)))
    };
    let whole = u64::from(from.x) * u64::from(from.y);
    Image::from_fn(size, |at| {
        let mut sum = [whole / 2; 4];
        for (y, height) in spans(at.y, from.y, size.y) {
            for (x, width) in spans(at.x, from.x, size.x) {
                let channels: [u8; 4] = bytemuck::cast(convert(image.pixel(uvec2(x, y))));
                for (sum, channel) in sum.iter_mut().zip(channels) {
                    *sum += u64::from(channel) * u64::from(width * height);
                }
            }
        }
        bytemuck::cast(sum.map(|sum| (sum / whole) as u8))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mipmaps_never_touch_and_fit_their_room() {
        for size in (1..70).flat_map(|x| [1, 2, 33, 200].map(|y| uvec2(x, y))).filter(|&it| it != UVec2::ONE)
        {
            let mut end = 0;
            for (start, size_there) in (1..=level_count(size)).map(|nth| level(size, nth)) {
                assert!(start.x >= end, "{size}");
                end = start.x + bordered(size_there).x;
                assert!(uvec2(end, bordered(size_there).y).cmple(levels_size(size)).all(), "{size}");
            }
        }
    }

    #[test]
    fn an_odd_size_keeps_its_brightness() {
        let middle_lit =
            Image::from_fn(uvec2(5, 1), |at| if at.x == 2 { Color::WHITE } else { Color::BLACK });
        assert_eq!(shrunk(&middle_lit, uvec2(2, 1), |color| color).pixels(), [Color::hex(0x333333); 2]);
    }
}
