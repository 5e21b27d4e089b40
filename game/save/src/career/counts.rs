//! Numbers by name, which only rise.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts(BTreeMap<String, u32>);

impl Counts {
    pub fn of(&self, name: &str) -> u32 {
        self.0.get(name).copied().unwrap_or(0)
    }

    /// It allocates only for a name that is new.
    pub fn add(&mut self, name: &str, more: u32) {
        if let Some(count) = self.0.get_mut(name) {
            *count = count.saturating_add(more);
        } else if more > 0 {
            self.0.insert(name.to_owned(), more);
        }
    }

    /// Makes the count `least`, unless it is more already.
    pub fn raise(&mut self, name: &str, least: u32) {
        self.add(name, least.saturating_sub(self.of(name)));
    }

    pub(super) fn raise_all(&mut self, others: &Self) {
        for (name, &count) in &others.0 {
            self.raise(name, count);
        }
    }

    pub(super) fn add_gains(&mut self, before: &Self, after: &Self) {
        for (name, count) in &after.0 {
            self.add(name, count.saturating_sub(before.of(name)));
        }
    }
}

pub(super) fn add_gain(count: &mut u32, before: u32, after: u32) {
    *count = count.saturating_add(after.saturating_sub(before));
}
