//! What drops, lifts and stairs do to the party that takes them.

use super::Journey;
use crate::content::ItemAction;
use crate::party::Party;
use crate::units::Body;
use crate::world::{LinkId, LinkKind};

impl Journey {
    /// Returns the kind of link that they came here by.
    pub fn came_by(&self) -> Option<LinkKind> {
        self.arrival.by.map(|link| self.world.links[link].kind)
    }

    /// Charges the party for climbing stairs, or rests it on its first ride in a lift. This runs as it sets out.
    pub(super) fn take_link(&mut self, link: LinkId, party: &mut Party) {
        let rules = party.content.rules.travel;
        match self.world.links[link].kind {
            LinkKind::Stairs => {
                self.segments += 1;
                party.cross_segment();
            }
            LinkKind::Lift if self.exploration.walked_from[link].is_none() => {
                for body in Body::ALL.into_iter().filter(|_| rules.lift_calm > 0) {
                    party.on(body).calm(rules.lift_calm);
                }
                if rules.lift_scouts {
                    party.perform(&[ItemAction::Scout], Body::Moon);
                }
            }
            _ => {}
        }
    }
}
