use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// The foes' own stream of chance.
#[derive(Debug)]
pub struct Dice(Pcg32);

impl Dice {
    const FOE_STREAM: u64 = 1;

    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, Self::FOE_STREAM))
    }

    /// `items` from a random one round to the one before. Written here because rand's own ways of
    /// choosing may change, and a seed must always give the same game.
    pub fn rotated<T, const N: usize>(&mut self, mut items: [T; N]) -> [T; N] {
        items.rotate_left(((u64::from(self.0.next_u32()) * N as u64) >> 32) as usize);
        items
    }
}
