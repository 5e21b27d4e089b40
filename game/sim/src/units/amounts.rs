//! The ranges and fractions that content is written in.

use serde::Deserialize;

use super::Dice;
use crate::parse::within;

/// A range that includes both ends. [`span`](crate::parse::span) reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InclusiveRange {
    pub least: i32,
    pub most: i32,
}

impl InclusiveRange {
    pub fn roll(self, dice: &mut Dice) -> i32 {
        dice.between(self.least..=self.most)
    }

    pub fn contains(self, number: i32) -> bool {
        (self.least..=self.most).contains(&number)
    }
}

/// A fraction from 0 to 1, for shares such as a third that no percent is equal to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "RatioFields")]
pub struct Ratio {
    part: i32,
    whole: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RatioFields {
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    part: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 100>")]
    whole: i32,
}

impl TryFrom<RatioFields> for Ratio {
    type Error = &'static str;

    fn try_from(RatioFields { part, whole }: RatioFields) -> Result<Self, Self::Error> {
        if part <= whole { Ok(Self { part, whole }) } else { Err("`part` is more than `whole`") }
    }
}

impl Ratio {
    /// Returns this share of `amount`, rounded down.
    pub fn floor_of(self, amount: i32) -> i32 {
        (i64::from(amount) * i64::from(self.part)).div_euclid(self.whole.into()) as i32
    }

    /// Returns this share of `amount`, rounded up.
    pub fn ceil_of(self, amount: i32) -> i32 {
        -self.floor_of(-amount)
    }

    /// Returns true with this chance.
    pub fn roll(self, dice: &mut Dice) -> bool {
        dice.below(self.whole as usize) < self.part as usize
    }
}
