//! Buying and selling, at the start and in camps.

use super::{Party, Refusal};
use crate::content::{Item, ItemId, ItemKind};
use crate::units::{Dice, RngStream};

const TRINKETS_ON_SALE: usize = 5;

impl Party {
    /// Every provision, and a few trinkets that `seed` picks. One that they own stays off the stall.
    pub fn wares(&self, seed: u64) -> impl Iterator<Item = ItemId> + Clone {
        let (content, mut dice) = (&self.content, Dice::new(seed, RngStream::Shops));
        let mut picked = [None; TRINKETS_ON_SALE];
        for index in 0..TRINKETS_ON_SALE {
            let left =
                content.item_ids().filter(|&id| content.item(id).is_trinket() && !picked.contains(&Some(id)));
            picked[index] = dice.choose(left);
        }
        content.item_ids().filter(move |&id| {
            content.item(id).is_provision() || picked.contains(&Some(id)) && !self.owns(id)
        })
    }

    pub fn buy(&mut self, item: ItemId) -> Result<(), Refusal> {
        let left = self.pack.obols - self.content.item(item).price;
        if left < 0 {
            return Err(Refusal::TooDear);
        }
        self.pack.add(item).then(|| self.pack.obols = left).ok_or(Refusal::NoRoom)
    }

    pub fn sell(&mut self, item: ItemId) -> Result<(), Refusal> {
        let worth = self.content.item(item).worth();
        self.pack.take(item).then(|| self.pack.obols += worth).ok_or(Refusal::NoneLeft)
    }
}

impl Item {
    /// What a shop gives for it.
    pub fn worth(&self) -> i32 {
        if self.kind == ItemKind::Loot { self.price } else { self.price / 2 }
    }
}
