//! Stun, blight, bleeding and effects: how they begin, run and end.

use super::{Character, CharacterMut, PartyEventKind};
use crate::content::{Ailment, EffectDuration, EffectId, EffectKind};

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
    /// Slow and long: once a bar, six times.
    pub(super) fn blight(damage: i32) -> Self {
        Self { damage: damage.max(1), beats_left: 24, period: 4 }
    }

    /// Quick and short: every other beat, four times.
    pub(super) fn bleed(damage: i32) -> Self {
        Self { damage: damage.max(1), beats_left: 8, period: 2 }
    }

    /// The damage that is still to come.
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
            Ailment::Disease => self.has(EffectKind::Disease),
            Ailment::Debuff => self.has(EffectKind::Debuff),
            Ailment::Darkness => self.has(EffectKind::Darkness),
        }
    }

    fn seep(&mut self, ailment: Ailment) -> &mut Option<DamageOverTime> {
        if ailment == Ailment::Blight { &mut self.blight } else { &mut self.bleed }
    }

    /// Takes one from each count that `passes` picks out, and ends the effects that have none left.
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
        self.her.stun = self.her.stun.max(beats);
        self.report(PartyEventKind::Caught(Ailment::Stun));
    }

    /// A second one renews the first in step with it, and the worse damage stays.
    pub(super) fn open_seep(&mut self, ailment: Ailment, new: DamageOverTime) {
        match self.her.seep(ailment) {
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

    /// One that she has already starts again. With no room left, it takes the last one's place.
    pub fn grant(&mut self, id: EffectId) {
        let (kind, left) = (self.her.content.effect(id).kind, self.her.content.effect(id).lasts);
        if kind.resisted_by().is_some_and(|resistance| !self.gives_way(100, resistance)) {
            return;
        }
        if kind == EffectKind::Light {
            self.end(EffectKind::Darkness);
        }
        let slots = &mut self.her.effects;
        let same = slots.iter().position(|slot| slot.is_some_and(|active| active.id == id));
        slots[same.or(slots.iter().position(Option::is_none)).unwrap_or(slots.len() - 1)] =
            Some(ActiveEffect { id, left });
        self.report(PartyEventKind::Gained(id));
    }

    pub fn cure(&mut self, ailment: Ailment) {
        if !self.her.suffers(ailment) {
            return;
        }
        match ailment {
            Ailment::Stun => self.her.stun = 0,
            Ailment::Blight | Ailment::Bleed => *self.her.seep(ailment) = None,
            Ailment::Disease => _ = self.end(EffectKind::Disease),
            Ailment::Debuff => _ = self.end(EffectKind::Debuff),
            Ailment::Darkness => _ = self.end(EffectKind::Darkness),
        }
        self.report(PartyEventKind::Cured);
    }

    /// Says whether she had any of that kind.
    pub(super) fn end(&mut self, kind: EffectKind) -> bool {
        let (had, Character { effects, content, .. }) = (self.her.has(kind), &mut *self.her);
        effects.iter_mut().for_each(|slot| _ = slot.take_if(|active| content.effect(active.id).kind == kind));
        had
    }

    pub fn pass_beat(&mut self) {
        self.her.stun = (self.her.stun - 1).max(0);
        self.her.run_down(|left| if let EffectDuration::Beats(beats) = left { Some(beats) } else { None });
        for ailment in [Ailment::Blight, Ailment::Bleed] {
            let Some(mut seep) = self.her.seep(ailment).take() else { continue };
            seep.beats_left -= 1;
            *self.her.seep(ailment) = (seep.beats_left > 0).then_some(seep);
            if seep.beats_left % seep.period == 0 {
                self.report(PartyEventKind::Seeped(ailment, seep.damage));
                self.wound(seep.damage);
            }
        }
    }

    pub(super) fn age_by_a_segment(&mut self) {
        self.her.run_down(
            |left| if let EffectDuration::Segments(segments) = left { Some(segments) } else { None },
        );
    }
}
