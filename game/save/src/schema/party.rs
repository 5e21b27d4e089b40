//! The party as it is stored: the three characters, the pack and their luck.

use std::collections::BTreeMap;

use hecatia_sim::content::EffectDuration;
use hecatia_sim::party::{self as sim, ActiveEffect, BodyOrFoe, DamageOverTime};
use hecatia_sim::units::{Beats, Body, Dice, Fraction, Hunger, ShuffleBag, Trio};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::charms::{Charms, Groove};
use super::{Checked, Names, require, within};

/// No rules let the pack hold more.
const MOST_OF_AN_ITEM: u16 = 99;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    /// Hell, Earth and Moon.
    members: [Character; 3],
    pack: BTreeMap<String, u16>,
    obols: i32,
    boons_due: i32,
    has_scouted: bool,
    is_forewarned: bool,
    dice: Pcg,
    bags: [Bag; 3],
    #[serde(default)]
    charms: Charms,
    #[serde(default)]
    groove: Groove,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Character {
    trinkets: [Option<String>; 2],
    upgrades: i32,
    boons: BTreeMap<String, u8>,
    stance: Stance,
    wounds: i32,
    stress: i32,
    /// A numerator and a denominator.
    hunger: (i64, i64),
    hungry_for: i32,
    stun: i32,
    /// The damage of each turn, and the beats left.
    blight: Option<(i32, i32)>,
    bleed: Option<(i32, i32)>,
    /// An empty place stays empty, since a new effect takes the first.
    effects: Vec<Option<(String, TimeLeft)>>,
    has_fallen: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stance {
    is_together: bool,
    is_apart: bool,
    is_in_line: bool,
    is_parked: bool,
    is_in_groove: bool,
    is_unlit: bool,
    beat: i64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum TimeLeft {
    Beats(u16),
    Segments(u16),
    UntilCured,
}

/// The state of a PCG32 generator.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Pcg {
    state: u64,
    increment: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Bag {
    lots: [u8; 20],
    left: usize,
}

impl Party {
    pub fn of(party: &sim::Party) -> Self {
        let stack = |item| (party.content.item(item).name.clone(), party.pack.count(item) as u16);
        Self {
            members: party.members.0.each_ref().map(|her| Character::of(her, party)),
            pack: party.pack.items().map(stack).collect(),
            obols: party.pack.obols,
            charms: Charms::of(party),
            groove: Groove::of(&party.groove),
            boons_due: party.boons_due,
            has_scouted: party.has_scouted,
            is_forewarned: party.is_forewarned,
            dice: Pcg { state: party.dice.0.state(), increment: party.dice.0.stream() << 1 | 1 },
            bags: party.bags.0.each_ref().map(|bag| Bag { lots: bag.lots, left: bag.left }),
        }
    }

    pub fn restore(&self, names: &Names) -> Checked<sim::Party> {
        let mut party = sim::Party::new(names.content, 0);
        for item in names.content.item_ids() {
            while party.pack.take(item) {}
        }
        for (item, count) in self.pack.iter().filter_map(|(name, &count)| Some((names.item(name)?, count))) {
            party.pack.set_count(item, count.min(MOST_OF_AN_ITEM));
        }
        party.pack.obols = within("obols", self.obols, 0..=100_000_000)?;
        party.members = Trio::try_from_fn(|body| self.members[body as usize].restore(body, names))?;
        party.boons_due = within("boons due", self.boons_due, 0..=9999)?;
        self.charms.restore(&mut party, names)?;
        self.groove.restore(&mut party)?;
        party.has_scouted = self.has_scouted;
        party.is_forewarned = self.is_forewarned;
        party.dice = Dice(Pcg32::from_state(self.dice.state, self.dice.increment >> 1));
        party.bags = Trio(self.bags.map(|Bag { lots, left }| ShuffleBag { lots, left }));
        require(
            party.bags.0.iter().all(ShuffleBag::is_sound),
            "a bag of rolls is not one that the game could have",
        )?;
        Ok(party)
    }
}

impl Character {
    fn of(her: &sim::Character, party: &sim::Party) -> Self {
        let content = &party.content;
        let boons = content.effects.boons.iter().zip(her.boons).filter(|&(_, count)| count > 0);
        let effect = |effect: ActiveEffect| {
            let left = match effect.left {
                EffectDuration::Beats(beats) => TimeLeft::Beats(beats as u16),
                EffectDuration::Segments(segments) => TimeLeft::Segments(segments as u16),
                EffectDuration::UntilCured => TimeLeft::UntilCured,
            };
            (content.effect(effect.id).name.clone(), left)
        };
        let sim::FormationFlags {
            is_together,
            is_apart,
            is_in_line,
            is_parked,
            is_in_groove,
            is_unlit,
            beat,
        } = her.stance;
        Self {
            trinkets: her.trinkets.map(|slot| slot.map(|item| content.item(item).name.clone())),
            upgrades: her.upgrades,
            boons: boons.map(|(boon, count)| (boon.name.clone(), count)).collect(),
            stance: Stance {
                is_together,
                is_apart,
                is_in_line,
                is_parked,
                is_in_groove,
                is_unlit,
                beat: beat.0,
            },
            wounds: her.wounds,
            stress: her.stress,
            hunger: (*her.hunger.0.numer() as i64, *her.hunger.0.denom() as i64),
            hungry_for: her.hungry_for,
            stun: her.stun,
            blight: her.blight.map(|it| (it.damage, it.beats_left)),
            bleed: her.bleed.map(|it| (it.damage, it.beats_left)),
            effects: her.effects.iter().map(|slot| slot.map(effect)).collect(),
            has_fallen: her.has_fallen,
        }
    }

    fn restore(&self, body: Body, names: &Names) -> Checked<sim::Character> {
        let (part, whole) = self.hunger;
        let periods = names.content.rules.damage_over_time;
        let over_time = |stored: Option<(i32, i32)>, period: i32| -> Checked<_> {
            let Some((damage, beats)) = stored else { return Ok(None) };
            Ok(Some(DamageOverTime {
                damage: within("damage", damage, 1..=999_999)?,
                beats_left: within("beats left", beats, 1..=999)?,
                period,
            }))
        };
        let Stance { is_together, is_apart, is_in_line, is_parked, is_in_groove, is_unlit, beat } =
            self.stance;

        let mut her = sim::Character::new(names.content, BodyOrFoe::Body(body));
        her.trinkets = self.trinkets.each_ref().map(|name| names.item(name.as_ref()?));
        her.upgrades = within("upgrades", self.upgrades, 0..=999)?;
        her.stance = sim::FormationFlags {
            is_together,
            is_apart,
            is_in_line,
            is_parked,
            is_in_groove,
            is_unlit,
            beat: Beats(beat),
        };
        her.wounds = within("wounds", self.wounds, 0..=9_999_999)?;
        her.stress = within("stress", self.stress, 0..=names.content.rules.stress.most)?;
        her.hunger = Hunger(Fraction::new(
            within("hunger", part, 0..=whole)?.into(),
            within("hunger", whole, 1..=1 << 58)?.into(),
        ));
        her.hungry_for = within("segments walked hungry", self.hungry_for, 0..=99_999)?;
        her.stun = within("stun", self.stun, 0..=99_999)?;
        her.blight = over_time(self.blight, periods.blight.period)?;
        her.bleed = over_time(self.bleed, periods.bleed.period)?;
        her.has_fallen = self.has_fallen;
        for (boon, count) in self.boons.iter().filter_map(|(name, &count)| Some((names.boon(name)?, count))) {
            her.boons[boon] = count;
        }
        require(self.effects.len() <= her.effects.len(), "a character has too many effects")?;
        for (slot, stored) in her.effects.iter_mut().zip(&self.effects) {
            let Some((name, left)) = stored else { continue };
            let left = match *left {
                TimeLeft::Beats(beats) => EffectDuration::Beats(beats.into()),
                TimeLeft::Segments(segments) => EffectDuration::Segments(segments.into()),
                TimeLeft::UntilCured => EffectDuration::UntilCured,
            };
            *slot = names.effect(name).map(|id| ActiveEffect { id, left });
        }
        Ok(her)
    }
}
