use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// A stream of chance. Each use has its own, so that a change to one never changes another.
#[derive(Debug)]
pub struct Dice(Pcg32);

impl Dice {
    const FOE_STREAM: u64 = 1;
    const HALLWAY_STREAM: u64 = 2;

    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, Self::FOE_STREAM))
    }

    pub fn for_hallways(seed: u64) -> Self {
        Self(Pcg32::new(seed, Self::HALLWAY_STREAM))
    }

    /// Written here because rand's own ways of choosing may change, and a seed must always give the
    /// same game.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    /// `items` from a random one round to the one before.
    pub fn rotated<T, const N: usize>(&mut self, mut items: [T; N]) -> [T; N] {
        items.rotate_left(self.below(N));
        items
    }
}
