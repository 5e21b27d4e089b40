//! Paying and gaining the terms of an encounter's choice or of an amenity.

use super::{CharmSlot, HeldCharm, Party, PartyEventKind};
use crate::content::{Choice, ItemAction, Payer, Term};
use crate::units::{Body, Fraction, raised};

impl Party {
    /// Returns a term's obols at the prices of the place that they are in.
    pub fn marked_up(&self, obols: i32) -> i32 {
        raised(obols, self.markup)
    }

    /// Yields the bodies that `term` falls on, when the player has picked `body`. One that is for the pack falls on one.
    pub fn bearers(&self, term: &Term, who: Payer, body: Body) -> impl Iterator<Item = Body> + use<> {
        let is_hers = who.falls_on_one(term, &self.content);
        let most = if term.is_for_a_body() { Body::ALL.len() } else { 1 };
        self.standing().filter(move |&it| !is_hers || it == body).take(most)
    }

    /// Returns the first of a choice's certain terms that they cannot meet.
    pub fn unmet<'a>(&self, choice: &'a Choice, body: Body) -> Option<&'a Term> {
        choice.terms.iter().find(|&term| {
            let copies = choice.terms.iter().filter(|&it| it == term).count() as i32;
            !self.bearers(term, choice.who, body).all(|body| self.can_meet(term, copies, body))
        })
    }

    pub fn can_choose(&self, choice: &Choice, body: Body) -> bool {
        (choice.who == Payer::All || self.is_standing(body)) && self.unmet(choice, body).is_none()
    }

    /// Returns the lowest of her charms that can still be raised.
    pub fn raisable_charm(&self, body: Body) -> Option<(CharmSlot, HeldCharm)> {
        let worn = self[body].charms.into_iter().enumerate();
        worn.filter_map(|(slot, held)| Some((CharmSlot::Worn(body, slot), held?)))
            .filter(|(_, held)| held.rank < self.content.rules.charms.top_rank)
            .min_by_key(|(_, held)| held.rank)
    }

    /// Applies `term` to `body`. A loss takes no more than they have, and never her last HP.
    pub(crate) fn settle(&mut self, term: &Term, body: Body) {
        match *term {
            Term::Hurt(damage) => self.perform(&[ItemAction::Hurt(damage)], body),
            Term::Stress(amount) => self.on(body).add_stress(amount),
            Term::Obols(obols) => self.perform(&[ItemAction::Obols(self.marked_up(obols))], body),
            Term::AnyProvision => self.perform(&[ItemAction::AnyProvision], body),
            Term::AnyLoot => self.perform(&[ItemAction::AnyLoot], body),
            Term::AnyTrinket => self.perform(&[ItemAction::AnyTrinket], body),
            Term::Heal(amount) => self.on(body).heal(amount),
            Term::Calm(amount) => self.on(body).calm(amount),
            Term::Feed(portion) => self.on(body).eat(portion),
            Term::Cure(ailment) => self.on(body).cure(ailment),
            Term::Pay(obols) => self.pack.obols = (self.pack.obols - self.marked_up(obols)).max(0),
            Term::Hunger(percent) => self.famish(body, percent),
            Term::Pawn => _ = self[body].trinkets.iter_mut().find_map(Option::take),
            Term::Charm(percent) => self.earn_charms(percent),
            Term::Grant(ref name) => {
                if let Ok(effect) = self.content.effect_named(name) {
                    self.on(body).grant(effect);
                }
            }
            Term::Give(ref name) => {
                if let Ok(item) = self.content.item_named(name) {
                    self.pick_up(item, body);
                }
            }
            Term::Spend(ref name) => {
                if let Ok(item) = self.content.item_named(name) {
                    self.pack.take(item);
                }
            }
            Term::Boon(ref name) => {
                if let Ok(boon) = self.content.boon_named(name) {
                    self[body].boons[boon] = self[body].boons[boon].saturating_add(1);
                    self.on(body).report(PartyEventKind::Equipped);
                }
            }
            Term::Upgrade => {
                self[body].upgrades += 1;
                self.on(body).report(PartyEventKind::Equipped);
            }
            Term::RaiseCharm => {
                if let Some((slot, held)) = self.raisable_charm(body) {
                    _ = self.give_charm(held.id, slot);
                }
            }
            // The journey has the map.
            Term::Survey(_) => self.on(body).report(PartyEventKind::Scouted),
        }
    }

    fn can_meet(&self, term: &Term, copies: i32, body: Body) -> bool {
        match term {
            Term::Pay(obols) => self.pack.obols >= copies * self.marked_up(*obols),
            Term::Spend(name) => self.content.item_named(name).is_ok_and(|it| self.pack.count(it) >= copies),
            Term::Hurt(damage) => self[body].hp() > *damage,
            Term::Hunger(percent) => self[body].hunger.percent() + percent < 100,
            Term::Pawn => self[body].trinkets.iter().any(Option::is_some),
            Term::RaiseCharm => self.raisable_charm(body).is_some(),
            _ => true,
        }
    }

    /// Makes her hungrier, but never starving.
    fn famish(&mut self, body: Body, percent: i32) {
        let before = self[body].hunger_level();
        let hunger = &mut self[body].hunger.0;
        *hunger = (*hunger + Fraction::new(percent.into(), 100)).min(Fraction::new(99, 100)).max(*hunger);
        if let Some(level) = self[body].hunger_level().filter(|&level| Some(level) > before) {
            self.on(body).report(PartyEventKind::Hungered(level));
        }
    }
}
