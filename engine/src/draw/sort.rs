//! The y-sort. It is exact and stable.
//!
//! Each depth is rounded to a key of two digits, and a counting pass sorts by each. That leaves a few close neighbours
//! out of order, and those are put right by their real depths. Every step works on shares of the batch, one for each core.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::Batch;
use super::instance::Instances;
use super::shares::for_each_share;

/// Below this many, comparing is faster than counting.
const COUNTING_FROM: usize = 64;
const MAX_DIGIT_BITS: u32 = 11;
const MAX_DIGITS: usize = 1 << MAX_DIGIT_BITS;

/// Several threads write to one list, each to places of its own. A relaxed atomic is a plain load or store.
pub(crate) type Cell = AtomicU32;

/// Puts a batch in drawing order. A renderer has its own; this is public only to be measured, and is no part of the API.
#[derive(Debug, Default)]
pub struct Sorter {
    /// First the keys, and at last the indices in order.
    order: Vec<Cell>,
    /// In the order of their low digits: the high digit, above the index.
    halfway: Vec<Cell>,
    /// For each pass, share and digit, how many there are, and then where the next goes.
    cursors: Vec<[u32; MAX_DIGITS]>,
}

impl Sorter {
    /// Returns the indices of `batch`'s sprites from the back to the front, ties in the order pushed.
    pub fn sort(&mut self, batch: &Batch) -> impl Iterator<Item = usize> {
        self.order(&batch.instances).iter().map(index_in)
    }

    pub(crate) fn order(&mut self, instances: &Instances) -> &[Cell] {
        let depths = &instances.depths[..];
        let count = depths.len();
        for list in [&mut self.order, &mut self.halfway] {
            if list.len() < count {
                list.resize_with(count + count / 8, Cell::default);
            }
        }
        let (order, halfway) = (&mut self.order[..count], &self.halfway[..count]);
        if count < COUNTING_FROM {
            for (index, cell) in (0..).zip(order.iter_mut()) {
                *cell.get_mut() = index;
            }
            sort_exactly(order, depths);
            return order;
        }

        let index_bits = count.ilog2() + 1;
        let low_bits = (index_bits / 2 + 3).min(MAX_DIGIT_BITS);
        let high_bits = low_bits.min(u32::BITS - index_bits);
        let keys = Keys::over(depths, low_bits + high_bits);
        let (low_mask, index_mask) = ((1 << low_bits) - 1, (1 << index_bits) - 1);
        let length = instances.share_length();
        let shares = count.div_ceil(length);
        self.cursors.resize(2 * shares, [0; MAX_DIGITS]);
        let (lows, highs) = self.cursors.split_at_mut(shares);
        let parts =
            order.chunks_mut(length).zip(depths.chunks(length)).zip(lows.iter_mut().zip(highs.iter_mut()));
        for_each_share(parts, |((cells, depths), (lows, highs))| {
            for (cell, &depth) in cells.iter_mut().zip(depths) {
                *cell.get_mut() = keys.of(depth);
            }
            lows[..1 << low_bits].fill(0);
            highs[..1 << high_bits].fill(0);
            for key in cells.iter_mut().map(|cell| *cell.get_mut()) {
                lows[(key & low_mask) as usize % MAX_DIGITS] += 1;
                highs[(key >> low_bits) as usize % MAX_DIGITS] += 1;
            }
        });
        scatter(order, halfway, length, lows, low_bits, move |key, index| {
            (key & low_mask, key >> low_bits << index_bits | index)
        });
        if shares > 1 {
            // The first pass has moved the items between the shares.
            for_each_share(halfway.chunks(length).zip(highs.iter_mut()), |(cells, highs)| {
                highs.fill(0);
                for cell in cells {
                    highs[(cell.load(Relaxed) >> index_bits) as usize % MAX_DIGITS] += 1;
                }
            });
        }
        scatter(halfway, order, length, highs, high_bits, move |item, _| {
            (item >> index_bits, item & index_mask)
        });

        // Equal keys must not be parted, so each share ends where a high digit does.
        let ends = &highs[shares - 1][..1 << high_bits];
        let (mut rest, mut done) = (&mut *order, 0);
        let shares = std::iter::from_fn(|| {
            let end = ends
                .get(ends.partition_point(|&end| (end as usize) < done + length))
                .map_or(count, |&end| end as usize);
            rest.split_off_mut(..end - std::mem::replace(&mut done, end)).filter(|share| !share.is_empty())
        });
        for_each_share(shares, |share| put_right(share, depths, keys));
        order
    }
}

#[inline]
pub(crate) fn index_in(cell: &Cell) -> usize {
    cell.load(Relaxed) as usize
}

/// Moves `from` into `to` in the order of a digit, of which `cursors` has each share's counts.
/// `split` gives the digit and what is stored, from a value and its old place.
#[inline]
fn scatter(
    from: &[Cell],
    to: &[Cell],
    length: usize,
    cursors: &mut [[u32; MAX_DIGITS]],
    bits: u32,
    split: impl Fn(u32, u32) -> (u32, u32) + Sync + Copy,
) {
    let mut total = 0;
    for digit in 0..1 << bits {
        for counts in cursors.iter_mut() {
            total += std::mem::replace(&mut counts[digit % MAX_DIGITS], total);
        }
    }

    for_each_share(from.chunks(length).zip(cursors).enumerate(), |(nth, (share, cursors))| {
        // As locals they stay in registers, which the compiler cannot tell of what is borrowed across an atomic store.
        let (to, split) = (to, split);
        for (place, cell) in ((nth * length) as u32..).zip(share) {
            let (digit, item) = split(cell.load(Relaxed), place);
            let cursor = &mut cursors[digit as usize % MAX_DIGITS];
            let at = std::mem::replace(cursor, *cursor + 1);
            to[at as usize].store(item, Relaxed);
        }
    });
}

/// Sorts each run of equal keys that is out of order.
fn put_right(order: &mut [Cell], depths: &[f32], keys: Keys) {
    let mut deepest = f32::NEG_INFINITY;
    let mut at = 0;
    while let Some(cell) = order.get_mut(at) {
        let depth = depths[*cell.get_mut() as usize];
        if depth >= deepest {
            deepest = depth;
            at += 1;
        } else if at >= 2 && depth >= depths[index_in(&order[at - 2])] {
            // Nearly always it is only one place out.
            order.swap(at - 1, at);
            at += 1;
        } else {
            let is_close = |cell: &&Cell| keys.of(depths[index_in(cell)]) == keys.of(depth);
            let first = at - order[..at].iter().rev().take_while(is_close).count();
            at += order[at..].iter().take_while(is_close).count();
            sort_exactly(&mut order[first..at], depths);
            deepest = deepest.max(depths[index_in(&order[at - 1])]);
        }
    }
}

fn sort_exactly(order: &mut [Cell], depths: &[f32]) {
    order.sort_unstable_by(|a, b| {
        let (a, b) = (index_in(a), index_in(b));
        // Adding zero makes −0 and 0 a tie.
        (depths[a] + 0.0).total_cmp(&(depths[b] + 0.0)).then(a.cmp(&b))
    });
}

/// Maps depths onto small integers, in order.
#[derive(Clone, Copy)]
struct Keys {
    low: f32,
    scale: f32,
    greatest: f32,
}

impl Keys {
    /// A sample gives the range, since depths outside it still sort, only more slowly.
    fn over(depths: &[f32], bits: u32) -> Self {
        let sample = depths.iter().step_by(depths.len() / 1024 * 2 + 1).filter(|depth| depth.is_finite());
        let (low, high) = sample.fold((f32::MAX, f32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let margin = (high - low) / 64.0;
        let greatest = ((1 << bits) - 1) as f32;
        Self { low: low - margin, scale: (greatest / (66.0 * margin)).clamp(0.0, f32::MAX), greatest }
    }

    #[inline]
    fn of(self, depth: f32) -> u32 {
        // Written as comparisons, each is one instruction, and NaN comes out as 0.
        let key = (depth - self.low) * self.scale;
        let above = if key > 0.0 { key } else { 0.0 };
        let within = if above < self.greatest { above } else { self.greatest };
        // Adding 2²³ leaves the nearest integer in the mantissa.
        (within + 8_388_608.0).to_bits() & 0x7f_ffff
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use proptest::prelude::*;
    use rayon::prelude::*;

    use super::*;
    use crate::draw::shares::PARALLEL_FROM;
    use crate::draw::{Frame, Order, Sprite};

    fn assert_sorts(sorter: &mut Sorter, depths: &[f32]) {
        let mut batch = Batch::new(Order::ByY);
        batch.par_extend(depths.par_iter().map(|&y| Sprite::new(Frame::PIXEL, vec2(0.0, y))));
        let mut expected: Vec<_> = (0..depths.len()).collect();
        expected.sort_by(|&a, &b| depths[a].partial_cmp(&depths[b]).unwrap());
        assert!(sorter.sort(&batch).eq(expected));
    }

    fn depth() -> impl Strategy<Value = f32> {
        prop_oneof![
            20 => (-8..8).prop_map(|row| row as f32),
            20 => -1000.0..1000.0f32,
            20 => (0..50u32).prop_map(|ulps| f32::from_bits(100.0f32.to_bits() + ulps)),
            20 => -1e-20..1e-20f32,
            1 => Just(-0.0),
        ]
    }

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn it_agrees_with_a_plain_stable_sort_frame_after_frame(
            frames in prop::collection::vec(prop::collection::vec(depth(), 0..3000), 1..4),
            outlier in prop::option::of(prop::sample::select(&[f32::MAX, f32::NEG_INFINITY, 1e9][..])),
        ) {
            let mut sorter = Sorter::default();
            for mut depths in frames {
                depths.extend(outlier);
                assert_sorts(&mut sorter, &depths);
            }
        }
    }

    #[test]
    fn a_batch_that_is_sorted_on_several_cores_agrees_too() {
        let mut sorter = Sorter::default();
        for (count, rows) in [(PARALLEL_FROM * 2, 1 << 24), (PARALLEL_FROM, 45), (PARALLEL_FROM + 1, 1)] {
            let depth = |index: u32| ((index.wrapping_mul(0x9e37_79b1) >> 8) % rows) as f32 / 7.0 - 3.0;
            assert_sorts(&mut sorter, &(0..count as u32).map(depth).collect::<Vec<_>>());
        }
    }
}
