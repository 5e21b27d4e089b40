//! Setting out with a kit in place of the usual one.

use super::charms::A_PICK;
use super::{CharmSlot, Pack, Party};
use crate::content::Kit;
use crate::units::Body;

impl Party {
    /// Whatever the kit names and the content lacks is left out.
    pub(super) fn take_kit(&mut self, kit: &Kit) {
        let content = self.content.clone();
        let body = kit.body.unwrap_or(Body::Hell);
        self.pack = Pack::new(&content);
        self.perform(&kit.gives, body);
        if kit.body.is_some() {
            for trinket in content.item_ids().filter(|&id| content.item(id).is_trinket()) {
                // It is refused if the kit has none.
                let _ = self.give(trinket, body);
            }
        }
        if let Some(charm) = kit.charm.as_ref().and_then(|name| content.charm_named(name).ok())
            && self.give_charm(charm, CharmSlot::Worn(body, 0)).is_ok()
        {
            self.charms.progress -= A_PICK;
        }
        self.events.clear();
    }
}
