//! Stun, blight, bleeding and effects: how they begin, run and end.

use super::{Character, CharacterMut, PartyEventKind};
use crate::content::rules::DamageOverTimeSchedule;
use crate::content::{Ailment, EffectCategory, EffectDuration, EffectId};

/// An effect on somebody, with what is left of its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActiveEffect {
    pub id: EffectId,
    pub left: EffectDuration,
}

/// Damage that comes in turns. Protection does not soften it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DamageOverTime {
    pub damage: i32,
    pub beats_left: i32,
    pub period: i32,
}

impl DamageOverTime {
    pub fn new(damage: i32, schedule: DamageOverTimeSchedule) -> Self {
        Self { damage: damage.max(1), beats_left: schedule.period * schedule.turns, period: schedule.period }
    }

    /// Returns the damage that is still to come.
    pub fn remaining(self) -> i32 {
        self.damage * ((self.beats_left + self.period - 1) / self.period)
    }
}

impl Character {
    pub fn suffers(&self, ailment: Ailment) -> bool {
        match ailment {
            Ailment::Stun => self.stun > 0,
            Ailment::Blight => self.blight.is_some(),
            Ailment::Bleed => self.bleed.is_some(),
            Ailment::Disease => self.has(EffectCategory::Disease),
            Ailment::Debuff => self.has(EffectCategory::Debuff),
            Ailment::Darkness => self.has(EffectCategory::Darkness),
        }
    }

    fn over_time(&mut self, ailment: Ailment) -> &mut Option<DamageOverTime> {
        if ailment == Ailment::Blight { &mut self.blight } else { &mut self.bleed }
    }

    /// Takes one from each duration that `passes` selects, and ends the effects that reach zero.
    fn run_down(&mut self, passes: impl Fn(&mut EffectDuration) -> Option<&mut i32>) {
        for slot in &mut self.effects {
            slot.take_if(|active| {
                passes(&mut active.left).is_some_and(|left| {
                    *left -= 1;
                    *left == 0
                })
            });
        }
    }
}

impl CharacterMut<'_> {
    pub fn stun(&mut self, beats: i32) {
        self.character.stun = self.character.stun.max(beats);
        self.report(PartyEventKind::Caught(Ailment::Stun));
    }

    /// Starts blight or bleeding. A second dose renews the first in step with it, and keeps the worse damage.
    pub(super) fn inflict_over_time(&mut self, ailment: Ailment, new: DamageOverTime) {
        match self.character.over_time(ailment) {
            Some(old) => {
                old.damage = old.damage.max(new.damage);
                old.beats_left += (new.beats_left - old.beats_left) / old.period * old.period;
            }
            none => {
                *none = Some(new);
                self.report(PartyEventKind::Caught(ailment));
            }
        }
    }

    /// Gives her an effect, or restarts it if she has it. With every slot full it replaces the last.
    pub fn grant(&mut self, id: EffectId) {
        let kind = self.character.content.effect(id).kind;
        let left = self.character.content.effect(id).lasts;
        if kind.resisted_by().is_some_and(|resistance| !self.fails_to_resist(100, resistance)) {
            return;
        }
        if kind == EffectCategory::Light {
            self.end(EffectCategory::Darkness);
        }
        let slots = &mut self.character.effects;
        let same = slots.iter().position(|slot| slot.is_some_and(|active| active.id == id));
        slots[same.or(slots.iter().position(Option::is_none)).unwrap_or(slots.len() - 1)] =
            Some(ActiveEffect { id, left });
        self.report(PartyEventKind::Gained(id));
    }

    pub fn cure(&mut self, ailment: Ailment) {
        if !self.character.suffers(ailment) {
            return;
        }
        match ailment {
            Ailment::Stun => self.character.stun = 0,
            Ailment::Blight | Ailment::Bleed => *self.character.over_time(ailment) = None,
            Ailment::Disease => _ = self.end(EffectCategory::Disease),
            Ailment::Debuff => _ = self.end(EffectCategory::Debuff),
            Ailment::Darkness => _ = self.end(EffectCategory::Darkness),
        }
        self.report(PartyEventKind::Cured);
    }

    /// Ends her effects of `kind`, and returns whether she had any.
    pub(super) fn end(&mut self, kind: EffectCategory) -> bool {
        let had = self.character.has(kind);
        let Character { effects, content, .. } = &mut *self.character;
        for slot in effects.iter_mut() {
            slot.take_if(|active| content.effect(active.id).kind == kind);
        }
        had
    }

    pub fn pass_beat(&mut self) {
        self.character.stun = (self.character.stun - 1).max(0);
        self.character
            .run_down(|left| if let EffectDuration::Beats(beats) = left { Some(beats) } else { None });
        for ailment in [Ailment::Blight, Ailment::Bleed] {
            let Some(mut over_time) = self.character.over_time(ailment).take() else { continue };
            over_time.beats_left -= 1;
            *self.character.over_time(ailment) = (over_time.beats_left > 0).then_some(over_time);
            if over_time.beats_left % over_time.period == 0 {
                self.report(PartyEventKind::HurtOverTime(ailment, over_time.damage));
                self.wound(over_time.damage);
            }
        }
    }

    pub(super) fn age_by_a_segment(&mut self) {
        self.character.run_down(|left| {
            if let EffectDuration::Segments(segments) = left { Some(segments) } else { None }
        });
    }
}
