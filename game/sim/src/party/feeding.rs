//! Walking makes them hungry, and food helps.

use super::{CharacterMut, HarmSource, Party, PartyEventKind};
use crate::content::{Circumstance, ItemId};
use crate::units::{Body, FoodPlan, Fraction, HungerLevel, Trio, food_hp};

/// The first segment walked hungry brings this much stress, the second twice as much, and so on.
const HUNGRY_STRESS: i32 = 3;

impl Party {
    /// They have left a room, or crossed a quarter of a hallway.
    pub fn cross_segment(&mut self) {
        for body in Body::ALL {
            if self.is_standing(body) && !self.assists.has_no_hunger {
                self.on(body).hunger();
                self.blame = if self.is_standing(body) { self.blame } else { Some(HarmSource::Hunger) };
            }
            self.on(body).age_by_a_segment();
        }
    }

    /// What the feed key gives next: the biggest portion in the pack.
    pub fn next_meal(&self) -> Option<ItemId> {
        let portions = self.pack.items().filter_map(|item| Some((item, self.content.item(item).portion()?)));
        portions.min_by_key(|&(_, portion)| -portion).map(|(item, _)| item)
    }

    #[cfg(test)]
    pub fn feed(&mut self, body: Body) -> Result<(), super::Refusal> {
        self.give(self.next_meal().ok_or(super::Refusal::NoFood)?, body)
    }

    pub fn hungriest(&self) -> Option<Body> {
        self.standing().max_by_key(|&body| self[body].hunger)
    }

    /// What `segments` more will cost each, as she is now.
    pub fn plans(&self, segments: u32) -> Trio<FoodPlan> {
        Trio::from_fn(|body| self[body].metabolism().plan(self[body].hunger, segments))
    }

    /// The whole meals that the pack's food comes to.
    pub fn meals(&self) -> i32 {
        let portions = |item| self.content.item(item).portion().unwrap_or(0) * self.pack.count(item);
        self.pack.items().map(portions).sum::<i32>() / 100
    }
}

impl CharacterMut<'_> {
    /// `portion` is in percent of a meal. What she has no room for is thrown away.
    pub(super) fn eat(&mut self, portion: i32) {
        if self.her.hunger.is_full() {
            return self.report(PartyEventKind::Refused);
        }
        let metabolism = self.her.metabolism();
        let eaten = self.her.hunger.eat(Fraction::new(portion.into(), 100), metabolism);
        self.report(PartyEventKind::Ate);
        self.restore(food_hp(eaten, self.her.max_hp()));
    }

    fn hunger(&mut self) {
        let (before, was_at_the_door) = (self.her.hunger.level(), self.her.is(Circumstance::DeathsDoor));
        self.her.hungry_for = if before.is_some() { self.her.hungry_for + 1 } else { 0 };
        self.add_stress(HUNGRY_STRESS * self.her.hungry_for);
        self.her.hunger.grow(self.her.metabolism());
        let after = self.her.hunger.level();
        after
            .into_iter()
            .filter(|_| after > before)
            .for_each(|level| self.report(PartyEventKind::Hungered(level)));
        if before == Some(HungerLevel::Starving) {
            self.risk_deathblow();
        } else if self.her.is(Circumstance::DeathsDoor) && !was_at_the_door {
            self.reach_deaths_door();
        }
    }
}
