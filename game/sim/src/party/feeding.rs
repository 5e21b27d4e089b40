//! Hunger and eating.

use super::{CharacterMut, HarmSource, Party, PartyEventKind, Refusal};
use crate::content::{Circumstance, ItemId};
use crate::units::{Body, FoodPlan, Fraction, HungerLevel, Trio};

impl Party {
    /// Makes the bodies hungrier and ages their effects, on leaving a room or crossing a quarter of a hallway.
    pub fn cross_segment(&mut self) {
        for body in Body::ALL {
            if self.is_standing(body) && !self.assists.has_no_hunger {
                self.on(body).hunger();
                self.blame = if self.is_standing(body) { self.blame } else { Some(HarmSource::Hunger) };
            }
            self.on(body).age_by_a_segment();
        }
    }

    /// Crosses `segments` at once. A body eats whenever the next would make her hungry.
    pub fn cross_segments_eating(&mut self, segments: u32) {
        for _ in 0..segments {
            for body in self.standing() {
                if let Ok(meal) = self.next_meal()
                    && !self.assists.has_no_hunger
                    && self.plans(1)[body].safe_minimum > 0
                {
                    _ = self.give(meal, body);
                }
            }
            self.cross_segment();
        }
    }

    /// Returns what feeding gives next, which is the biggest portion in the pack.
    pub fn next_meal(&self) -> Result<ItemId, Refusal> {
        let portions = self.pack.items().filter_map(|item| Some((item, self.content.item(item).portion()?)));
        portions.min_by_key(|&(_, portion)| -portion).map(|(item, _)| item).ok_or(Refusal::NoFood)
    }

    pub fn hungriest(&self) -> Option<Body> {
        self.standing().max_by_key(|&body| self[body].hunger)
    }

    /// Returns the food that each body needs for `segments` more.
    pub fn plans(&self, segments: u32) -> Trio<FoodPlan> {
        Trio::from_fn(|body| self[body].metabolism().plan(self[body].hunger, segments))
    }

    /// Returns the whole meals that the pack's food comes to.
    pub fn meals(&self) -> i32 {
        let portions = |item| self.content.item(item).portion().unwrap_or(0) * self.pack.count(item);
        self.pack.items().map(portions).sum::<i32>() / 100
    }
}

impl CharacterMut<'_> {
    /// Feeds her `portion` percent of a meal. What she has no room for is thrown away.
    pub(super) fn eat(&mut self, portion: i32) {
        if self.character.hunger.is_full() {
            return self.report(PartyEventKind::Refused);
        }
        let metabolism = self.character.metabolism();
        let eaten = self.character.hunger.eat(Fraction::new(portion.into(), 100), metabolism);
        self.report(PartyEventKind::Ate);
        self.restore(self.rules().hunger.food_hp(eaten, self.character.max_hp()));
    }

    fn hunger(&mut self) {
        let before = self.character.hunger_level();
        let was_at_the_door = self.character.is(Circumstance::DeathsDoor);
        self.character.hungry_for = if before.is_some() { self.character.hungry_for + 1 } else { 0 };
        self.add_stress(self.rules().stress.hungry * self.character.hungry_for);
        self.character.hunger.grow(self.character.metabolism());
        let after = self.character.hunger_level();
        if let Some(level) = after
            && after > before
        {
            self.report(PartyEventKind::Hungered(level));
        }
        if before == Some(HungerLevel::Starving) {
            self.risk_deathblow();
        } else if self.character.is(Circumstance::DeathsDoor) && !was_at_the_door {
            self.reach_deaths_door();
        }
    }
}
