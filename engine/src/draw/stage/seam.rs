//! Tells whether a picture's right edge runs on into its left.

use glam::uvec2;

use crate::draw::Image;

/// A step in a channel that nobody sees.
const FAINT: u32 = 12;
/// Outlines that cross the join break a row or two each, so this share of the rows may break.
const FORGIVEN: usize = 16;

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
        step_into(size.x, y) > FAINT + 2 * nearby.map(|x| step_into(x, y)).fold(0, u32::max)
    };
    match &(0..size.y).filter(is_broken).collect::<Vec<_>>()[..] {
        broken @ [first, .., last] if broken.len() > size.y as usize / FORGIVEN => Err(format!(
            "it does not tile: its left and right edges differ in {} rows, between rows {first} and {last}",
            broken.len()
        )),
        _ => Ok(()),
    }
}
