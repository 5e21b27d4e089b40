//! The party as a file has it: by names, which outlast any reordering of the content.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::character::MOST_EFFECTS;
use super::{ActiveEffect, Character, CharacterKind, DamageOverTime, Pack, Party, Stance};
use crate::content::{Content, EffectDuration};
use crate::parse::unknown;
use crate::units::{Body, Dice, Fraction, Hunger, ShuffleBag, Trio};

#[derive(Serialize, Deserialize)]
pub struct SavedParty {
    members: Trio<SavedCharacter>,
    pack: BTreeMap<String, i32>,
    obols: i32,
    boons_due: i32,
    has_scouted: bool,
    is_forewarned: bool,
    dice: Dice,
    bags: Trio<ShuffleBag>,
}

#[derive(Serialize, Deserialize)]
struct SavedCharacter {
    trinkets: [Option<String>; 2],
    upgrades: i32,
    boons: BTreeMap<String, u8>,
    stance: Stance,
    wounds: i32,
    stress: i32,
    /// The numerator and the denominator.
    hunger: (i64, i64),
    hungry_for: i32,
    stun: i32,
    /// The damage of each turn, and the beats left.
    blight: Option<(i32, i32)>,
    bleed: Option<(i32, i32)>,
    effects: [Option<(String, EffectDuration)>; MOST_EFFECTS],
    has_fallen: bool,
}

impl SavedParty {
    pub fn of(party: &Party) -> Self {
        let stack = |item| (party.content.item(item).name.clone(), party.pack.count(item));
        Self {
            members: Trio::from_fn(|body| SavedCharacter::of(&party[body])),
            pack: party.pack.items().map(stack).collect(),
            obols: party.pack.obols,
            boons_due: party.boons_due,
            has_scouted: party.has_scouted,
            is_forewarned: party.is_forewarned,
            dice: party.dice.clone(),
            bags: party.bags.clone(),
        }
    }

    pub fn restore(self, content: &Arc<Content>) -> Result<Party, String> {
        let mut pack = Pack::new(content);
        for (name, &count) in &self.pack {
            let item = content.item_named(name)?;
            for _ in 0..within("a count of items", count, 0..=99)? {
                pack.add(item);
            }
        }
        pack.obols = within("obols", self.obols, 0..=100_000_000)?;
        if !self.bags.0.iter().all(ShuffleBag::is_sound) {
            return Err("a bag of rolls is not one that the game could have".to_owned());
        }
        Ok(Party {
            members: Trio::try_from_fn(|body| self.members[body].restore(body, content))?,
            boons_due: within("boons due", self.boons_due, 0..=99)?,
            has_scouted: self.has_scouted,
            is_forewarned: self.is_forewarned,
            dice: self.dice,
            bags: self.bags,
            pack,
            ..Party::new(content, 0)
        })
    }
}

impl SavedCharacter {
    fn of(character: &Character) -> Self {
        let content = &character.content;
        let boons = content.effects.boons.iter().zip(character.boons).filter(|&(_, count)| count > 0);
        let [blight, bleed] = [character.blight, character.bleed]
            .map(|over_time| over_time.map(|it| (it.damage, it.beats_left)));
        Self {
            trinkets: character.trinkets.map(|slot| slot.map(|item| content.item(item).name.clone())),
            upgrades: character.upgrades,
            boons: boons.map(|(boon, count)| (boon.name.clone(), count)).collect(),
            stance: character.stance,
            wounds: character.wounds,
            stress: character.stress,
            hunger: (*character.hunger.0.numer() as i64, *character.hunger.0.denom() as i64),
            hungry_for: character.hungry_for,
            stun: character.stun,
            effects: character
                .effects
                .map(|slot| slot.map(|it| (content.effect(it.id).name.clone(), it.left))),
            has_fallen: character.has_fallen,
            blight,
            bleed,
        }
    }

    fn restore(&self, body: Body, content: &Arc<Content>) -> Result<Character, String> {
        let (part, whole) = self.hunger;
        if whole < 1 || !(0..=whole).contains(&part) {
            return Err(format!("{part}/{whole} is no hunger"));
        }
        let over_time = |saved: Option<(i32, i32)>, schedule| -> Result<_, String> {
            let Some((damage, beats)) = saved else { return Ok(None) };
            let mut over_time = DamageOverTime::new(within("damage", damage, 1..=9999)?, schedule);
            over_time.beats_left = within("beats left", beats, 1..=999)?;
            Ok(Some(over_time))
        };
        let mut character = Character {
            upgrades: within("upgrades", self.upgrades, 0..=999)?,
            stance: self.stance,
            wounds: within("wounds", self.wounds, 0..=999_999)?,
            stress: within("stress", self.stress, 0..=content.rules.stress.most)?,
            hunger: Hunger(Fraction::new(part.into(), whole.into())),
            hungry_for: within("segments walked hungry", self.hungry_for, 0..=99_999)?,
            stun: within("stun", self.stun, 0..=9999)?,
            blight: over_time(self.blight, content.rules.damage_over_time.blight)?,
            bleed: over_time(self.bleed, content.rules.damage_over_time.bleed)?,
            has_fallen: self.has_fallen,
            ..Character::new(content, CharacterKind::Body(body))
        };
        for (slot, name) in character.trinkets.iter_mut().zip(&self.trinkets) {
            *slot = name.as_ref().map(|name| content.item_named(name)).transpose()?;
        }
        for (slot, saved) in character.effects.iter_mut().zip(&self.effects) {
            *slot = saved
                .as_ref()
                .map(|(name, left)| content.effect_named(name).map(|id| ActiveEffect { id, left: *left }))
                .transpose()?;
        }
        let names = || content.effects.boons.iter().map(|boon| &boon.name);
        for (name, &count) in &self.boons {
            character.boons
                [names().position(|it| it == name).ok_or_else(|| unknown("a boon", name, names()))?] = count;
        }
        Ok(character)
    }
}

fn within(what: &str, number: i32, range: RangeInclusive<i32>) -> Result<i32, String> {
    range.contains(&number).then_some(number).ok_or_else(|| format!("{number} is out of range for {what}"))
}
