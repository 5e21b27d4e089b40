//! Finds room for pictures on equal square pages.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

use crate::Error;

/// One page draws fastest, so a page grows to this side before there is a second. It is no power of two, or a
/// software rasterizer's rows would all fight for the same cache lines.
const PREFERRED_MAX_SIDE: u32 = 4032;

/// A box on a page.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub page: u32,
    pub corner: UVec2,
    id: AllocId,
}

/// The adapter's limits.
#[derive(Clone, Copy)]
pub struct Limits {
    pub side: u32,
    pub pages: u32,
}

pub struct Layout {
    pub side: u32,
    pages: Vec<AtlasAllocator>,
}

impl Layout {
    /// Lays out `sizes` with a `spare` share of their area left for later ones. The rooms are in their order.
    pub fn pack(sizes: &[UVec2], spare: f64, limits: Limits) -> Result<(Self, Vec<Room>), Error> {
        let longest = sizes.iter().map(|size| size.max_element()).max().unwrap_or(1);
        Error::unless_within("pixels a side, with a border of one,", longest.into(), limits.side.into())?;
        let area: f64 = sizes.iter().map(|size| size.as_dvec2().element_product()).sum();
        let roomy = area * (1.0 + spare);
        let max_side = PREFERRED_MAX_SIDE.max(longest).min(limits.side);
        let mut tallest_first: Vec<_> = (0..sizes.len()).collect();
        tallest_first.sort_by_key(|&index| std::cmp::Reverse((sizes[index].y, sizes[index].x)));

        let mut side = (roomy.sqrt() as u32).max(longest);
        'sides: loop {
            side = side.next_multiple_of(64).min(max_side);
            let mut layout = Self { side, pages: Vec::new() };
            layout.add_page();
            let mut rooms = vec![None; sizes.len()];
            for &index in &tallest_first {
                rooms[index] = layout.allocate(sizes[index]);
                if rooms[index].is_none() {
                    if side < max_side {
                        side += side / 16;
                        continue 'sides;
                    }
                    Error::unless_within("atlas pages", u64::from(layout.pages()) + 1, limits.pages.into())?;
                    layout.add_page();
                    rooms[index] = layout.allocate(sizes[index]);
                }
            }
            let wanted = (roomy / f64::from(side).powi(2)) as u32;
            while layout.pages() < wanted.min(limits.pages) {
                layout.add_page();
            }
            return Ok((layout, rooms.into_iter().flatten().collect()));
        }
    }

    pub fn pages(&self) -> u32 {
        self.pages.len() as u32
    }

    pub fn allocate(&mut self, size: UVec2) -> Option<Room> {
        (0..).zip(&mut self.pages).find_map(|(page, allocator)| {
            let found = allocator.allocate(size2(size.x as i32, size.y as i32))?;
            let corner = uvec2(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
            Some(Room { page, corner, id: found.id })
        })
    }

    pub fn free(&mut self, room: Room) {
        self.pages[room.page as usize].deallocate(room.id);
    }

    fn add_page(&mut self) {
        self.pages.push(AtlasAllocator::new(size2(self.side as i32, self.side as i32)));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(32))]

        #[test]
        fn every_picture_has_a_room_of_its_own(sizes in prop::collection::vec((1..=128u32, 1..=128u32), 1..40)) {
            let sizes: Vec<_> = sizes.into_iter().map(UVec2::from).collect();
            let (layout, rooms) = Layout::pack(&sizes, 0.2, Limits { side: 128, pages: 256 }).unwrap();
            prop_assert_eq!(rooms.len(), sizes.len());
            for (index, (room, &size)) in rooms.iter().zip(&sizes).enumerate() {
                prop_assert!((room.corner + size).max_element() <= layout.side);
                for (other, &other_size) in rooms.iter().zip(&sizes).take(index) {
                    let overlap = room.corner.cmplt(other.corner + other_size) & other.corner.cmplt(room.corner + size);
                    prop_assert!(room.page != other.page || !overlap.all());
                }
            }
        }
    }

    #[test]
    fn the_adapters_limits_are_respected() {
        let pack = |side, pages| Layout::pack(&[UVec2::splat(64); 2], 0.0, Limits { side, pages }).map(drop);
        assert!(matches!(pack(32, 9), Err(Error::TooMany { limit: 32, .. })));
        assert!(matches!(pack(64, 1), Err(Error::TooMany { limit: 1, .. })));
    }
}
