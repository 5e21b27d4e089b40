//! The y-sort. It is exact and stable.
//!
//! Depths are spread over the 32-bit integers, and two counting passes sort by the top bits. That leaves a few
//! close neighbours out of order, and those are put right by their real depths. A large batch is first dealt into
//! bands of depth, each of which fits in a core's cache, and the bands are sorted on all cores.

use std::ops::Range;

use rayon::prelude::*;

use super::instance::Instances;
use super::{Batch, Order, Rect};

/// Fewer sprites than this are not worth waking another thread for.
pub(crate) const PARALLEL_FROM: usize = 150_000;
const SPRITES_PER_BAND: usize = 1 << 14;
const MAX_BANDS: usize = 256;
/// Below this many, comparing is faster than counting.
const COUNTING_FROM: usize = 64;
const MAX_DIGITS: usize = 1 << 11;

/// A spread depth, above a sprite's index.
pub(crate) type Item = u64;

#[inline]
pub(crate) fn index_of(item: Item) -> usize {
    item as u32 as usize
}

/// Puts a batch in drawing order. A renderer has its own; this is public only to be measured, and is no part of the API.
#[derive(Debug, Default)]
pub struct Sorter {
    /// For each share of the batch, its items in each band.
    dealt: Vec<Vec<Vec<Item>>>,
    bands: Vec<Band>,
}

#[derive(Debug, Default)]
pub(crate) struct Band {
    pub items: Vec<Item>,
    spare: Vec<Item>,
}

impl Sorter {
    /// Returns the indices of `batch`'s sprites from the back to the front.
    pub fn sort(&mut self, batch: &Batch) -> impl Iterator<Item = usize> {
        self.bands(batch, None).iter().flat_map(|band| &band.items).map(|&item| index_of(item))
    }

    /// Returns the sprites whose positions are `within`, from the back to the front.
    pub(crate) fn bands(&mut self, batch: &Batch, within: Option<Rect>) -> &[Band] {
        let instances = &batch.instances;
        let is_sorted = batch.order != Order::AsPushed;
        let is_large = is_sorted && instances.len() >= PARALLEL_FROM;
        let count = if is_large {
            (instances.len() / SPRITES_PER_BAND).next_power_of_two().min(MAX_BANDS)
        } else {
            1
        };
        if self.bands.len() < count {
            self.bands.resize_with(count, Band::default);
        }
        let bands = &mut self.bands[..count];
        let spread = if is_sorted { Spread::over(&instances.depths) } else { Spread::default() };
        if !is_large {
            let band = &mut bands[0];
            band.items.clear();
            match within {
                None => band.items.extend(spread.items(instances, 0..instances.len())),
                Some(within) => band.items.extend(spread.items_within(instances, 0..instances.len(), within)),
            }
            if is_sorted {
                band.sort(0, &instances.depths);
            }
            return bands;
        }

        let band_bits = count.ilog2();
        let shares = rayon::current_num_threads() * 2;
        let share = instances.len().div_ceil(shares);
        self.dealt.resize_with(shares, Vec::new);
        self.dealt.par_iter_mut().enumerate().for_each(|(nth, piles)| {
            piles.resize_with(count, Vec::new);
            for pile in piles.iter_mut() {
                pile.clear();
            }
            let range = (nth * share).min(instances.len())..((nth + 1) * share).min(instances.len());
            let deal = |item: Item| piles[(item >> (64 - band_bits)) as usize].push(item);
            match within {
                None => spread.items(instances, range).for_each(deal),
                Some(within) => spread.items_within(instances, range, within).for_each(deal),
            }
        });
        bands.par_iter_mut().enumerate().for_each(|(nth, band)| {
            band.items.clear();
            for piles in &self.dealt {
                band.items.extend_from_slice(&piles[nth]);
            }
            band.sort(band_bits, &instances.depths);
        });
        bands
    }
}

impl Band {
    /// Sorts items that are in the order pushed, and that share their top `shared_bits`.
    fn sort(&mut self, shared_bits: u32, depths: &[f32]) {
        let Self { items, spare } = self;
        // Adding zero makes −0 and 0 a tie.
        let exactly = |a: &Item, b: &Item| {
            let (a, b) = (index_of(*a), index_of(*b));
            (depths[a] + 0.0).total_cmp(&(depths[b] + 0.0)).then(a.cmp(&b))
        };
        if items.len() < COUNTING_FROM {
            return items.sort_unstable_by(exactly);
        }
        let bits = (items.len().ilog2() / 2 + 4).min(MAX_DIGITS.ilog2());
        let low_shift = 64 - shared_bits - 2 * bits;
        let mask = (1 << bits) - 1;
        let low = |item: Item| (item >> low_shift) as usize & mask & (MAX_DIGITS - 1);
        let high = |item: Item| (item >> (low_shift + bits)) as usize & mask & (MAX_DIGITS - 1);
        let (mut lows, mut highs) = ([0; MAX_DIGITS], [0; MAX_DIGITS]);
        for &item in items.iter() {
            lows[low(item)] += 1;
            highs[high(item)] += 1;
        }
        if spare.len() < items.len() {
            spare.resize(items.len() + items.len() / 8, 0);
        }
        let spare = &mut spare[..items.len()];
        scatter(items, spare, &mut lows, mask, low);
        scatter(spare, items, &mut highs, mask, high);

        let mut at = 1;
        while let Some(offset) = items[at - 1..].windows(2).position(|pair| pair[1] >> 32 <= pair[0] >> 32) {
            at += offset;
            let digits = items[at] >> low_shift;
            let is_close = |item: &&Item| **item >> low_shift == digits;
            let first = at - items[..at].iter().rev().take_while(is_close).count();
            at += items[at..].iter().take_while(is_close).count();
            items[first..at].sort_unstable_by(exactly);
        }
    }
}

/// Moves `from` into `to` in the order of their digits, of which `counts` has the number of each.
#[inline]
fn scatter(
    from: &[Item],
    to: &mut [Item],
    counts: &mut [u32; MAX_DIGITS],
    last: usize,
    digit: impl Fn(Item) -> usize,
) {
    let mut total = 0;
    for count in &mut counts[..=last] {
        total += std::mem::replace(count, total);
    }
    for &item in from {
        let cursor = &mut counts[digit(item)];
        to[*cursor as usize] = item;
        *cursor += 1;
    }
}

/// Maps depths onto the 32-bit integers, in order.
#[derive(Clone, Copy, Default)]
struct Spread {
    low: f32,
    high: f32,
    scale: f64,
}

impl Spread {
    /// A sample gives the range, since depths outside it still sort, only more slowly.
    fn over(depths: &[f32]) -> Self {
        let sample = depths.iter().step_by(depths.len() / 2048 * 2 + 1).filter(|depth| depth.is_finite());
        let (low, high) = sample.fold((f32::MAX, f32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        if low >= high {
            return Self::default();
        }
        Self { low, high, scale: f64::from(u32::MAX) / (f64::from(high) - f64::from(low)) }
    }

    #[inline]
    fn item(self, index: usize, depth: f32) -> Item {
        // Written as comparisons, each is one instruction, and NaN comes out as the lowest.
        let above = if depth > self.low { depth } else { self.low };
        let within = if above < self.high { above } else { self.high };
        // Adding 2⁵² leaves the nearest integer in the mantissa.
        let spread = (f64::from(within) - f64::from(self.low)) * self.scale + 4_503_599_627_370_496.0;
        spread.to_bits() << 32 | index as u64
    }

    fn items(self, instances: &Instances, range: Range<usize>) -> impl Iterator<Item = Item> {
        range.clone().zip(&instances.depths[range]).map(move |(index, &depth)| self.item(index, depth))
    }

    fn items_within(
        self,
        instances: &Instances,
        range: Range<usize>,
        within: Rect,
    ) -> impl Iterator<Item = Item> {
        let seen = range
            .clone()
            .zip(&instances.spots[range])
            .filter(move |(_, spot)| within.contains(spot.position.into()));
        seen.map(move |(index, _)| self.item(index, instances.depths[index]))
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use proptest::prelude::*;

    use super::*;
    use crate::draw::{Frame, Sprite};

    fn assert_sorts(sorter: &mut Sorter, depths: &[f32]) {
        let mut batch = Batch::new(Order::ByY);
        batch.extend(depths.iter().map(|&y| Sprite::new(Frame::PIXEL, vec2(0.0, y))));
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
    fn a_batch_that_is_sorted_in_bands_agrees_too() {
        let mut sorter = Sorter::default();
        for (count, rows) in [(PARALLEL_FROM * 2, 1 << 24), (PARALLEL_FROM, 45), (PARALLEL_FROM + 1, 1)] {
            let depth = |index: u32| ((index.wrapping_mul(0x9e37_79b1) >> 8) % rows) as f32 / 7.0 - 3.0;
            assert_sorts(&mut sorter, &(0..count as u32).map(depth).collect::<Vec<_>>());
        }
    }
}
