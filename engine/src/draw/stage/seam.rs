//! Tells whether a picture's right edge runs on into its left.

use glam::uvec2;

use crate::draw::Image;

/// The largest step in a channel that is not visible.
const INVISIBLE_STEP: u32 = 12;
/// One row in this many may break, since an outline that crosses the join breaks a row or two.
const ROWS_PER_BREAK: usize = 16;

/// A row is broken if it steps much further across the join than between the columns nearby.
pub(super) fn check(image: &Image) -> Result<(), String> {
    let size = image.size();
    let step_into = |x: u32, y| {
        let [a, b]: [[u8; 4]; 2] =
            [x - 1, x].map(|x| bytemuck::cast(image.pixel(uvec2(x % size.x, y)).premultiplied()));
        a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).fold(0, u32::max)
    };
    let is_broken = |&y: &u32| {
        let nearby = (1..=3).flat_map(|columns| [size.x - columns, size.x + columns]);
        step_into(size.x, y) > INVISIBLE_STEP + 2 * nearby.map(|x| step_into(x, y)).fold(0, u32::max)
    };
    match &(0..size.y).filter(is_broken).collect::<Vec<_>>()[..] {
        broken @ [first, .., last] if broken.len() > size.y as usize / ROWS_PER_BREAK => Err(format!(
            "it does not tile: its left and right edges differ in {} rows, between rows {first} and {last}",
            broken.len()
        )),
        _ => Ok(()),
    }
}
