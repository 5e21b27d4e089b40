//! Stacks strips into one picture, each from the left edge and wrapping at the right.

use hecatia_engine::draw::{Color, Image};
use hecatia_engine::uvec2;

use crate::sheet::Strip;

/// The most frames in a row, which makes each step of an autotile's animation one row.
const LONGEST_ROW: u32 = 47;

/// Returns the picture, and adds a line to `index` for each strip, which says that it is in `file`.
pub fn lay_out(strips: &[Strip], file: &str, index: &mut String) -> Image {
    let shape = |strip: &Strip| (strip.frames[0].size(), strip.frames.len() as u32);
    let width =
        strips.iter().map(shape).map(|(size, count)| size.x * count.min(LONGEST_ROW)).max().unwrap_or(1);
    let mut rows: Vec<Vec<Color>> = Vec::new();
    for strip in strips {
        let (size, count) = shape(strip);
        *index += &format!(
            "(name: {:?}, file: {file:?}, top: {}, size: {:?}, count: {count}, anchor: {:?}),\n",
            strip.name,
            rows.len(),
            (size.x, size.y),
            (strip.anchor.x, strip.anchor.y),
        );
        for frames in strip.frames.chunks((width / size.x) as usize) {
            let row = |y| {
                frames.iter().flat_map(|frame| (0..size.x).map(move |x| frame.pixel(uvec2(x, y)))).collect()
            };
            rows.extend((0..size.y).map(row));
        }
    }
    let size = uvec2(width, rows.len() as u32);
    Image::from_fn(size, |at| rows[at.y as usize].get(at.x as usize).copied().unwrap_or(Color::CLEAR))
}
