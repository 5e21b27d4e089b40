//! Lays an atlas's pictures out on equal square pages: the layers of one texture array.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};
use etagere::{AtlasAllocator, size2};

use super::{Atlas, Color};
use crate::Error;

/// The largest side that a page grows to. Past it, more pages waste less than larger ones.
const PREFERRED_MAX_SIDE: u32 = 2048;

/// A frame as the shader reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Placement {
    origin: [u16; 2],
    size: [u16; 2],
    anchor: [f32; 2],
    page: u32,
    padding: u32,
}

pub(crate) struct Packed {
    pub side: u32,
    /// Premultiplied, so that filtering never drags in the colour of a clear texel.
    pub pages: Vec<Vec<Color>>,
    pub placements: Vec<Placement>,
}

pub(crate) fn pack(atlas: &Atlas, max_side: u32, max_pages: u32) -> Result<Packed, Error> {
    let side = page_side(atlas, max_side.min(u16::MAX.into()))?;
    let mut packed =
        Packed { side, pages: Vec::new(), placements: vec![Zeroable::zeroed(); atlas.pictures.len()] };
    let mut allocators: Vec<AtlasAllocator> = Vec::new();
    let mut tallest_first: Vec<_> = atlas.pictures.iter().enumerate().collect();
    tallest_first.sort_by_key(|(_, picture)| Reverse(picture.image.size().y));

    for (index, picture) in tallest_first {
        let size = picture.image.size();
        let (page, corner) = loop {
            let found = allocators.iter_mut().enumerate().find_map(|(page, allocator)| {
                Some((page, allocator.allocate(size2(size.x as i32, size.y as i32))?.rectangle.min))
            });
            if let Some(found) = found {
                break found;
            }
            Error::unless_within("atlas pages", allocators.len() as u64 + 1, max_pages.into())?;
            allocators.push(AtlasAllocator::new(size2(side as i32, side as i32)));
            packed.pages.push(bytemuck::zeroed_vec(side as usize * side as usize));
        };
        let rows = packed.pages[page].chunks_exact_mut(side as usize).skip(corner.y as usize);
        for (row, source) in rows.zip(picture.image.pixels().chunks_exact(size.x as usize)) {
            for (texel, color) in row[corner.x as usize..].iter_mut().zip(source) {
                *texel = color.premultiplied();
            }
        }
        packed.placements[index] = Placement {
            origin: [corner.x as u16, corner.y as u16],
            size: size.as_u16vec2().into(),
            anchor: picture.anchor.into(),
            page: page as u32,
            padding: 0,
        };
    }
    Ok(packed)
}

/// Returns a side that takes the largest picture, and all of them if that is within the preferred side.
fn page_side(atlas: &Atlas, max_side: u32) -> Result<u32, Error> {
    let sizes = || atlas.pictures.iter().map(|picture| picture.image.size());
    let longest = sizes().map(|size| size.max_element()).max().unwrap_or(1);
    Error::unless_within("pixels a side", longest.into(), max_side.into())?;
    let area: u64 = sizes().map(|size| size.as_u64vec2().element_product()).sum();
    let roomy = (area * 3 / 2).isqrt().min(PREFERRED_MAX_SIDE.into()) as u32;
    Ok(roomy.max(longest).next_multiple_of(64).min(max_side))
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, uvec2};
    use proptest::prelude::*;

    use super::*;
    use crate::draw::Image;

    proptest! {
            #![proptest_config(crate::seeded(32))]

            #[test]
            fn every_picture_arrives_whole(sizes in prop::collection::vec((1..=64u32, 1..=64u32), 1..40)) {
                let color = |index: usize| Color::rgba(index as u8, 1, 2, 255);
                let mut atlas = Atlas::new();
                for (index, &(x, y)) in sizes.iter().enumerate() {
                    atlas.add(&Image::from_fn(uvec2(x, y), |_| color(index)), Vec2::ZERO).unwrap();
                }
                let packed = pack(&atlas, 64, 256).unwrap();
                for (index, placed) in packed.placements[1..].iter().enumerate() {
    let [left, top] = placed.origin.map(u32::from);
    let (width, height) = sizes[index];
                    let page = &packed.pages[placed.page as usize];
                    let mut texels = (0..width * height).map(|i| (top + i / width) * packed.side + left + i % width);
                    prop_assert!(texels.all(|texel| page[texel as usize] == color(index)));
                }
            }
        }

    #[test]
    fn the_adapters_limits_are_respected() {
        let mut atlas = Atlas::new();
        atlas.add(&Image::from_fn(uvec2(64, 64), |_| Color::WHITE), Vec2::ZERO).unwrap();
        assert!(matches!(pack(&atlas, 32, 9), Err(Error::TooMany { limit: 32, .. })));
        assert!(matches!(pack(&atlas, 64, 1), Err(Error::TooMany { limit: 1, .. })));
    }
}
