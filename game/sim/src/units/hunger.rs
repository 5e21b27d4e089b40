//! Hunger is computed in fractions, so a threshold is met on its segment and not one late.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::parse::{stepped, within};

pub type Fraction = num_rational::Ratio<i128>;

/// The `hunger` group of `rules.ron`. Its steps keep the denominator of every [`Hunger`] within an `i64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HungerRules {
    #[serde(deserialize_with = "stepped::<_, 500, 12500, 5>")]
    pub growth: i32,
    #[serde(deserialize_with = "stepped::<_, 12500, 100000, 500>")]
    pub meal: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 100>")]
    pub hungry: i32,
    #[serde(deserialize_with = "within::<_, _, 1, 100>")]
    pub very_hungry: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub bite_hp: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub meal_heals: i32,
}

/// How a body uses food. 1 is usual for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metabolism {
    pub appetite: Fraction,
    pub efficiency: Fraction,
    pub rules: HungerRules,
}

/// The energy that she lacks, from 0 when full to 1 when starving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hunger(pub Fraction);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum HungerLevel {
    Hungry,
    #[strum(serialize = "very hungry")]
    VeryHungry,
    Starving,
}

crate::all_variants!(HungerLevel);
crate::variant_names!(HungerLevel);

/// What a walk will cost one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoodPlan {
    /// Her hunger at its end, if nothing stopped it growing.
    pub energy: Fraction,
    /// The meals that would leave her full.
    pub meals: Fraction,
    /// The fewest meals that keep her from ever being hungry.
    pub safe_minimum: i32,
}

impl Metabolism {
    /// The limits of appetite and efficiency, in percent.
    pub const RANGE: RangeInclusive<i32> = 50..=200;
    /// Content changes them in such steps, which keeps denominators small.
    pub const STEP: i32 = 5;

    /// Returns the hunger gained in a segment.
    pub fn growth(self) -> Fraction {
        Fraction::new(self.rules.growth.into(), 100_000) / self.efficiency
    }

    /// Returns the hunger lost by a meal.
    pub fn meal(self) -> Fraction {
        Fraction::new(self.rules.meal.into(), 100_000) / self.appetite
    }

    pub fn plan(self, from: Hunger, segments: u32) -> FoodPlan {
        let energy = from.0 + self.growth() * i128::from(segments);
        // Exactly at the threshold is hungry already.
        let safe_minimum =
            ((energy - self.rules.threshold(HungerLevel::Hungry)) / self.meal()).floor().to_integer() + 1;
        FoodPlan { energy, meals: energy / self.meal(), safe_minimum: safe_minimum.max(0) as i32 }
    }
}

impl HungerRules {
    /// Returns the least hunger that is of `level`.
    pub fn threshold(&self, level: HungerLevel) -> Fraction {
        let percent = match level {
            HungerLevel::Hungry => self.hungry,
            HungerLevel::VeryHungry => self.very_hungry,
            HungerLevel::Starving => 100,
        };
        Fraction::new_raw(percent.into(), 100)
    }

    /// Returns the HP that eating heals, rounded to the nearest.
    pub fn food_hp(&self, meals_eaten: Fraction, max_hp: i32) -> i32 {
        self.bite_hp
            + (meals_eaten * i128::from(max_hp) * i128::from(self.meal_heals) / 100).round().to_integer()
                as i32
    }
}

impl Hunger {
    pub fn level(self, rules: &HungerRules) -> Option<HungerLevel> {
        HungerLevel::ALL.into_iter().rfind(|&level| self.0 >= rules.threshold(level))
    }

    pub fn is_full(self) -> bool {
        self.0 == Fraction::ZERO
    }

    /// Returns the percent rounded down, so that a threshold is shown only once it is met.
    pub fn percent(self) -> i32 {
        (self.0 * 100).to_integer() as i32
    }

    pub fn grow(&mut self, metabolism: Metabolism) {
        self.0 = (self.0 + metabolism.growth()).min(Fraction::ONE);
    }

    /// Eats as much of `meals` as she has room for, and returns how much that was.
    pub fn eat(&mut self, meals: Fraction, metabolism: Metabolism) -> Fraction {
        let eaten = (meals * metabolism.meal()).min(self.0);
        self.0 -= eaten;
        eaten / metabolism.meal()
    }
}
