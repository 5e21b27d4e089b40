//! Fills a batch on all threads. Each runs a plain loop over its share, which is twice as fast as rayon's adapters.

use std::mem::swap;

use bytemuck::Zeroable;
use rayon::iter::IndexedParallelIterator;
use rayon::iter::plumbing::{Producer, ProducerCallback};

use super::Sprite;
use super::instance::{Bits, Instances, Shape, Spot, set_shape};
use super::shares::for_each_share;

/// Fewer sprites than this are not worth a thread of their own.
const SHORTEST_SHARE: usize = 4096;

/// Memory that is kept from one fill to the next.
#[derive(Debug, Default)]
pub(super) struct ParallelFill {
    /// What was filled last, which can be written over without first being set to anything.
    pub spare: Instances,
    shares: Vec<Share>,
}

/// What a thread has found among its sprites.
#[derive(Debug, Default)]
struct Share {
    shapes: Vec<Shape>,
    bits: Bits,
}

/// The places that the sprites go to, in shares of `length`.
struct Places<'a> {
    spots: &'a mut [Spot],
    depths: &'a mut [f32],
    shares: &'a mut [Share],
    length: usize,
}

impl ParallelFill {
    pub fn extend(
        &mut self,
        instances: &mut Instances,
        sprites: impl IndexedParallelIterator<Item = Sprite>,
    ) {
        let (first, count) = (instances.len(), sprites.len());
        if first == 0 {
            swap(instances, &mut self.spare);
            instances.shapes.clear();
            instances.bits = Bits::default();
        }
        instances.is_shared = true;
        instances.spots.resize(first + count, Spot::zeroed());
        instances.depths.resize(first + count, 0.0);
        let length = count.div_ceil(rayon::current_num_threads()).max(SHORTEST_SHARE);
        self.shares.resize_with(count.div_ceil(length), Share::default);
        let (spots, depths) = (&mut instances.spots[first..], &mut instances.depths[first..]);
        sprites.with_producer(Places { spots, depths, shares: &mut self.shares, length });
        for (start, share) in (first..).step_by(length).zip(&self.shares) {
            instances.bits = instances.bits.or(share.bits);
            if !share.shapes.is_empty() {
                instances.shapes.resize(start, Shape::PLAIN);
                instances.shapes.extend_from_slice(&share.shapes);
            }
        }
    }
}

impl ProducerCallback<Sprite> for Places<'_> {
    type Output = ();

    fn callback<P: Producer<Item = Sprite>>(self, sprites: P) {
        let mut rest = Some(sprites);
        let places =
            self.spots.chunks_mut(self.length).zip(self.depths.chunks_mut(self.length)).zip(self.shares);
        let shares = places.filter_map(|((spots, depths), share)| {
            let (sprites, later) = rest.take()?.split_at(spots.len());
            rest = Some(later);
            Some((sprites, spots, depths, share))
        });
        for_each_share(shares, |(sprites, spots, depths, share)| {
            share.shapes.clear();
            let mut bits = Bits::default();
            for (index, (sprite, (spot, depth))) in
                sprites.into_iter().zip(spots.iter_mut().zip(depths)).enumerate()
            {
                let instance = sprite.encode();
                if !instance.is_plain() {
                    set_shape(&mut share.shapes, index, instance.shape);
                }
                bits = bits.or(Bits::of(instance.spot));
                *spot = instance.spot;
                *depth = instance.depth;
            }
            share.bits = bits;
        });
    }
}
