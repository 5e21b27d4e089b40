//! Boons: the ways in which the player chooses to make a body stronger, for good.

use super::{Party, PartyEventKind};
use crate::content::Boon;
use crate::units::{Body, Dice, RngStream};

impl Party {
    /// Yields the boons on offer as indices into the content's boons, or nothing if no boon is due.
    pub fn boons_offered(&self, seed: u64) -> impl Iterator<Item = usize> + Clone + use<> {
        let taken: u64 = self.members.0.iter().flat_map(|her| her.boons).map(u64::from).sum();
        let mut all: [usize; Boon::MOST] = std::array::from_fn(|index| index);
        let kinds = self.content.effects.boons.len();
        Dice::new(seed.wrapping_mul(64).wrapping_add(taken), RngStream::Boons).shuffle(&mut all[..kinds]);
        all.into_iter().take(if self.boons_due > 0 { self.content.rules.boons.offered.min(kinds) } else { 0 })
    }

    /// Gives `body` the boon at index `offer` among those on offer.
    pub fn take_boon(&mut self, seed: u64, offer: usize, body: Body) {
        if let Some(boon) = self.boons_offered(seed).nth(offer) {
            self[body].boons[boon] = self[body].boons[boon].saturating_add(1);
            self.boons_due -= 1;
            self.on(body).report(PartyEventKind::Equipped);
        }
    }
}
