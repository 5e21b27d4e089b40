//! From an attack's reaching somebody to what it does to her.

use super::{Character, CharacterKind, CharacterMut, DamageOverTime, Party, PartyEventKind};
use crate::content::{Ailment, AttackRange, Blow, Content, EffectId, Stat};
use crate::units::{Body, HitRoll, Odds, raised};

/// In percent: what a critical adds, and the part of a blow that each turn of blight or bleeding does.
const CRITICAL: i32 = 50;
const SEEP: i32 = 25;
const CRITICAL_STRESS: i32 = 8;
const STUN_BEATS: i32 = 4;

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
}

/// What a swing that hit leaves for the place to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitResult {
    pub shoves: bool,
}

impl Strike {
    /// `stat` gives the dealer's modifiers.
    pub fn new(blow: &Blow, range: AttackRange, content: &Content, stat: impl Fn(Stat) -> i32) -> Self {
        let [accuracy, damage, critical] = match range {
            AttackRange::Melee => [Stat::AccMelee, Stat::DmgMelee, Stat::CrtMelee],
            AttackRange::Ranged => [Stat::AccRanged, Stat::DmgRanged, Stat::CrtRanged],
        };
        let seep = |more| (raised(blow.damage * SEEP, stat(more)) + 50) / 100;
        Self {
            damage: raised(blow.damage, stat(damage)),
            accuracy: blow.acc + stat(accuracy),
            critical: blow.crt + stat(critical),
            stress: blow.stress,
            stun: blow.stun + stat(Stat::StunChance),
            shove: blow.shove + stat(Stat::MoveChance),
            blight: (blow.blight + stat(Stat::BlightChance), seep(Stat::BlightDmg)),
            bleed: (blow.bleed + stat(Stat::BleedChance), seep(Stat::BleedDmg)),
            inflicts: blow.inflicts.as_ref().and_then(|name| content.effect_named(name).ok()),
            steals: blow.steals,
            range,
        }
    }
}

impl Character {
    pub fn strike(&self, blow: &Blow, range: AttackRange) -> Strike {
        Strike::new(blow, range, &self.content, |stat| self.stat(stat))
    }
}

impl Party {
    /// A body's roll to hit, which comes from her own bag.
    pub fn aim(&mut self, body: Body) -> i32 {
        self.bags[body].roll(&mut self.dice)
    }

    /// An attack has reached `body`. Only now is it rolled, so luck can only save her.
    pub fn suffer(&mut self, body: Body, strike: Strike) -> Option<HitResult> {
        let scaled =
            |damage| raised(raised(damage, self.difficulty.damage.into()), -i32::from(self.assists.mercy));
        let [blight, bleed] = [strike.blight, strike.bleed].map(|(chance, damage)| (chance, scaled(damage)));
        let strike = Strike { damage: scaled(strike.damage), blight, bleed, ..strike };
        let roll = self.dice.roll();
        self.on(body).take(strike, roll)
    }

    /// The damage that `swing` does to a stone, which neither dodges nor ails, and whether it is critical.
    pub fn chip(&mut self, strike: Strike, roll: i32) -> Option<(i32, bool)> {
        (Odds::of(strike.accuracy, 0).judge(roll) == HitRoll::Hit).then(|| {
            let is_critical = self.dice.chance(strike.critical);
            (raised(strike.damage, CRITICAL * i32::from(is_critical)), is_critical)
        })
    }
}

impl CharacterMut<'_> {
    /// `roll` is from 0 to 99.
    pub fn take(&mut self, strike: Strike, roll: i32) -> Option<HitResult> {
        match Odds::of(strike.accuracy, self.her.dodge()).judge(roll) {
            HitRoll::Hit => return Some(self.land(strike)),
            HitRoll::Dodge => self.report(PartyEventKind::Dodged),
            HitRoll::Miss => self.report(PartyEventKind::Missed),
        }
        None
    }

    fn land(&mut self, strike: Strike) -> HitResult {
        let is_critical = strike.damage > 0 && self.dice.chance(strike.critical);
        if strike.damage > 0 {
            let protection = self.her.protection();
            let damage = raised(raised(strike.damage, CRITICAL * i32::from(is_critical)), -protection).max(1);
            self.report(PartyEventKind::Hurt { damage, is_critical, is_protected: protection > 0 });
            self.wound(damage);
        }
        if !self.her.is_standing() {
            return HitResult { shoves: false };
        }
        self.add_stress(strike.stress + CRITICAL_STRESS * i32::from(is_critical));
        if self.gives_way(strike.stun, Stat::Stun) {
            self.stun(STUN_BEATS);
        }
        if self.gives_way(strike.blight.0, Stat::Blight) {
            self.open_seep(Ailment::Blight, DamageOverTime::blight(strike.blight.1));
        }
        if self.gives_way(strike.bleed.0, Stat::Bleed) {
            self.open_seep(Ailment::Bleed, DamageOverTime::bleed(strike.bleed.1));
        }
        strike.inflicts.into_iter().for_each(|effect| self.grant(effect));
        HitResult { shoves: self.gives_way(strike.shove, Stat::Move) }
    }

    /// Rolls `chance` less her resistance. A blow with no chance at all does not try.
    pub(super) fn gives_way(&mut self, chance: i32, resistance: Stat) -> bool {
        let gives_way = chance > 0 && self.dice.chance(chance - self.her.stat(resistance));
        // Foes resist several times a beat, which is no news.
        if chance > 0 && !gives_way && matches!(self.her.role, CharacterKind::Body(_)) {
            self.report(PartyEventKind::Resisted);
        }
        gives_way
    }
}
