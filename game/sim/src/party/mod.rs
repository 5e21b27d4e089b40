//! The three bodies as characters, and the pack that they share: all that goes from place to place.
//!
//! A [`Character`] is only read. Whatever changes one goes through a [`CharacterMut`], which rolls the
//! dice and reports the [`PartyEvent`]. Foes are characters too, under the same rules.

mod actions;
mod blows;
mod boons;
mod character;
mod charms;
mod conditions;
mod event;
mod feeding;

mod groove;
mod health;
mod kit;
mod one_life;
mod pack;
mod run_rules;
mod shop;
mod terms;
#[cfg(test)]
mod tests;

use std::ops::{Index, IndexMut};
use std::sync::Arc;

pub use actions::Refusal;
pub use blows::Strike;
pub use character::{BodyOrFoe, Character, FormationFlags};
pub use charms::{CharmPouch, CharmSlot, HeldCharm};
pub use conditions::{ActiveEffect, DamageOverTime};
pub use event::{EventSubject, PartyEvent, PartyEventKind};
pub use groove::{Groove, GrooveEvent, GrooveTally};
pub use pack::Pack;

use crate::content::{Content, FoeKind, ItemCategory, Rules, Stat};
use crate::units::{
    Aspect, Assists, Body, Dice, FoeDifficulty, RngStream, RunVariant, ShuffleBag, Tile, Trio,
};

/// The room kept for events, which is more than come between two frames.
const MOST_EVENTS: usize = 2048;
const MOST_GROOVE_EVENTS: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub struct Party {
    pub content: Arc<Content>,
    pub members: Trio<Character>,
    pub pack: Pack,
    /// Whether somebody has just scouted, which the journey has yet to act on.
    pub has_scouted: bool,
    /// Whether the place that they are in has been scouted.
    pub is_forewarned: bool,
    pub boons_due: i32,
    pub charms: CharmPouch,
    pub groove: Groove,
    /// The difficulty of the world that they are in.
    pub difficulty: FoeDifficulty,
    /// The variant of the world that they are in.
    pub variant: RunVariant,
    /// The percent that is added to prices where they are.
    pub markup: i32,
    pub assists: Assists,
    /// The percent of her HP that nothing takes a body under, in the place that they are in.
    pub least_hp: i32,
    /// What last did any of them harm.
    pub blame: Option<HarmSource>,
    /// The events since the client last cleared them.
    pub events: Vec<PartyEvent>,
    pub groove_events: Vec<GrooveEvent>,
    pub dice: Dice,
    pub bags: Trio<ShuffleBag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HarmSource {
    Foe(FoeKind),
    Hallway,
    Hazard(crate::content::HazardKind),
    Hunger,
    /// A rule of the run's lunacy or twist.
    Rule(crate::content::RunRuleId),
    /// A chorus, or a floor that fell.
    Goal(crate::world::GoalKind),
}

/// A character who is being changed, with the dice and the event list that the change needs.
pub struct CharacterMut<'a> {
    character: &'a mut Character,
    /// Her sisters, if they have one life between them.
    sharers: Option<[&'a mut Character; 2]>,
    subject: EventSubject,
    dice: &'a mut Dice,
    events: &'a mut Vec<PartyEvent>,
    least_hp: i32,
}

impl Party {
    /// Returns a party with full HP, no hunger and the starting kit.
    pub fn new(content: &Arc<Content>, seed: u64) -> Self {
        let mut party = Self {
            content: content.clone(),
            members: Trio::from_fn(|body| Character::new(content, BodyOrFoe::Body(body))),
            pack: Pack::new(content),
            has_scouted: false,
            is_forewarned: false,
            boons_due: 0,
            charms: CharmPouch { progress: content.rules.charms.head_start, ..CharmPouch::default() },
            groove: Groove::new(content.rules.rhythm),
            groove_events: Vec::with_capacity(MOST_GROOVE_EVENTS),
            difficulty: FoeDifficulty::default(),
            variant: RunVariant::default(),
            markup: 0,
            assists: Assists::default(),
            least_hp: 0,
            blame: None,
            events: Vec::with_capacity(MOST_EVENTS),
            dice: Dice::new(seed, RngStream::Luck),
            bags: Trio::default(),
        };
        party.perform(&content.items.kit, Body::Hell);
        party.events.clear();
        party
    }

    /// Returns the party that begins a run of `variant`.
    pub fn setting_out(content: &Arc<Content>, seed: u64, variant: RunVariant) -> Self {
        let mut party = Self::new(content, seed);
        party.variant = variant;
        if let Some(kit) = variant.kit.and_then(|id| content.unlocks.get(id)?.kit()) {
            party.take_kit(kit);
        }
        party.take_gifts_of_rules();
        party
    }

    pub fn on(&mut self, body: Body) -> CharacterMut<'_> {
        let has_one_life = self.aspect() == Aspect::OneLife;
        let (character, sisters) = one_life::split(&mut self.members, body);
        CharacterMut {
            character,
            sharers: has_one_life.then_some(sisters),
            least_hp: self.least_hp,
            subject: EventSubject::Body(body),
            dice: &mut self.dice,
            events: &mut self.events,
        }
    }

    pub fn on_foe<'a>(&'a mut self, foe: &'a mut Character, at: Tile) -> CharacterMut<'a> {
        CharacterMut {
            character: foe,
            sharers: None,
            least_hp: 0,
            subject: EventSubject::At(at),
            dice: &mut self.dice,
            events: &mut self.events,
        }
    }

    pub fn report(&mut self, subject: EventSubject, kind: PartyEventKind) {
        self.events.push(PartyEvent { subject, kind });
    }

    /// Returns what the dice will give next, without rolling them. Checksums use it.
    pub fn next_roll(&self) -> i32 {
        self.dice.clone().below(1 << 30) as i32
    }

    pub fn is_standing(&self, body: Body) -> bool {
        self[body].is_standing()
    }

    pub fn standing(&self) -> impl Iterator<Item = Body> + Clone + use<> {
        let stands = Trio::from_fn(|body| self.is_standing(body));
        Body::ALL.into_iter().filter(move |&body| stands[body])
    }

    pub fn has_fallen(&self) -> bool {
        self.standing().next().is_none()
    }

    /// Rolls each standing body's chance to scout.
    pub fn try_scouting(&mut self) {
        if let Some(scout) =
            self.standing().find(|&body| self.dice.chance(self.members[body].stat(Stat::Scout)))
        {
            self.scout(scout);
        }
    }

    /// Makes all three whole, calm and full. They keep their trinkets, upgrades, boons and charms.
    pub fn refresh(&mut self) {
        for body in Body::ALL {
            let Character { trinkets, upgrades, boons, charms, role, .. } = self[body];
            self[body] =
                Character { trinkets, upgrades, boons, charms, ..Character::new(&self.content, role) };
        }
    }

    /// Raises all three after a fall, and takes what the rules say that waking costs.
    pub fn wake(&mut self) {
        self.refresh();
        let falls = self.content.rules.falls;
        for item in self.content.item_ids() {
            if !falls.keeps_loot && self.content.item(item).kind == ItemCategory::Loot {
                while self.pack.take(item) {}
            }
        }
        self.pack.obols = (i64::from(self.pack.obols) * i64::from(falls.obols_kept) / 100) as i32;
    }

    fn scout(&mut self, scout: Body) {
        self.has_scouted = true;
        self.is_forewarned = true;
        self.on(scout).report(PartyEventKind::Scouted);
    }
}

/// A clone keeps the capacity for events, so that play in the next place does not allocate.
impl Clone for Party {
    fn clone(&self) -> Self {
        let mut events = Vec::with_capacity(MOST_EVENTS);
        events.extend(&self.events);
        let mut groove_events = Vec::with_capacity(MOST_GROOVE_EVENTS);
        groove_events.extend(&self.groove_events);
        Self {
            content: self.content.clone(),
            members: self.members.clone(),
            pack: self.pack.clone(),
            dice: self.dice.clone(),
            bags: self.bags.clone(),
            charms: self.charms.clone(),
            events,
            groove_events,
            ..*self
        }
    }
}

impl Index<Body> for Party {
    type Output = Character;

    fn index(&self, body: Body) -> &Character {
        &self.members[body]
    }
}

impl IndexMut<Body> for Party {
    fn index_mut(&mut self, body: Body) -> &mut Character {
        &mut self.members[body]
    }
}

impl CharacterMut<'_> {
    fn rules(&self) -> &Rules {
        &self.character.content.rules
    }

    pub fn report(&mut self, kind: PartyEventKind) {
        self.events.push(PartyEvent { subject: self.subject, kind });
    }
}
