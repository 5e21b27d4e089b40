//! The floor's trapezoid, and what lies beside it.

use glam::{IVec2, uvec2};

use super::Layer;
use crate::draw::{Color, Image};

/// The trapezoid's width at the wall.
pub(crate) const BACK_WIDTH: f32 = 278.0;
const SIZE: IVec2 = IVec2::new(Layer::Floor.file_size().x as i32, Layer::Floor.file_size().y as i32);

/// Returns the width of row `y`, and its first and last columns that are wholly inside the trapezoid.
fn row(y: i32) -> (f32, i32, i32) {
    let width_at = |y: f32| BACK_WIDTH + (SIZE.x as f32 - BACK_WIDTH) * y / SIZE.y as f32;
    let first = ((SIZE.x as f32 - width_at(y as f32)) / 2.0).ceil() as i32;
    (width_at(y as f32 + 0.5), first, SIZE.x - 1 - first)
}

pub(super) fn check(image: &Image) -> Result<(), String> {
    let mut inside = (0..SIZE.y).flat_map(|y| (row(y).1..=row(y).2).map(move |x| uvec2(x as u32, y as u32)));
    match inside.find(|&at| image.pixel(at).a < 128) {
        Some(at) => Err(format!("its trapezoid, 278 wide at the top, has a hole at {},{}", at.x, at.y)),
        None => Ok(()),
    }
}

/// Returns the colour at `at` if the trapezoid's neighbours lay beside it. A filter that reads this finds the next tile
/// past an edge, and never the clear corners.
pub(super) fn continued(image: &Image, at: IVec2) -> Color {
    let y = at.y.clamp(0, SIZE.y - 1);
    let (width, first, last) = row(y);
    let pixel = |x: i32| Color { a: 255, ..image.pixel(uvec2(x as u32, y as u32)) };
    let x = first as f32 + ((at.x - first) as f32).rem_euclid(width);
    if x < last as f32 {
        pixel(x as i32).mix(pixel(x as i32 + 1), x.fract())
    } else {
        pixel(last).mix(pixel(first), (x - last as f32) / (width - (last - first) as f32))
    }
}
