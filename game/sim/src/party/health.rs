//! HP, Death's Door and stress.

use super::{BodyOrFoe, Character, CharacterMut, Party, PartyEventKind};
use crate::content::{Circumstance, EffectCategory, Stat};
use crate::units::{Body, raised};

impl Party {
    /// Reports that `healer` heals others, and returns `amount` raised by her `heal` stat.
    pub fn give_healing(&mut self, healer: Body, amount: i32) -> i32 {
        self.on(healer).report(PartyEventKind::Mended);
        raised(amount, self[healer].stat(Stat::Heal))
    }
}

impl Character {
    pub(super) fn collapse(&mut self) {
        self.wounds = self.max_hp();
        self.has_fallen = true;
        self.stun = 0;
        self.blight = None;
        self.bleed = None;
    }
}

impl CharacterMut<'_> {
    /// Takes and reports `damage` that no roll or protection lessens.
    pub fn take_sure_damage(&mut self, damage: i32) {
        self.report(PartyEventKind::Hurt { damage, is_critical: false, is_protected: false });
        self.wound(damage);
    }

    /// Takes `damage`, to which protection has already been applied.
    pub fn wound(&mut self, damage: i32) {
        if self.sharers.is_some() {
            return self.wound_life(damage);
        }
        let spare = self.character.hp() - (self.character.max_hp() * self.least_hp / 100).max(1);
        let damage = if self.least_hp > 0 { damage.min(spare) } else { damage };
        if !self.character.is_standing() || self.least_hp > 0 && damage <= 0 {
            return;
        }
        let was_at_the_door = self.character.is(Circumstance::DeathsDoor);
        self.character.wounds =
            (self.character.wounds + damage).min(self.character.max_hp().max(self.character.wounds));
        if was_at_the_door {
            self.risk_deathblow();
        } else if self.character.hp() == 0 {
            self.reach_deaths_door();
        }
    }

    /// Puts her at Death's Door. A character with no DeathBlow resistance falls at once.
    pub(super) fn reach_deaths_door(&mut self) {
        if self.character.stat(Stat::DeathBlow) == 0 && self.character.hp() == 0 {
            return self.fall();
        }
        self.report(PartyEventKind::AtDeathsDoor);
        self.add_stress(self.rules().stress.deaths_door);
    }

    pub(super) fn risk_deathblow(&mut self) {
        if self.dice.chance(self.character.stat(Stat::DeathBlow)) {
            self.report(PartyEventKind::HeldOn)
        } else {
            self.fall()
        }
    }

    pub fn fall(&mut self) {
        self.character.collapse();
        self.report(PartyEventKind::Fell);
        self.end_life();
    }

    /// Heals her, which raises her if she has fallen.
    pub fn heal(&mut self, amount: i32) {
        self.restore(raised(amount, self.character.stat(Stat::HealReceived)).max(amount.min(1)));
    }

    pub(super) fn restore(&mut self, amount: i32) {
        if self.sharers.is_some() {
            return self.restore_life(amount);
        }
        let lost = self.character.max_hp() - self.character.hp();
        let gained = amount.min(lost);
        if gained > 0 {
            self.character.wounds = lost - gained;
            let had_fallen = std::mem::take(&mut self.character.has_fallen);
            self.report(if had_fallen { PartyEventKind::Revived } else { PartyEventKind::Healed(gained) });
        }
    }

    /// Adds stress to a body. Foes feel none.
    pub fn add_stress(&mut self, amount: i32) {
        let amount = raised(amount, -self.character.stat(Stat::Stress));
        if amount == 0 || !self.character.is_standing() || !matches!(self.character.role, BodyOrFoe::Body(_))
        {
            return;
        }
        self.character.stress = (self.character.stress + amount).min(self.rules().stress.most);
        self.report(PartyEventKind::Stressed(amount));
        if self.character.stress == self.rules().stress.most
            && !self.character.has(EffectCategory::Affliction)
        {
            self.test_resolve();
        }
    }

    /// Gives her an affliction, or now and then a virtue, which takes her stress away.
    fn test_resolve(&mut self) {
        let chance = self.rules().stress.virtue;
        let has_virtues = self.character.content.effects_of(EffectCategory::Virtue).next().is_some();
        let is_virtuous = has_virtues && chance > 0 && self.dice.chance(chance);
        let kind = if is_virtuous { EffectCategory::Virtue } else { EffectCategory::Affliction };
        if let Some(effect) = self.dice.choose(self.character.content.effects_of(kind)) {
            self.end(EffectCategory::Virtue);
            self.grant(effect);
        }
        if is_virtuous {
            self.calm(self.character.stress);
        }
    }

    pub fn calm(&mut self, amount: i32) {
        let eased = amount.min(self.character.stress);
        if eased > 0 {
            self.character.stress -= eased;
            self.report(PartyEventKind::Calmed(eased));
        }
        if self.character.stress <= self.rules().stress.recovery && self.end(EffectCategory::Affliction) {
            self.report(PartyEventKind::Recovered);
        }
    }
}
