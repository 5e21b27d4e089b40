//! The items and obols that the party carries.

use crate::content::{Content, ItemCategory, ItemId};

/// What the three carry between them, but for the trinkets that they wear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub obols: i32,
    pub bomb: ItemId,
    /// The count of each item, by [`ItemId`].
    counts: Vec<i32>,
    most_of_one: i32,
}

impl Pack {
    pub(super) fn new(content: &Content) -> Self {
        let bomb = content.item_ids().find(|&item| content.item(item).kind == ItemCategory::Bomb);
        Self {
            obols: 0,
            bomb: bomb.unwrap_or(ItemId(0)),
            counts: vec![0; content.items.items.len()],
            most_of_one: content.rules.pack.most_of_one,
        }
    }

    pub fn count(&self, item: ItemId) -> i32 {
        self.counts[item.0]
    }

    pub fn bombs(&self) -> i32 {
        self.count(self.bomb)
    }

    /// Returns each kind that is there, in the content's order.
    pub fn items(&self) -> impl Iterator<Item = ItemId> + Clone {
        (0..self.counts.len()).map(ItemId).filter(|&item| self.count(item) > 0)
    }

    /// Adds one `item`, and returns whether there was room.
    pub fn add(&mut self, item: ItemId) -> bool {
        let has_room = self.count(item) < self.most_of_one;
        self.counts[item.0] += i32::from(has_room);
        has_room
    }

    /// Removes one `item`, and returns whether there was one.
    pub fn take(&mut self, item: ItemId) -> bool {
        let has_one = self.count(item) > 0;
        self.counts[item.0] -= i32::from(has_one);
        has_one
    }
}
