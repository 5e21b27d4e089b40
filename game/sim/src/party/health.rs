//! HP, Death's Door and stress.

use super::{Character, CharacterKind, CharacterMut, Party, PartyEventKind};
use crate::content::{Circumstance, EffectKind, Stat};
use crate::units::{Body, raised};

const DEATHS_DOOR_STRESS: i32 = 15;
/// An affliction lifts once stress is down to this.
const RECOVERY: i32 = 50;

impl Party {
    /// What `healer` makes of `amount`, for the others to receive.
    pub fn mend(&mut self, healer: Body, amount: i32) -> i32 {
        self.on(healer).report(PartyEventKind::Mended);
        raised(amount, self[healer].stat(Stat::Heal))
    }
}

impl CharacterMut<'_> {
    /// Damage that nothing softens any more.
    pub fn wound(&mut self, damage: i32) {
        if !self.her.is_standing() {
            return;
        }
        let was_at_the_door = self.her.is(Circumstance::DeathsDoor);
        self.her.wounds = (self.her.wounds + damage).min(self.her.max_hp().max(self.her.wounds));
        if was_at_the_door {
            self.risk_deathblow();
        } else if self.her.hp() == 0 {
            self.reach_deaths_door();
        }
    }

    /// One who could resist no DeathBlow does not wait there.
    pub(super) fn reach_deaths_door(&mut self) {
        if self.her.stat(Stat::DeathBlow) == 0 && self.her.hp() == 0 {
            return self.fall();
        }
        self.report(PartyEventKind::AtDeathsDoor);
        self.add_stress(DEATHS_DOOR_STRESS);
    }

    pub(super) fn risk_deathblow(&mut self) {
        if self.dice.chance(self.her.stat(Stat::DeathBlow)) {
            self.report(PartyEventKind::HeldOn)
        } else {
            self.fall()
        }
    }

    pub fn fall(&mut self) {
        let her = &mut *self.her;
        (her.has_fallen, her.wounds, her.stun, her.blight, her.bleed) = (true, her.max_hp(), 0, None, None);
        self.report(PartyEventKind::Fell);
    }

    /// It raises her if she has fallen.
    pub fn heal(&mut self, amount: i32) {
        self.restore(raised(amount, self.her.stat(Stat::HealReceived)).max(amount.min(1)));
    }

    pub(super) fn restore(&mut self, amount: i32) {
        let lost = self.her.max_hp() - self.her.hp();
        let gained = amount.min(lost);
        if gained > 0 {
            self.her.wounds = lost - gained;
            let had_fallen = std::mem::take(&mut self.her.has_fallen);
            self.report(if had_fallen { PartyEventKind::Revived } else { PartyEventKind::Healed(gained) });
        }
    }

    /// Only the bodies feel stress.
    pub fn add_stress(&mut self, amount: i32) {
        let amount = raised(amount, -self.her.stat(Stat::Stress));
        if amount == 0 || !self.her.is_standing() || matches!(self.her.role, CharacterKind::Foe(_)) {
            return;
        }
        self.her.stress = (self.her.stress + amount).min(Character::MOST_STRESS);
        self.report(PartyEventKind::Stressed(amount));
        if self.her.stress == Character::MOST_STRESS && !self.her.has(EffectKind::Affliction) {
            let affliction = self.dice.choose(self.her.content.effects_of(EffectKind::Affliction));
            affliction.into_iter().for_each(|affliction| self.grant(affliction));
        }
    }

    pub fn calm(&mut self, amount: i32) {
        let eased = amount.min(self.her.stress);
        if eased > 0 {
            self.her.stress -= eased;
            self.report(PartyEventKind::Calmed(eased));
        }
        if self.her.stress <= RECOVERY && self.end(EffectKind::Affliction) {
            self.report(PartyEventKind::Recovered);
        }
    }
}
