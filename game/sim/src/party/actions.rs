//! Using provisions, wearing trinkets, and what curios and prizes do.

use super::{Party, PartyEventKind};
use crate::content::{CurioReward, Item, ItemAction, ItemCategory, ItemId, RewardTarget};
use crate::units::Body;

/// Why a command was refused. Nothing has been spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoFood,
    Full(Body),
    Fallen(Body),
    NoNeed(Body),
    NoUse,
    NoneLeft,
    NoRoom,
    TooDear,
    /// Somebody would starve on the way.
    WouldStarve,
}

impl Party {
    /// Gives `body` an item from the pack. She wears a trinket, and uses a provision up.
    pub fn give(&mut self, id: ItemId, body: Body) -> Result<(), Refusal> {
        let content = self.content.clone();
        let item = content.item(id);
        self.check_give(id, body)?;
        self.pack.take(id);
        if item.is_trinket() {
            self.wear(id, body)
        } else {
            self.perform(item.actions(), body)
        }
        Ok(())
    }

    pub fn take_off(&mut self, body: Body, slot: usize) {
        if let Some(item) = self.members[body].trinkets[slot].take_if(|item| self.pack.has_room_for(*item)) {
            self.pack.add(item);
            self.on(body).report(PartyEventKind::Equipped);
        }
    }

    pub fn owns(&self, item: ItemId) -> bool {
        self.pack.count(item) > 0 || self.members.0.iter().any(|her| her.trinkets.contains(&Some(item)))
    }

    pub fn reward(&mut self, CurioReward(whom, actions, _): &CurioReward) {
        let health = |&body: &Body| self[body].hp() * 100 / self[body].max_hp();
        let one = match whom {
            RewardTarget::Weakest => self.standing().min_by_key(health),
            RewardTarget::Strongest => self.standing().max_by_key(health),
            RewardTarget::Everyone => None,
        };
        for body in self.standing().filter(|&body| one.is_none_or(|one| one == body)) {
            self.perform(actions, body);
        }
    }

    pub fn perform(&mut self, actions: &[ItemAction], body: Body) {
        for action in actions {
            match *action {
                ItemAction::Feed(portion) => self.on(body).eat(portion),
                ItemAction::Heal(amount) => self.on(body).heal(amount),
                ItemAction::Hurt(damage) => self.sting(body, damage),
                ItemAction::Calm(amount) => self.on(body).calm(amount),
                ItemAction::Stress(amount) => self.on(body).add_stress(amount),
                ItemAction::Cure(ailment) => self.on(body).cure(ailment),
                ItemAction::Grant(ref name) => self.grant(name, [body]),
                ItemAction::GrantAll(ref name) => self.grant(name, Body::ALL),
                ItemAction::Scout => self.scout(body),
                ItemAction::Obols(obols) => {
                    self.pack.obols += obols;
                    self.on(body).report(PartyEventKind::Obols(obols));
                }
                ItemAction::Give(ref name) => self.find(body, |item| item.name == *name),
                ItemAction::AnyProvision => self.find(body, Item::is_provision),
                ItemAction::AnyLoot => self.find(body, |item| item.kind == ItemCategory::Loot),
                ItemAction::AnyTrinket => self.find(body, Item::is_trinket),
            }
        }
    }

    /// Puts `item` in the pack. One that does not fit is sold on the spot, for what a shop would pay.
    pub fn pick_up(&mut self, item: ItemId, finder: Body) {
        if self.pack.add(item) {
            self.on(finder).report(PartyEventKind::Found(item));
        } else if self.content.rules.pack.spares_overflow {
            self.on(finder).report(PartyEventKind::NoRoom(item));
            self.perform(
                &[ItemAction::Obols(self.content.rules.shop.worth(self.content.item(item)))],
                finder,
            );
        }
    }

    fn check_give(&mut self, id: ItemId, body: Body) -> Result<(), Refusal> {
        let item = self.content.item(id);
        if self.pack.count(id) == 0 {
            Err(Refusal::NoneLeft)
        } else if item.is_trinket() {
            Ok(())
        } else if item.actions().is_empty() {
            Err(Refusal::NoUse)
        } else if !self.is_standing(body) {
            Err(Refusal::Fallen(body))
        } else if item.portion().is_some() && self[body].hunger.is_full() {
            self.on(body).report(PartyEventKind::Refused);
            Err(Refusal::Full(body))
        } else if !item.actions().iter().any(|action| self.would_change(action, body)) {
            Err(Refusal::NoNeed(body))
        } else {
            Ok(())
        }
    }

    fn would_change(&self, action: &ItemAction, body: Body) -> bool {
        match *action {
            ItemAction::Heal(_) => self[body].hp() < self[body].max_hp(),
            ItemAction::Calm(_) => self[body].stress > 0,
            ItemAction::Cure(ailment) => self[body].suffers(ailment),
            _ => true,
        }
    }

    /// Puts a trinket on. With both slots full, the one that she has worn longer goes back in the pack.
    fn wear(&mut self, item: ItemId, body: Body) {
        let slots = &mut self.members[body].trinkets;
        if let Some(empty) = slots.iter_mut().find(|slot| slot.is_none()) {
            *empty = Some(item);
        } else if let [Some(older), _] = std::mem::replace(slots, [slots[1], Some(item)]) {
            self.pack.add(older);
        }
        self.on(body).report(PartyEventKind::Equipped);
    }

    fn sting(&mut self, body: Body, damage: i32) {
        let damage = damage.min(self[body].hp() - 1);
        if damage > 0 {
            self[body].wounds += damage;
            self.on(body).report(PartyEventKind::Hurt { damage, is_critical: false, is_protected: false });
        }
    }

    fn grant<const N: usize>(&mut self, name: &str, bodies: [Body; N]) {
        if let Ok(effect) = self.content.effect_named(name) {
            for body in bodies {
                self.on(body).grant(effect);
            }
        }
    }

    /// Puts a random item that `suits` in the pack, but never a second of a trinket.
    fn find(&mut self, finder: Body, suits: impl Fn(&Item) -> bool) {
        let content = &self.content;
        let mut dice = self.dice.clone();
        let is_spare = |id| content.item(id).is_trinket() && self.owns(id);
        let found = dice.choose(content.item_ids().filter(|&id| suits(content.item(id)) && !is_spare(id)));
        self.dice = dice;
        if let Some(item) = found {
            self.pick_up(item, finder);
        }
    }
}
