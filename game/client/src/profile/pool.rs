//! The unlocks as the player has them: buying one, and what they leave out of a run and of the music room.

use hecatia_sim::content::{Content, Unlock, Unlocked};
use hecatia_worldgen::WorldParams;

use super::Profile;

impl Profile {
    pub fn closed_unlocks<'a>(&self, content: &'a Content) -> impl Iterator<Item = &'a Unlock> {
        content.unlocks.unlocks.iter().filter(|unlock| !self.has_unlock(&unlock.name))
    }

    pub fn can_afford(&self, unlock: &Unlock) -> bool {
        unlock.price <= self.career.idle_fairies()
    }

    pub fn can_buy_something(&self, content: &Content) -> bool {
        self.closed_unlocks(content).any(|unlock| self.can_afford(unlock))
    }

    /// Returns whether it was closed and she had the fairies.
    pub fn buy(&mut self, unlock: &Unlock) -> bool {
        let is_bought = !self.has_unlock(&unlock.name) && self.can_afford(unlock);
        if is_bought {
            self.career.unlocks.insert(unlock.name.clone(), unlock.price);
        }
        is_bought
    }

    /// Returns `params` with her pool, and with their kit if she has it.
    pub fn with_pool(&self, mut params: WorldParams, content: &Content) -> WorldParams {
        let closed = self.closed_unlocks(content).filter(|unlock| unlock.widens_the_pool());
        params.variant.closed = closed.map(Unlock::id).collect();
        params
            .variant
            .kit
            .take_if(|&mut id| !content.unlocks.get(id).is_some_and(|it| self.has_unlock(&it.name)));
        params
    }

    pub fn has_piece(&self, piece: &str, content: &Content) -> bool {
        let holds_it = |unlock: &Unlock| matches!(&unlock.opens, Unlocked::Pieces(names) if names.iter().any(|it| it == piece));
        !self.closed_unlocks(content).any(holds_it)
    }
}
