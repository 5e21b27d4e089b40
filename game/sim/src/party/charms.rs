//! The charms that the party holds: earning, offering, taking and swapping them.

use super::{Party, PartyEventKind, Refusal};
use crate::content::{CharmId, ShotTraits};
use crate::units::{Body, Dice, RngStream};

/// The weight of a charm that the party lacks, among those that could be offered.
const USUAL_WEIGHT: usize = 100;
/// The progress that earns a pick.
pub(super) const A_PICK: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldCharm {
    pub id: CharmId,
    /// From 1. Each further copy raises it.
    pub rank: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CharmSlot {
    Worn(Body, usize),
    /// An index past the last spare is an empty slot.
    Spare(usize),
}

/// The party's charms that no body wears, and its way toward the next pick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CharmPouch {
    /// The picks that have been earned and not yet made.
    pub due: i32,
    /// The percent of the next pick that has been earned. It is under zero while a kit's charm is paid off.
    pub progress: i32,
    /// The picks that have been made or skipped. It seeds the next offer.
    pub picks: u32,
    pub spare: Vec<HeldCharm>,
    /// A duet takes no slot, and acts for the two bodies who hold its halves.
    pub duets: Vec<CharmId>,
}

impl Party {
    /// Yields the charms that act for `body`: those that she wears, and the duets that she has a part in.
    pub fn charms_of(&self, body: Body) -> impl Iterator<Item = HeldCharm> + Clone {
        let duets = self
            .charms
            .duets
            .iter()
            .filter(move |&&id| self.duettists(id).is_some_and(|pair| pair.contains(&body)));
        self[body].charms.into_iter().flatten().chain(duets.map(|&id| HeldCharm { id, rank: 1 }))
    }

    /// Returns the traits that her charms give to her shots.
    pub fn shot_traits(&self, body: Body) -> ShotTraits {
        self.charms_of(body)
            .fold(ShotTraits::default(), |sum, held| sum + self.content.charm(held.id).shot * held.rank)
    }

    /// Returns the two bodies who hold a duet's halves, if two do.
    pub fn duettists(&self, duet: CharmId) -> Option<[Body; 2]> {
        let [first, second] = &self.content.charm(duet).halves;
        let holds = |body: Body, half: &[String]| {
            self[body].charms.iter().flatten().any(|held| half.contains(&self.content.charm(held.id).name))
        };
        Body::ALL.into_iter().filter(|&one| holds(one, first)).find_map(|one| {
            Some([one, Body::ALL.into_iter().find(|&other| other != one && holds(other, second))?])
        })
    }

    /// Returns where the party has `id`, and at what rank.
    pub fn find_charm(&self, id: CharmId) -> Option<(CharmSlot, HeldCharm)> {
        let worn = Body::ALL
            .into_iter()
            .flat_map(|body| (0..self[body].charms.len()).map(move |index| CharmSlot::Worn(body, index)));
        let mut slots = worn.chain((0..self.charms.spare.len()).map(CharmSlot::Spare));
        slots.find_map(|slot| Some((slot, self.charm_in(slot).filter(|held| held.id == id)?)))
    }

    pub fn charm_in(&self, slot: CharmSlot) -> Option<HeldCharm> {
        match slot {
            CharmSlot::Worn(body, index) => *self[body].charms.get(index)?,
            CharmSlot::Spare(index) => self.charms.spare.get(index).copied(),
        }
    }

    /// Yields the charms on offer, or nothing if no pick is due. They stay the same until it is made.
    pub fn charms_offered(&self, seed: u64) -> impl Iterator<Item = CharmId> + Clone + use<> {
        let mut dice =
            Dice::new(seed.wrapping_mul(256).wrapping_add(self.charms.picks.into()), RngStream::Charms);
        let mut offers = [None; 3];
        let count = if self.charms.due > 0 { self.content.rules.charms.offered } else { 0 };
        for index in 0..count {
            let left = self.content.charm_ids().filter(|&id| !offers.contains(&Some(id)));
            offers[index] = dice.weighted(left.map(|id| (id, self.weight_of(id))));
        }
        offers.into_iter().flatten()
    }

    /// Takes the charm at index `offer` among those on offer.
    pub fn take_charm(&mut self, seed: u64, offer: usize, slot: CharmSlot) -> Result<(), Refusal> {
        let id = self.charms_offered(seed).nth(offer).ok_or(Refusal::NoneLeft)?;
        self.give_charm(id, slot)?;
        self.skip_charm()
    }

    pub fn skip_charm(&mut self) -> Result<(), Refusal> {
        if self.charms.due == 0 {
            return Err(Refusal::NoneLeft);
        }
        self.charms.due -= 1;
        self.charms.picks += 1;
        Ok(())
    }

    /// Puts a charm in `slot`, whose last charm becomes a spare. A duet takes no slot, and a copy raises the charm where it is.
    pub fn give_charm(&mut self, id: CharmId, slot: CharmSlot) -> Result<(), Refusal> {
        if self.content.charm(id).is_duet() {
            self.charms.duets.retain(|&held| held != id);
            self.charms.duets.push(id);
        } else if let Some((slot, held)) = self.find_charm(id) {
            self.put_charm(
                slot,
                Some(HeldCharm { id, rank: (held.rank + 1).min(self.content.rules.charms.top_rank) }),
            );
        } else {
            self.check_slot(slot)?;
            let old = self.charm_in(slot);
            self.put_charm(slot, Some(HeldCharm { id, rank: 1 }));
            self.charms.spare.extend(old);
        }
        Ok(())
    }

    pub fn swap_charms(&mut self, one: CharmSlot, other: CharmSlot) -> Result<(), Refusal> {
        self.check_slot(one)?;
        self.check_slot(other)?;
        let moves = [(one, self.charm_in(other)), (other, self.charm_in(one))];
        // Emptying a spare's slot renumbers the rest, so that comes last.
        for is_emptied in [false, true] {
            for (slot, charm) in moves.into_iter().filter(|(_, charm)| charm.is_none() == is_emptied) {
                self.put_charm(slot, charm);
            }
        }
        Ok(())
    }

    /// Adds `percent` of a pick.
    pub(crate) fn earn_charms(&mut self, percent: i32) {
        self.charms.progress += percent;
        self.charms.due += self.charms.progress / A_PICK;
        self.charms.progress %= A_PICK;
    }

    fn weight_of(&self, id: CharmId) -> usize {
        let rules = &self.content.rules.charms;
        let charm = self.content.charm(id);
        if self.content.unlocks.withholds_charm(self.variant.closed, &charm.name) {
            return 0;
        }
        if charm.is_duet() {
            let is_open = !self.charms.duets.contains(&id) && self.duettists(id).is_some();
            return if is_open { rules.duet_weight } else { 0 };
        }
        match self.find_charm(id) {
            None => USUAL_WEIGHT,
            Some((CharmSlot::Worn(..), held)) if held.rank < rules.top_rank => rules.copy_weight,
            Some(_) => 0,
        }
    }

    fn check_slot(&self, slot: CharmSlot) -> Result<(), Refusal> {
        match slot {
            CharmSlot::Worn(body, index) if index >= self[body].charms.len() => Err(Refusal::NoUse),
            _ => Ok(()),
        }
    }

    fn put_charm(&mut self, slot: CharmSlot, charm: Option<HeldCharm>) {
        match slot {
            CharmSlot::Worn(body, index) => {
                self[body].charms[index] = charm;
                self.on(body).report(PartyEventKind::Equipped);
            }
            CharmSlot::Spare(index) => {
                let count = self.charms.spare.len();
                self.charms.spare.splice(index.min(count)..index.saturating_add(1).min(count), charm);
            }
        }
    }
}
