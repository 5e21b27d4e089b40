use super::Batch;

/// The y-sort: one stable counting pass over 16-bit depths. It moves indices, which the shader
/// follows, and never the sprites. A renderer has its own; this is public only to be measured, and is no part of the API.
#[derive(Debug, Default)]
pub struct Sorter {
    /// For each depth, where its next sprite goes. All zero between sorts.
    cursors: Vec<u32>,
    indices: Vec<u32>,
}

const DEPTHS: usize = 1 << u16::BITS;

impl Sorter {
    /// Returns the indices of `batch`'s sprites from the back to the front, ties in the order pushed.
    pub fn sort(&mut self, batch: &Batch) -> &[u32] {
        let depths = batch.depths();
        if self.cursors.is_empty() {
            self.cursors = vec![0; DEPTHS];
        }
        if self.indices.len() < depths.len() {
            self.indices.resize(depths.len().next_multiple_of(4096), 0);
        }
        // With one cursor for every possible depth, no lookup needs a bounds check.
        let cursors = &mut self.cursors[..DEPTHS];
        let indices = &mut self.indices[..depths.len()];
        let Some(used) = span(depths) else { return indices };

        for &depth in depths {
            cursors[usize::from(depth)] += 1;
        }
        let mut total = 0;
        for cursor in &mut cursors[used.clone()] {
            total += std::mem::replace(cursor, total);
        }
        for (index, &depth) in depths.iter().enumerate() {
            let cursor = &mut cursors[usize::from(depth)];
            indices[*cursor as usize] = index as u32;
            *cursor += 1;
        }
        cursors[used].fill(0);
        indices
    }
}

/// Returns the depths in use: only their cursors need summing and clearing.
fn span(depths: &[u16]) -> Option<std::ops::RangeInclusive<usize>> {
    let (low, high) = depths.iter().fold((u16::MAX, 0), |(low, high), &d| (low.min(d), high.max(d)));
    (low <= high).then(|| low.into()..=high.into())
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use proptest::prelude::*;

    use super::*;
    use crate::draw::{Frame, Order, Sprite};

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn it_agrees_with_a_plain_stable_sort_frame_after_frame(
            frames in prop::collection::vec(prop::collection::vec(prop_oneof![-8..8, -32767..32767], 0..300), 1..4),
        ) {
            let mut sorter = Sorter::default();
            for eighths in frames {
                let mut batch = Batch::new(Order::ByY);
                batch.extend(eighths.iter().map(|&y| Sprite::new(Frame::PIXEL, vec2(0.0, y as f32 / 8.0))));
                let mut expected: Vec<u32> = (0..eighths.len() as u32).collect();
                expected.sort_by_key(|&index| eighths[index as usize]);
                prop_assert_eq!(sorter.sort(&batch), expected);
            }
        }
    }
}
