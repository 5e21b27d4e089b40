//! Resolves an attack that has reached a character: the hit, the damage and the conditions.

use super::{BodyOrFoe, Character, CharacterMut, DamageOverTime, Party, PartyEventKind};
use crate::content::{Ailment, AttackRange, Blow, Content, EffectId, Rules, Stat};
use crate::units::{Body, HitRoll, raised};

/// A blow with its dealer's stats in it, as they were when it was dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    pub range: AttackRange,
    pub damage: i32,
    pub accuracy: i32,
    pub critical: i32,
    pub stress: i32,
    pub stun: i32,
    pub shove: i32,
    /// The chance, and the damage of each turn.
    pub blight: (i32, i32),
    pub bleed: (i32, i32),
    pub inflicts: Option<EffectId>,
    pub steals: bool,
    /// Whether it hits without a roll.
    pub is_sure: bool,
}

/// What the room still has to do about a strike that hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitResult {
    pub shoves: bool,
}

impl Strike {
    /// Applies the attacker's modifiers, which `stat` returns, to `blow`.
    pub fn new(blow: &Blow, range: AttackRange, content: &Content, stat: impl Fn(Stat) -> i32) -> Self {
        let [accuracy, damage, critical] = match range {
            AttackRange::Melee => [Stat::AccMelee, Stat::DmgMelee, Stat::CrtMelee],
            AttackRange::Ranged => [Stat::AccRanged, Stat::DmgRanged, Stat::CrtRanged],
        };
        let over_time =
            |more| (raised(blow.damage * content.rules.damage_over_time.share, stat(more)) + 50) / 100;
        Self {
            damage: raised(blow.damage, stat(damage)),
            accuracy: blow.acc + stat(accuracy),
            critical: blow.crt + stat(critical),
            stress: blow.stress,
            stun: blow.stun + stat(Stat::StunChance),
            shove: blow.shove + stat(Stat::MoveChance),
            blight: (blow.blight + stat(Stat::BlightChance), over_time(Stat::BlightDmg)),
            bleed: (blow.bleed + stat(Stat::BleedChance), over_time(Stat::BleedDmg)),
            inflicts: blow.inflicts.as_ref().and_then(|name| content.effect_named(name).ok()),
            steals: blow.steals,
            is_sure: false,
            range,
        }
    }
}

impl Strike {
    /// Returns the strike with `percent` of its damage.
    pub fn scaled(self, percent: i32) -> Self {
        Self { damage: raised(self.damage, percent - 100), ..self }
    }
}

impl Character {
    pub fn strike(&self, blow: &Blow, range: AttackRange) -> Strike {
        Strike::new(blow, range, &self.content, |stat| self.stat(stat))
    }
}

impl Party {
    /// Rolls to hit for `body`, from her own shuffle bag.
    pub fn aim(&mut self, body: Body) -> i32 {
        self.bags[body].roll(&mut self.dice)
    }

    /// Rolls an attack that has reached `body`. It is rolled only now, so luck can only save her.
    pub fn suffer(&mut self, body: Body, strike: Strike) -> Option<HitResult> {
        let scaled =
            |damage| raised(raised(damage, self.difficulty.damage.into()), -i32::from(self.assists.mercy));
        let [blight, bleed] = [strike.blight, strike.bleed].map(|(chance, damage)| (chance, scaled(damage)));
        let strike = Strike { damage: scaled(strike.damage), blight, bleed, ..strike };
        let roll = self.dice.roll();
        let result = self.on(body).take(strike, roll);
        if result.is_some() {
            self.break_chain();
        }
        result
    }

    /// Returns the damage that `strike` does to a stone and whether it is critical, or `None` on a miss.
    pub fn roll_against_stone(&mut self, strike: Strike, roll: i32) -> Option<(i32, bool)> {
        let combat = self.content.rules.combat;
        (combat.odds(strike.accuracy, 0).judge(roll) == HitRoll::Hit).then(|| {
            let is_critical = self.dice.chance(strike.critical);
            (raised(strike.damage, combat.critical_bonus * i32::from(is_critical)), is_critical)
        })
    }
}

impl CharacterMut<'_> {
    /// Applies `strike` if it hits with `roll`, which is from 0 to 99.
    pub fn take(&mut self, strike: Strike, roll: i32) -> Option<HitResult> {
        match self.rules().combat.odds(strike.accuracy, self.character.dodge()).judge(roll) {
            HitRoll::Hit => return Some(self.land(strike)),
            HitRoll::Dodge => self.report(PartyEventKind::Dodged),
            HitRoll::Miss => self.report(PartyEventKind::Missed),
        }
        None
    }

    fn land(&mut self, strike: Strike) -> HitResult {
        let Rules { combat, damage_over_time, stress, .. } = *self.rules();
        let is_critical = strike.damage > 0 && self.dice.chance(strike.critical);
        if strike.damage > 0 {
            let protection = self.character.protection();
            let damage =
                raised(raised(strike.damage, combat.critical_bonus * i32::from(is_critical)), -protection)
                    .max(1);
            self.report(PartyEventKind::Hurt { damage, is_critical, is_protected: protection > 0 });
            self.wound(damage);
        }
        if !self.character.is_standing() {
            return HitResult { shoves: false };
        }
        self.add_stress(strike.stress + stress.hit + stress.critical * i32::from(is_critical));
        if self.fails_to_resist(strike.stun, Stat::Stun) {
            self.stun(combat.stun.0 as i32);
        }
        if self.fails_to_resist(strike.blight.0, Stat::Blight) {
            self.inflict_over_time(
                Ailment::Blight,
                DamageOverTime::new(strike.blight.1, damage_over_time.blight),
            );
        }
        if self.fails_to_resist(strike.bleed.0, Stat::Bleed) {
            self.inflict_over_time(
                Ailment::Bleed,
                DamageOverTime::new(strike.bleed.1, damage_over_time.bleed),
            );
        }
        if let Some(effect) = strike.inflicts {
            self.grant(effect);
        }
        HitResult { shoves: self.fails_to_resist(strike.shove, Stat::Move) }
    }

    /// Rolls `chance` less her resistance, and returns whether she is affected. A chance of zero rolls no dice.
    pub(super) fn fails_to_resist(&mut self, chance: i32, resistance: Stat) -> bool {
        let fails_to_resist = chance > 0 && self.dice.chance(chance - self.character.stat(resistance));
        // Foes resist several times a beat, which is not worth showing.
        if chance > 0 && !fails_to_resist && matches!(self.character.role, BodyOrFoe::Body(_)) {
            self.report(PartyEventKind::Resisted);
        }
        fails_to_resist
    }
}
