//! The conditions that show on a character, each with its icon, aura and one line of explanation.

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Frame, Strip};
use hecatia_sim::content::{Ailment, Circumstance, EffectCategory, Stat};
use hecatia_sim::party::{BodyOrFoe, Character};
use strum::VariantArray;

use super::art::Art;
use super::pen::Pen;
use crate::words::Words;

/// A condition that shows on a character, in order from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Condition {
    DeathsDoor,
    Stun,
    Bleed,
    Blight,
    Affliction,
    Darkness,
    Hunger,
    Disease,
    Debuff,
    Stress,
    Protection,
    Buff,
    Light,
}

/// The stress at which the condition begins to show.
pub const STRAINED: i32 = 60;

impl Condition {
    pub fn all_on(her: &Character) -> impl Iterator<Item = Self> + Clone {
        Self::VARIANTS.iter().copied().filter(|condition| her.is_standing() && condition.is_on(her))
    }

    /// Returns the auras to draw on a character. They take turns, two at a time, so that they never hide her.
    pub fn looks_of(her: &Character, art: &Art, song: f64) -> impl Iterator<Item = Frame> {
        let looks = Self::all_on(her).filter_map(|condition| condition.look(art));
        let first = (song / 2.0).rem_euclid(looks.clone().count().max(1) as f64) as usize;
        let shown = looks.clone().count().min(2);
        looks.cycle().skip(first).take(shown).map(move |look| look.at(song.rem_euclid(1.0) as f32))
    }

    /// Draws a character's icons in a row from `first`. If there are more than `most`, they take turns by the bar.
    pub fn draw_icons(pen: &mut Pen, her: &Character, first: Vec2, most: usize) {
        let pages = Self::all_on(her).count().div_ceil(most).max(1);
        let page = (pen.context.clock.song / 4.0).rem_euclid(pages as f64) as usize;
        for (index, condition) in Self::all_on(her).skip(page * most).take(most).enumerate() {
            pen.icon(condition.icon(pen.context.art), first + Vec2::X * 8.0 * index as f32);
        }
    }

    pub fn icon(self, art: &Art) -> Frame {
        let icons = &art.icons;
        let strip = match self {
            Self::DeathsDoor => icons.deaths_door,
            Self::Stun => icons.stun,
            Self::Bleed => icons.bleed,
            Self::Blight => icons.blight,
            Self::Affliction => icons.affliction,
            Self::Darkness => icons.darkness,
            Self::Hunger => icons.hunger,
            Self::Disease => icons.disease,
            Self::Debuff => icons.debuff,
            Self::Stress => icons.stress,
            Self::Protection => icons.protection,
            Self::Buff => icons.buff,
            Self::Light => icons.light,
        };
        strip.frame(0)
    }

    /// Returns the hint that is shown when a body first has this condition.
    pub fn lesson(self, words: &Words) -> Option<&str> {
        Some(match self {
            Self::DeathsDoor => words.tr("Death's Door: any harm now may fell her. Heal her, or feed her"),
            Self::Stun => words.tr("Stun: she stops firing for a bar, but walks as ever"),
            Self::Bleed => words.tr("Bleeding is quick, and soon over. A bandage stops it"),
            Self::Blight => words.tr("Blight bites once a bar, six times. An antidote stops it"),
            Self::Affliction => words.tr("Afflicted: her shots go wrong until her stress is down to 50"),
            Self::Darkness => {
                words.tr("Darkness: she often only grazes what she cannot see. A torch lifts it")
            }
            Self::Disease => words.tr("A disease stays until it is cured. Herbs will do it"),
            Self::Debuff => words.tr("A debuff wears off. Her sheet, in the pack, says what it does"),
            Self::Stress => words.tr("At 100 stress she is afflicted. Clean runs, camps and Happy-P help"),
            Self::Hunger | Self::Protection | Self::Buff | Self::Light => return None,
        })
    }

    fn look(self, art: &Art) -> Option<Strip> {
        let auras = &art.auras;
        Some(match self {
            Self::DeathsDoor => auras.deaths_door,
            Self::Stun => auras.stun,
            Self::Bleed => auras.bleed,
            Self::Blight => auras.blight,
            Self::Affliction => auras.affliction,
            Self::Darkness => auras.darkness,
            Self::Hunger => auras.hunger,
            Self::Disease => auras.disease,
            Self::Debuff => auras.debuff,
            Self::Stress => auras.stress,
            Self::Protection => auras.protection,
            Self::Buff => auras.buff,
            Self::Light => return None,
        })
    }

    fn is_on(self, her: &Character) -> bool {
        match self {
            Self::DeathsDoor => her.is(Circumstance::DeathsDoor),
            Self::Stun => her.suffers(Ailment::Stun),
            Self::Bleed => her.suffers(Ailment::Bleed),
            Self::Blight => her.suffers(Ailment::Blight),
            Self::Affliction => her.has(EffectCategory::Affliction),
            Self::Darkness => her.has(EffectCategory::Darkness),
            Self::Hunger => her.is(Circumstance::Hungry),
            Self::Disease => her.has(EffectCategory::Disease),
            Self::Debuff => her.has(EffectCategory::Debuff),
            Self::Stress => her.stress >= STRAINED && !her.has(EffectCategory::Affliction),
            Self::Protection => matches!(her.role, BodyOrFoe::Body(_)) && her.stat(Stat::Prot) > 0,
            Self::Buff => her.has(EffectCategory::Buff) || her.has(EffectCategory::Virtue),
            Self::Light => her.has(EffectCategory::Light),
        }
    }
}

impl From<EffectCategory> for Condition {
    fn from(kind: EffectCategory) -> Self {
        match kind {
            EffectCategory::Buff | EffectCategory::Virtue => Self::Buff,
            EffectCategory::Light => Self::Light,
            EffectCategory::Debuff => Self::Debuff,
            EffectCategory::Disease => Self::Disease,
            EffectCategory::Darkness => Self::Darkness,
            EffectCategory::Affliction => Self::Affliction,
        }
    }
}

impl From<Ailment> for Condition {
    fn from(ailment: Ailment) -> Self {
        match ailment {
            Ailment::Stun => Self::Stun,
            Ailment::Blight => Self::Blight,
            Ailment::Bleed => Self::Bleed,
            Ailment::Disease => Self::Disease,
            Ailment::Debuff => Self::Debuff,
            Ailment::Darkness => Self::Darkness,
        }
    }
}
