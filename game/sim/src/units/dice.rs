//! Seeded random numbers.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Each use of chance has its own stream, so that a change to one never changes another.
#[derive(Clone, Copy, Debug)]
pub enum RngStream {
    Goals = 73,
    Foes = 1,
    Hallways,
    /// Hits, resistances and finds.
    Luck,
    Shops,
    // The stages of making a world.
    Layout,
    Themes,
    Playlist,
    Interiors,
    Monsters,
    Supplies,
    Names,
    Boons,
    /// A bot's slips and whims.
    Bots,
    Charms,
    Arenas = 40,
    Variety,
    Hazards = 47,
    ForeignHazards,
    Encounters = 71,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(pub Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: RngStream) -> Self {
        Self(Pcg32::new(seed, stream as u64))
    }

    /// Returns a number under `limit`. It is written here because rand's own ways of choosing may change, and a
    /// replay must always give the same game.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    /// Returns a number from 0 to 99.
    pub fn roll(&mut self) -> i32 {
        self.below(100) as i32
    }

    pub fn chance(&mut self, percent: i32) -> bool {
        self.roll() < percent
    }

    pub fn choose<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        items.nth(self.below(items.clone().count()))
    }

    pub fn between(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.clone().count()) as i32
    }

    /// Picks an item by its weight. Returns `None` if nothing has any.
    pub fn weighted<T>(&mut self, mut items: impl Iterator<Item = (T, usize)> + Clone) -> Option<T> {
        let lot = self.below(items.clone().map(|(_, weight)| weight).sum());
        let mut passed = 0;
        items.find_map(|(item, weight)| {
            passed += weight;
            (lot < passed).then_some(item)
        })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Returns dice for one part of a job, which can be rolled any number of times without changing the rest.
    pub fn fork(&mut self) -> Self {
        Self(Pcg32::new(self.0.next_u64(), self.0.next_u64()))
    }

    /// Returns `items` rotated to start at a random one.
    pub fn rotated<T, const N: usize>(&mut self, mut items: [T; N]) -> [T; N] {
        items.rotate_left(self.below(N));
        items
    }
}

/// Rolls without long streaks: each twentieth of the range comes up once before any comes again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShuffleBag {
    pub lots: [u8; Self::LOTS],
    pub left: usize,
}

impl ShuffleBag {
    const LOTS: usize = 20;

    /// Whether the game could have made this bag. One from a file must be checked.
    pub fn is_sound(&self) -> bool {
        self.left < Self::LOTS && self.lots.iter().all(|&lot| usize::from(lot) < Self::LOTS)
    }

    /// Returns a number from 0 to 99.
    pub fn roll(&mut self, dice: &mut Dice) -> i32 {
        self.left = if self.left == 0 { Self::LOTS - 1 } else { self.left - 1 };
        self.lots.swap(self.left, dice.below(self.left + 1));
        let width = 100 / Self::LOTS;
        (usize::from(self.lots[self.left]) * width + dice.below(width)) as i32
    }
}

impl Default for ShuffleBag {
    fn default() -> Self {
        Self { lots: std::array::from_fn(|lot| lot as u8), left: 0 }
    }
}
