//! Buying and selling, at the start and in camps.

use super::{Party, Refusal};
use crate::content::ItemId;
use crate::content::rules::ShopRules;
use crate::units::{Dice, RngStream, raised};

impl Party {
    /// Yields every provision, and the trinkets that `seed` picks and the party does not own.
    pub fn wares(&self, seed: u64) -> impl Iterator<Item = ItemId> + Clone {
        let content = &self.content;
        let mut dice = Dice::new(seed, RngStream::Shops);
        let mut picked = [None; ShopRules::MOST_TRINKETS];
        for index in 0..content.rules.shop.trinkets {
            let left =
                content.item_ids().filter(|&id| content.item(id).is_trinket() && !picked.contains(&Some(id)));
            picked[index] = dice.choose(left);
        }
        content.item_ids().filter(move |&id| {
            content.item(id).is_provision() || picked.contains(&Some(id)) && !self.owns(id)
        })
    }

    pub fn price(&self, item: ItemId) -> i32 {
        raised(raised(self.content.item(item).price, self.markup), self.surcharge(item))
    }

    pub fn buy(&mut self, item: ItemId) -> Result<(), Refusal> {
        let left = self.pack.obols - self.price(item);
        if left < 0 {
            return Err(Refusal::TooDear);
        }
        if !self.pack.add(item) {
            return Err(Refusal::NoRoom);
        }
        self.pack.obols = left;
        Ok(())
    }

    pub fn sell(&mut self, item: ItemId) -> Result<(), Refusal> {
        if !self.pack.take(item) {
            return Err(Refusal::NoneLeft);
        }
        self.pack.obols += self.content.rules.shop.worth(self.content.item(item));
        Ok(())
    }
}
