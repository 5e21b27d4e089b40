//! One life between the three: their HP is one pool, and they fall together when it is gone.
//!
//! The pool is the sum of their own HP, which is dealt out again after each change. So it needs no stored form.

use super::{BodyOrFoe, Character, CharacterMut, EventSubject, Party, PartyEvent, PartyEventKind};
use crate::units::{Aspect, Body, Trio};

/// While they live each has at least 1 HP, so that none is at Death's Door.
const LEAST_LIFE: i32 = Body::ALL.len() as i32;

impl Party {
    /// Returns their trio. Under rules that have no trios it is the usual one.
    pub fn aspect(&self) -> Aspect {
        if self.content.rules.trios.is_some() { self.variant.aspect } else { Aspect::Usual }
    }

    /// Returns the HP of all three.
    pub fn life(&self) -> i32 {
        self.members.0.iter().map(Character::hp).sum()
    }

    pub fn most_life(&self) -> i32 {
        self.members.0.iter().map(Character::max_hp).sum()
    }

    /// Adds to their one life, with no stat to raise it and nothing reported.
    pub(crate) fn regain(&mut self, amount: i32) {
        let life = self.life() + amount;
        self.on(Body::Earth).deal_life(life);
    }
}

/// Returns `body`, and her sisters.
pub(super) fn split(members: &mut Trio<Character>, body: Body) -> (&mut Character, [&mut Character; 2]) {
    let [hell, earth, moon] = &mut members.0;
    match body {
        Body::Hell => (hell, [earth, moon]),
        Body::Earth => (earth, [hell, moon]),
        Body::Moon => (moon, [hell, earth]),
    }
}

impl CharacterMut<'_> {
    /// Takes `damage` from the life that she shares. There is no Death's Door at the end of it.
    pub(super) fn wound_life(&mut self, damage: i32) {
        let life = self.total(Character::hp);
        let least = if self.least_hp > 0 {
            (self.total(Character::max_hp) * self.least_hp / 100).max(LEAST_LIFE)
        } else {
            0
        };
        let left = (life - damage).max(least.min(life));
        match left {
            _ if !self.character.is_standing() => {}
            ..LEAST_LIFE if least == 0 => self.fall(),
            _ => self.deal_life(left),
        }
    }

    /// Adds `amount` to the life that she shares. That raises all three, if they have fallen.
    pub(super) fn restore_life(&mut self, amount: i32) {
        let life = self.total(Character::hp);
        let gained = amount.min(self.total(Character::max_hp) - life);
        if gained > 0 {
            let had_fallen = !self.character.is_standing();
            self.deal_life(life + gained);
            self.report(if had_fallen { PartyEventKind::Revived } else { PartyEventKind::Healed(gained) });
        }
    }

    /// Fells the sisters who share her life.
    pub(super) fn end_life(&mut self) {
        for sister in self.sharers.iter_mut().flatten() {
            sister.collapse();
            if let BodyOrFoe::Body(body) = sister.role {
                self.events
                    .push(PartyEvent { subject: EventSubject::Body(body), kind: PartyEventKind::Fell });
            }
        }
    }

    /// Gives each the same share of her most HP, as nearly as `life` divides.
    fn deal_life(&mut self, life: i32) {
        let mut most_left = self.total(Character::max_hp);
        let mut left = life.clamp(LEAST_LIFE, most_left.max(LEAST_LIFE)) - LEAST_LIFE;
        most_left -= LEAST_LIFE;
        let sisters = self.sharers.iter_mut().flatten().map(|sister| &mut **sister);
        for her in sisters.chain([&mut *self.character]) {
            let most = her.max_hp() - 1;
            let share = (i64::from(left) * i64::from(most) / i64::from(most_left.max(1))) as i32;
            her.wounds = most - share;
            her.has_fallen = false;
            left -= share;
            most_left -= most;
        }
    }

    fn total(&self, of: fn(&Character) -> i32) -> i32 {
        of(self.character) + self.sharers.iter().flatten().map(|sister| of(sister)).sum::<i32>()
    }
}
