//! A character and her stats.
//!
//! A stat is summed from its sources each time that it is asked for. Nothing is ever added to it, so
//! nothing can be left behind.

use std::sync::Arc;

use super::{ActiveEffect, DamageOverTime, HeldCharm};
use crate::content::{
    Boon, Circumstance, Class, Clause, Content, Effect, EffectCategory, FoeKind, HallwayFoeKind, ItemId,
    Rules, ShotImpairment, Stat, StatChanges,
};
use crate::units::{Beats, Body, Fraction, Hunger, HungerLevel, Metabolism, raised};

pub const MOST_EFFECTS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyOrFoe {
    Body(Body),
    Foe(FoeKind),
    HallwayFoe(HallwayFoeKind),
}

/// A character's circumstances, as her room or hallway last worked them out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FormationFlags {
    pub is_together: bool,
    pub is_apart: bool,
    pub is_in_line: bool,
    pub is_parked: bool,
    pub is_in_groove: bool,
    pub is_unlit: bool,
    pub beat: Beats,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub(super) content: Arc<Content>,
    pub role: BodyOrFoe,
    /// Her own value of each stat before trinkets and effects, in the order of [`Stat::ALL`].
    pub own: [i32; Stat::ALL.len()],
    pub trinkets: [Option<ItemId>; 2],
    /// How many shot upgrades she has had.
    pub upgrades: i32,
    /// How many she has of each of the content's boons.
    pub boons: [u8; Boon::MOST],
    pub charms: [Option<HeldCharm>; 3],
    pub stance: FormationFlags,
    /// HP lost. Counted this way, a MaxHP that falls and rises again costs nothing.
    pub wounds: i32,
    pub stress: i32,
    pub hunger: Hunger,
    /// Beats of stun left.
    pub stun: i32,
    pub blight: Option<DamageOverTime>,
    pub bleed: Option<DamageOverTime>,
    pub effects: [Option<ActiveEffect>; MOST_EFFECTS],
    pub has_fallen: bool,
    /// Segments walked hungry in a row.
    pub hungry_for: i32,
}

impl Character {
    pub fn new(content: &Arc<Content>, role: BodyOrFoe) -> Self {
        let class = class_of(content, role);
        Self {
            own: Stat::ALL.map(|stat| class.stats.get(stat).unwrap_or(content.rules.stats.usual(stat))),
            content: content.clone(),
            role,
            trinkets: [None; 2],
            upgrades: 0,
            boons: [0; Boon::MOST],
            charms: [None; 3],
            stance: FormationFlags::default(),
            wounds: 0,
            stress: 0,
            hunger: Hunger::default(),
            stun: 0,
            blight: None,
            bleed: None,
            effects: [None; MOST_EFFECTS],
            has_fallen: false,
            hungry_for: 0,
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.content.rules
    }

    pub fn class(&self) -> &Class {
        class_of(&self.content, self.role)
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        let changes = self.sources(stat).filter(|&(_, when, _)| self.is(when)).map(|(.., by)| by);
        self.content.rules.stats.bounded(stat, self.own[stat as usize] + changes.sum::<i32>())
    }

    /// Yields each source of a change to `stat`: its title, its circumstance and the amount.
    pub fn sources(&self, stat: Stat) -> impl Iterator<Item = (&str, Circumstance, i32)> {
        fn titled<'a>(
            title: &'a str,
            Clause(when, changes): &'a Clause,
        ) -> (&'a str, Circumstance, &'a StatChanges) {
            (title, *when, changes)
        }
        let worn = self.trinkets.iter().flatten().map(|&item| self.content.item(item));
        let states = self.content.effects.states.iter().filter(|_| matches!(self.role, BodyOrFoe::Body(_)));
        let upgrades = (stat == Stat::DmgRanged && self.upgrades > 0).then_some((
            &*self.content.effects.upgrades,
            Circumstance::Always,
            self.upgrades * self.content.rules.combat.upgrade,
        ));
        let boons = self.content.effects.boons.iter().zip(self.boons).filter(|&(_, count)| count > 0);
        let boons = boons.filter_map(move |(boon, count)| {
            Some((&*boon.title, Circumstance::Always, boon.changes.get(stat)? * i32::from(count)))
        });
        (worn.flat_map(|item| item.clauses().iter().map(|clause| titled(&item.title, clause))))
            .chain(self.effects().map(|(effect, _)| (&*effect.title, Circumstance::Always, &effect.changes)))
            .chain(states.map(|state| titled(&state.title, &state.clause)))
            .filter_map(move |(title, when, changes)| Some((title, when, changes.get(stat)?)))
            .chain(upgrades)
            .chain(boons)
    }

    pub fn is(&self, when: Circumstance) -> bool {
        let stance = &self.stance;
        match when {
            Circumstance::Always => true,
            Circumstance::Together => stance.is_together,
            Circumstance::Apart => stance.is_apart,
            Circumstance::InLine => stance.is_in_line,
            Circumstance::Parked => stance.is_parked,
            Circumstance::Moving => !stance.is_parked,
            Circumstance::Downbeat => stance.beat.within_bar() == 0,
            Circumstance::Backbeat => stance.beat.within_bar() % 2 == 1,
            Circumstance::Groove => stance.is_in_groove,
            Circumstance::Hungry => self.hunger_level().is_some(),
            Circumstance::Wounded => self.hp() * 100 <= self.max_hp() * self.content.rules.combat.wounded,
            Circumstance::DeathsDoor => self.is_standing() && (self.hp() == 0 || self.is_starving()),
            Circumstance::Dark => {
                self.has(EffectCategory::Darkness) || stance.is_unlit && !self.has(EffectCategory::Light)
            }
        }
    }

    pub fn effects(&self) -> impl Iterator<Item = (&Effect, ActiveEffect)> {
        self.effects.iter().flatten().map(|&active| (self.content.effect(active.id), active))
    }

    pub fn has(&self, kind: EffectCategory) -> bool {
        self.effects().any(|(effect, _)| effect.kind == kind)
    }

    pub fn shot_flaw(&self) -> Option<ShotImpairment> {
        self.effects().find_map(|(effect, _)| effect.shots)
    }

    /// Returns a fallen body is an orb: she can be steered, but neither fires nor is fired at.
    pub fn is_standing(&self) -> bool {
        !self.has_fallen
    }

    pub fn max_hp(&self) -> i32 {
        raised(self.class().hp, self.stat(Stat::MaxHp)).max(1)
    }

    pub fn hp(&self) -> i32 {
        if self.has_fallen { 0 } else { (self.max_hp() - self.wounds).max(0) }
    }

    /// Returns the HP that she gives up to raise a fallen sister.
    pub fn revival_hp(&self) -> i32 {
        self.hp() * self.content.rules.revival.donated_hp / 100
    }

    pub fn dodge(&self) -> i32 {
        (self.class().dodge + self.stat(Stat::Dodge)).max(0)
    }

    pub fn protection(&self) -> i32 {
        self.content.rules.stats.bounded(Stat::Prot, self.class().prot + self.stat(Stat::Prot))
    }

    /// Returns how many tiles she sees, if she is in the dark.
    pub fn sight(&self) -> Option<i32> {
        let sight = self.content.rules.sight;
        self.is(Circumstance::Dark).then(|| {
            (sight.usual + self.stat(Stat::Darkness).div_euclid(sight.resistance_a_tile)).max(sight.least)
        })
    }

    pub fn metabolism(&self) -> Metabolism {
        let share = |stat| Fraction::new(self.stat(stat).into(), 100);
        Metabolism {
            appetite: share(Stat::Appetite),
            efficiency: share(Stat::Efficiency),
            rules: self.content.rules.hunger,
        }
    }

    pub fn is_starving(&self) -> bool {
        self.hunger_level() == Some(HungerLevel::Starving)
    }

    pub fn hunger_level(&self) -> Option<HungerLevel> {
        self.hunger.level(&self.content.rules.hunger)
    }
}

fn class_of(content: &Content, role: BodyOrFoe) -> &Class {
    match role {
        BodyOrFoe::Body(body) => &content.cast.bodies[body].class,
        BodyOrFoe::Foe(kind) => &content.foe(kind).class,
        BodyOrFoe::HallwayFoe(kind) => &content.hallway_foe(kind).class,
    }
}
