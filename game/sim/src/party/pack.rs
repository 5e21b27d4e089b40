use crate::content::{Content, ItemId, ItemKind};

const MOST_OF_ONE: i32 = 99;

/// What the three carry between them, but for the trinkets that they wear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub obols: i32,
    pub bomb: ItemId,
    /// By [`ItemId`].
    counts: Vec<i32>,
}

impl Pack {
    pub(super) fn new(content: &Content) -> Self {
        let bomb = content.item_ids().find(|&item| content.item(item).kind == ItemKind::Bomb);
        Self { obols: 0, bomb: bomb.unwrap_or(ItemId(0)), counts: vec![0; content.items.items.len()] }
    }

    pub fn count(&self, item: ItemId) -> i32 {
        self.counts[item.0]
    }

    pub fn bombs(&self) -> i32 {
        self.count(self.bomb)
    }

    /// Each kind that is there, in the content's order.
    pub fn items(&self) -> impl Iterator<Item = ItemId> + Clone {
        (0..self.counts.len()).map(ItemId).filter(|&item| self.count(item) > 0)
    }

    /// Says whether there was room.
    pub fn add(&mut self, item: ItemId) -> bool {
        let has_room = self.count(item) < MOST_OF_ONE;
        self.counts[item.0] += i32::from(has_room);
        has_room
    }

    /// Says whether there was one.
    pub fn take(&mut self, item: ItemId) -> bool {
        let has_one = self.count(item) > 0;
        self.counts[item.0] -= i32::from(has_one);
        has_one
    }
}
