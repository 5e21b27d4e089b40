//! The items and obols that the party carries.

use crate::content::{Content, Item, ItemCategory, ItemId};

/// What the three carry between them, but for the trinkets that they wear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub obols: i32,
    pub bomb: ItemId,
    /// The count of each item, by [`ItemId`].
    counts: Vec<i32>,
    /// The most of each item that fits.
    limits: Vec<i32>,
}

impl Pack {
    pub(super) fn new(content: &Content) -> Self {
        let bomb = content.item_ids().find(|&item| content.item(item).kind == ItemCategory::Bomb);
        let limit = |item: &Item| if item.most > 0 { item.most } else { content.rules.pack.most_of_one };
        Self {
            obols: 0,
            bomb: bomb.unwrap_or(ItemId(0)),
            counts: vec![0; content.items.items.len()],
            limits: content.items.items.iter().map(limit).collect(),
        }
    }

    pub fn count(&self, item: ItemId) -> i32 {
        self.counts[item.0]
    }

    pub fn limit(&self, item: ItemId) -> i32 {
        self.limits[item.0]
    }

    pub fn has_room_for(&self, item: ItemId) -> bool {
        self.count(item) < self.limit(item)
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
        let has_room = self.has_room_for(item);
        self.counts[item.0] += i32::from(has_room);
        has_room
    }

    /// Sets the count of `item`, even above its limit, so that a run loses nothing when a mod lowers that.
    pub fn set_count(&mut self, item: ItemId, count: u16) {
        self.counts[item.0] = count.into();
    }

    /// Removes one `item`, and returns whether there was one.
    pub fn take(&mut self, item: ItemId) -> bool {
        let has_one = self.count(item) > 0;
        self.counts[item.0] -= i32::from(has_one);
        has_one
    }
}
