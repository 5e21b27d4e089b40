//! The sums of hunger. They are done in fractions, so a threshold is met on its segment and not one late.

use std::ops::RangeInclusive;

pub type Fraction = num_rational::Ratio<i128>;

const GROWTH: Fraction = Fraction::new_raw(1, 32);
const MEAL: Fraction = Fraction::new_raw(3, 8);
const NONE: Fraction = Fraction::ZERO;

/// How a body uses food. 1 is usual for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metabolism {
    pub appetite: Fraction,
    pub efficiency: Fraction,
}

/// The energy that she lacks, from 0 when full to 1 when starving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hunger(pub Fraction);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HungerLevel {
    Hungry,
    VeryHungry,
    Starving,
}

/// What a walk will cost one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoodPlan {
    /// Her hunger at its end, if nothing stopped it growing.
    pub energy: Fraction,
    /// The meals that would leave her full.
    pub meals: Fraction,
    /// The fewest that keep her from ever being hungry.
    pub safe_minimum: i32,
}

impl Metabolism {
    /// Of both, in percent.
    pub const RANGE: RangeInclusive<i32> = 50..=200;
    /// Content changes them in such steps, which keeps every sum's denominator under 2⁵⁸.
    pub const STEP: i32 = 5;

    /// Hunger gained in a segment.
    pub fn growth(self) -> Fraction {
        GROWTH / self.efficiency
    }

    /// Hunger lost by a meal.
    pub fn meal(self) -> Fraction {
        MEAL / self.appetite
    }

    pub fn plan(self, from: Hunger, segments: u32) -> FoodPlan {
        let energy = from.0 + self.growth() * i128::from(segments);
        // Exactly at the threshold is hungry already.
        let safe_minimum =
            ((energy - HungerLevel::Hungry.threshold()) / self.meal()).floor().to_integer() + 1;
        FoodPlan { energy, meals: energy / self.meal(), safe_minimum: safe_minimum.max(0) as i32 }
    }
}

impl HungerLevel {
    pub const ALL: [Self; 3] = [Self::Hungry, Self::VeryHungry, Self::Starving];

    pub fn threshold(self) -> Fraction {
        [Fraction::new_raw(3, 4), Fraction::new_raw(9, 10), Fraction::ONE][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["hungry", "very hungry", "starving"][self as usize]
    }
}

impl Hunger {
    pub fn level(self) -> Option<HungerLevel> {
        HungerLevel::ALL.into_iter().rfind(|level| self.0 >= level.threshold())
    }

    pub fn is_full(self) -> bool {
        self.0 == NONE
    }

    /// Rounded down, so that a threshold is shown only once it is met.
    pub fn percent(self) -> i32 {
        (self.0 * 100).to_integer() as i32
    }

    pub fn grow(&mut self, metabolism: Metabolism) {
        self.0 = (self.0 + metabolism.growth()).min(Fraction::ONE);
    }

    /// Eats as much of `meals` as she has room for, and says how much that was.
    pub fn eat(&mut self, meals: Fraction, metabolism: Metabolism) -> Fraction {
        let eaten = (meals * metabolism.meal()).min(self.0);
        self.0 -= eaten;
        eaten / metabolism.meal()
    }
}

/// The HP that eating gives, to the nearest.
pub fn food_hp(meals_eaten: Fraction, max_hp: i32) -> i32 {
    1 + (meals_eaten * i128::from(max_hp) / 10).round().to_integer() as i32
}
