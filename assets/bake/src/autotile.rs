//! Makes an autotile's 47 frames from the quadrants of five drawn pieces.

use hecatia_engine::draw::{Image, Neighbours};
use hecatia_engine::ivec2;

use crate::sheet::Strip;

const PIECES: [&str; 5] = ["island", "across", "upright", "cross", "full"];

/// Replaces the pieces of `name` by the whole set. Quadrants meet at the middle column and row `split`.
pub fn compose(strips: &mut Vec<Strip>, name: &str, split: u32) -> Result<(), String> {
    let mut take = |piece| {
        let wanted = format!("{name}/{piece}");
        let index = strips
            .iter()
            .position(|strip| strip.name == wanted)
            .ok_or(format!("there is no sprite {wanted}"))?;
        Ok(strips.remove(index))
    };
    let pieces = PIECES.into_iter().map(&mut take).collect::<Result<Vec<Strip>, String>>()?;
    let shape = |strip: &Strip| (strip.frames[0].size(), strip.frames.len());
    let (size, phases) = shape(&pieces[0]);
    if pieces.iter().any(|piece| shape(piece) != (size, phases)) {
        return Err(format!("the pieces of {name} differ in size or in number of frames"));
    }
    let tile = |phase: usize, neighbours: Neighbours| {
        Image::from_fn(size, |at| {
            let corner = ivec2(if at.x < size.x / 2 { -1 } else { 1 }, if at.y < split { -1 } else { 1 });
            let piece =
                match [corner.with_y(0), corner.with_x(0), corner].map(|offset| neighbours.has(offset)) {
                    [false, false, _] => 0,
                    [true, false, _] => 1,
                    [false, true, _] => 2,
                    [true, true, false] => 3,
                    [true, true, true] => 4,
                };
            pieces[piece].frames[phase].pixel(at)
        })
    };
    let frames = (0..phases)
        .flat_map(|phase| Neighbours::TEMPLATE.map(|neighbours| tile(phase, neighbours)))
        .collect();
    strips.push(Strip { name: name.to_owned(), anchor: pieces[0].anchor, frames });
    Ok(())
}
