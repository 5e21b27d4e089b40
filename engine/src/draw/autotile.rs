use glam::{IVec2, ivec2};

/// Which of a cell's eight neighbours share its terrain: a bit each, clockwise from north = 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbours(pub u8);

const CLOCKWISE: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];

const TILE_OF_MASK: [u8; 256] = {
    let mut table = [0; 256];
    let mut mask = 0;
    while mask < table.len() {
        while Neighbours::TEMPLATE[table[mask] as usize].0 != Neighbours(mask as u8).reduced().0 {
            table[mask] += 1;
        }
        mask += 1;
    }
    table
};

impl Neighbours {
    /// What each of an autotile's 47 frames shows: Godot's 12 × 4 "3 × 3 minimal" template, row by row,
    /// without its blank cell. [`Cut::autotile`](super::Cut::autotile) puts other layouts in this order.
    #[rustfmt::skip]
    pub const TEMPLATE: [Self; 47] = [
        Self(16), Self(20), Self(84), Self(80), Self(213), Self(92), Self(116), Self(87), Self(28), Self(125), Self(124), Self(112),
        Self(17), Self(21), Self(85), Self(81), Self(29), Self(127), Self(253), Self(113), Self(31), Self(119), Self(245),
        Self(1), Self(5), Self(69), Self(65), Self(23), Self(223), Self(247), Self(209), Self(95), Self(255), Self(221), Self(241),
        Self(0), Self(4), Self(68), Self(64), Self(117), Self(71), Self(197), Self(93), Self(7), Self(199), Self(215), Self(193),
    ];

    /// Asks `is_same` about the offset of each neighbour.
    #[inline]
    pub fn from_fn(mut is_same: impl FnMut(IVec2) -> bool) -> Self {
        Self(CLOCKWISE.iter().rev().fold(0, |mask, &offset| mask << 1 | u8::from(is_same(offset))))
    }

    /// Returns whether the neighbour at `offset` is of the same terrain.
    pub fn has(self, offset: IVec2) -> bool {
        CLOCKWISE.iter().position(|&at| at == offset).is_some_and(|bit| self.0 >> bit & 1 == 1)
    }

    /// Which of the 47 frames to draw.
    #[inline]
    pub fn tile(self) -> usize {
        TILE_OF_MASK[usize::from(self.0)].into()
    }

    /// A corner counts only when both sides next to it do, which takes 256 masks to 47.
    const fn reduced(self) -> Self {
        let sides = self.0 & 0b0101_0101;
        Self(sides | self.0 & sides.rotate_left(1) & sides.rotate_right(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mask_gets_the_tile_with_its_sides_and_its_supported_corners() {
        for mask in (0..=255).map(Neighbours) {
            let shown = Neighbours::TEMPLATE[mask.tile()];
            for offset in CLOCKWISE {
                let is_corner = offset.x != 0 && offset.y != 0;
                let supported = !is_corner || mask.has(offset.with_x(0)) && mask.has(offset.with_y(0));
                assert_eq!(shown.has(offset), mask.has(offset) && supported, "{mask:?} at {offset}");
            }
        }
    }

    #[test]
    fn each_template_cell_draws_its_own_mask() {
        for (index, mask) in Neighbours::TEMPLATE.into_iter().enumerate() {
            assert_eq!(mask.tile(), index);
        }
    }

    #[test]
    fn bits_run_clockwise_from_north() {
        assert_eq!(Neighbours::from_fn(|at| at == ivec2(0, -1) || at.x == 1), Neighbours(1 + 2 + 4 + 8));
    }
}
