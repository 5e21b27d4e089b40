//! What a run's lunacy and twist give the party, and what they do to prices.

use super::{CharmSlot, Party};
use crate::content::{ItemId, Payer};
use crate::units::Body;

impl Party {
    /// Returns the percent that the rules in force add to the price of `item`.
    pub fn surcharge(&self, item: ItemId) -> i32 {
        let terms = self.content.run_rules(self.variant).map(|(_, rule)| rule.shop);
        let carried = self.pack.count(item);
        let percent: i32 =
            terms.map(|it| it.markup + it.for_each_carried * carried.min(it.most_counted)).sum();
        // Nothing may cost less than a shop pays for it.
        percent.max((self.content.rules.shop.pays - 100).min(0))
    }

    pub(super) fn take_gifts_of_rules(&mut self) {
        let content = self.content.clone();
        let events = self.events.len();
        for (_, rule) in content.run_rules(self.variant) {
            for term in &rule.gifts {
                for body in self.bearers(term, Payer::All, Body::Hell) {
                    self.settle(term, body);
                }
            }
            for body in Body::ALL {
                for id in rule.charms.of(body).iter().filter_map(|name| content.charm_named(name).ok()) {
                    let empty = self[body].charms.iter().position(Option::is_none);
                    let spare = CharmSlot::Spare(self.charms.spare.len());
                    _ = self.give_charm(id, empty.map_or(spare, |index| CharmSlot::Worn(body, index)));
                }
            }
        }
        self.events.truncate(events);
    }
}
