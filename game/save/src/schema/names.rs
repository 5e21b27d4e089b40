//! Finds stored names in the content.

use std::cell::OnceCell;
use std::sync::Arc;

use hecatia_sim::content::{AmenityId, CharmId, Content, EffectId, EncounterId, FoeKind, HazardKind, ItemId};

use super::Checked;

/// What the content lacks is left out, and noted. A file is refused for it, but a mod's change goes on without it.
pub struct Names<'a> {
    pub content: &'a Arc<Content>,
    first_missing: OnceCell<String>,
}

impl<'a> Names<'a> {
    pub fn new(content: &'a Arc<Content>) -> Self {
        Self { content, first_missing: OnceCell::new() }
    }

    pub fn foe(&self, name: &str) -> Option<FoeKind> {
        self.note(self.content.foe_named(name))
    }

    pub fn item(&self, name: &str) -> Option<ItemId> {
        self.note(self.content.item_named(name))
    }

    pub fn hazard(&self, name: &str) -> Option<HazardKind> {
        self.note(self.content.hazard_named(name))
    }

    pub fn effect(&self, name: &str) -> Option<EffectId> {
        self.note(self.content.effect_named(name))
    }

    pub fn charm(&self, name: &str) -> Option<CharmId> {
        self.note(self.content.charm_named(name))
    }

    pub fn boon(&self, name: &str) -> Option<usize> {
        self.note(self.content.boon_named(name))
    }

    pub fn amenity(&self, name: &str) -> Option<AmenityId> {
        self.note(self.content.amenity_named(name))
    }

    pub fn encounter(&self, name: &str) -> Option<EncounterId> {
        self.note(self.content.encounter_named(name))
    }

    pub fn require_all(self) -> Checked<()> {
        self.first_missing.into_inner().map_or(Ok(()), Err)
    }

    fn note<T>(&self, found: Checked<T>) -> Option<T> {
        found.map_err(|cause| self.first_missing.set(cause)).ok()
    }
}
