//! Where the tools that people use put an autotile's 47 pictures.

use std::ops::Range;

use glam::{UVec2, uvec2};

use super::cut::Cells;
use super::{Image, Neighbours};

/// An arrangement of an autotile's 47 pictures in a sheet, for [`Cut::autotile`](super::Cut::autotile).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AutotileLayout {
    /// 12 × 4, with a blank cell in the second row: Godot's "3 × 3 minimal" template.
    Godot,
    /// 7 × 7: the Wang blob of cr31's pages, as in Tiled's `wangblob` tileset.
    Blob,
    /// The order of GameMaker's 47-tile template, in rows of any length, with or without its empty first tile.
    GameMaker,
    /// 11 × 5: Tilesetter's blob set, with or without the column on its left that holds the base tile.
    Tilesetter,
}

/// No picture. A lone corner is not among the 47.
const GAP: u8 = 2;

#[rustfmt::skip]
const BLOB: [u8; 49] = [
    0, 4, 92, 124, 116, 80, 0,
    16, 20, 87, 223, 241, 21, 64,
    29, 117, 85, 71, 221, 125, 112,
    31, 253, 113, 28, 127, 247, 209,
    23, 199, 213, 95, 255, 245, 81,
    5, 84, 93, 119, 215, 193, 17,
    0, 1, 7, 197, 69, 68, 65,
];

#[rustfmt::skip]
const GAME_MAKER: [u8; 47] = [
    255, 127, 253, 125, 247, 119, 245, 117, 223, 95, 221, 93, 215, 87, 213, 85,
    31, 29, 23, 21, 124, 116, 92, 84, 241, 209, 113, 81, 199, 71, 197, 69,
    17, 68, 28, 20, 112, 80, 193, 65, 7, 5, 16, 4, 1, 64, 0,
];

#[rustfmt::skip]
const TILESETTER: [u8; 55] = [
    28, 124, 112, 16, 20, 116, 92, 80, 84, 221, GAP,
    31, 255, 241, 17, 23, 247, 223, 209, 215, 119, GAP,
    7, 199, 193, 1, 29, 253, 127, 113, 125, 93, 117,
    4, 68, 64, 0, 5, 197, 71, 65, 69, 87, 213,
    GAP, GAP, GAP, GAP, 21, 245, 95, 81, 85, GAP, GAP,
];

/// How many cells Godot's template has, and which of them is blank.
pub(super) const GODOT_CELLS: usize = 48;
pub(super) const GODOT_BLANK: usize = 22;

impl AutotileLayout {
    /// Returns the cells of the copies of this layout that are numbered `sets`, each in the order of
    /// [`Neighbours::TEMPLATE`]; none unless the sheet holds them all.
    pub(super) fn find(self, cells: &Cells, sets: Range<u32>) -> Option<Vec<UVec2>> {
        let blankness = |index| (index < cells.count()).then(|| Blankness::of(&cells.image(cells.at(index))));
        let first = blankness(0)?;
        let mut godot = Neighbours::TEMPLATE.map(|neighbours| neighbours.0).to_vec();
        godot.insert(GODOT_BLANK, GAP);
        let (masks, width, lead): (&[u8], _, _) = match self {
            Self::Godot => (&godot, 12, 0),
            Self::Blob => (&BLOB, 7, 0),
            Self::Tilesetter => (&TILESETTER, 11, u32::from(first > blankness(1)?)),
            // In rows of 47 there is no room for an empty tile, and the 48th starts the next copy.
            Self::GameMaker if cells.grid.x == 47 => (&GAME_MAKER, 47, 0),
            Self::GameMaker => (&GAME_MAKER, 47, blankness(47).is_some_and(|last| last <= first).into()),
        };
        let place = |set: u32, index: u32| {
            if self == Self::GameMaker {
                // Each copy starts a row.
                let stride = (47 + lead).next_multiple_of(cells.grid.x);
                let index = set.checked_mul(stride)?.checked_add(lead + index)?;
                return (index < cells.count()).then(|| cells.at(index));
            }
            let block = uvec2(width + lead, masks.len() as u32 / width);
            let blocks = cells.grid / block;
            let within = uvec2(index % width + lead, index / width);
            (set < blocks.element_product()).then(|| uvec2(set % blocks.x, set / blocks.x) * block + within)
        };
        let indices = Neighbours::TEMPLATE.map(|wanted| masks.iter().position(|&mask| mask == wanted.0));
        let places = sets.flat_map(|set| indices.map(|index| place(set, index? as u32)));
        places.collect::<Option<Vec<_>>>().filter(|places| !places.is_empty())
    }
}

/// Returns how many copies of Godot's template are meant by a plain cut of `count` frames, if any are.
///
/// Twelve columns can also hold the 47 with no gap, and then it is the last cell that is blank.
pub(super) fn godot_sets(cells: &Cells, count: u32) -> Option<u32> {
    let sets = count / 47;
    if sets == 0 || !count.is_multiple_of(47) || cells.grid.x != 12 || cells.grid.y / 4 < sets {
        return None;
    }
    let blankness = |index: usize| Blankness::of(&cells.image(cells.at(index as u32)));
    let (gap, last) = (blankness(GODOT_BLANK), blankness(sets as usize * GODOT_CELLS - 1));
    (gap > last || gap == last && last != Blankness::Clear && cells.grid.y == sets * 4).then_some(sets)
}

/// How little is drawn in a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Blankness {
    Drawn,
    OneColour,
    Clear,
}

impl Blankness {
    pub fn of(image: &Image) -> Self {
        if image.pixels().iter().all(|pixel| pixel.a == 0) {
            Self::Clear
        } else if image.pixels().windows(2).all(|pair| pair[0] == pair[1]) {
            Self::OneColour
        } else {
            Self::Drawn
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Color, Cut};

    /// A sheet whose cells are one pixel, with the mask as its red and the copy as its green.
    fn sheet(width: u32, masks: &[u8], copies: u8) -> Image {
        let height = (masks.len() as u32).div_ceil(width);
        Image::from_fn(uvec2(width, height * u32::from(copies)), |at| {
            let mask = masks.get((at.y % height * width + at.x) as usize).filter(|&&mask| mask != GAP);
            mask.map_or(Color::CLEAR, |&mask| Color::rgba(mask, (at.y / height) as u8, 0, 255))
        })
    }

    #[test]
    fn every_layout_gives_the_47_in_the_templates_order() {
        let with_base: Vec<_> = TILESETTER.chunks(11).flat_map(|row| [&[GAP], row].concat()).collect();
        let after_empty = [&[GAP][..], &GAME_MAKER].concat();
        for (layout, width, masks) in [
            (AutotileLayout::Blob, 7, &BLOB[..]),
            (AutotileLayout::Tilesetter, 11, &TILESETTER),
            (AutotileLayout::Tilesetter, 12, &with_base),
            (AutotileLayout::GameMaker, 8, &after_empty),
            (AutotileLayout::GameMaker, 7, &after_empty),
            (AutotileLayout::GameMaker, 8, &GAME_MAKER),
            (AutotileLayout::GameMaker, 47, &GAME_MAKER),
        ] {
            let frames = Cut::animated_autotile(UVec2::ONE, layout, 2)
                .skip(1)
                .frames(&sheet(width, masks, 3))
                .unwrap();
            let shown: Vec<_> = frames.iter().map(|frame| frame.pixel(UVec2::ZERO)).collect();
            let expected =
                [1, 2].map(|copy| Neighbours::TEMPLATE.map(|mask| Color::rgba(mask.0, copy, 0, 255)));
            assert_eq!(shown, expected.as_flattened(), "{layout:?}, {width} wide");
        }
    }

    /// The blob is drawn as one connected picture, which checks its table against itself.
    #[test]
    fn the_blobs_cells_agree_with_their_neighbours() {
        for (index, mask) in BLOB.into_iter().enumerate() {
            let (east, south) = (BLOB.get(index + 1).filter(|_| index % 7 < 6), BLOB.get(index + 7));
            assert_eq!(mask & 4 != 0, east.is_some_and(|east| east & 64 != 0), "east of {index}");
            assert_eq!(mask & 16 != 0, south.is_some_and(|south| south & 1 != 0), "south of {index}");
        }
    }
}
