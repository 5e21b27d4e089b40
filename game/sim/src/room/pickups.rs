//! Keys, switches, upgrades and supplies, which are taken by stepping on them.

use super::{RoomEvent, RoomSim};
use crate::units::Body;
use crate::world::{Pickup, PickupKind};

impl RoomSim {
    pub fn pickups_left(&self) -> impl Iterator<Item = Pickup> {
        self.room.pickups.iter().copied().filter(|pickup| !self.opened.contains(pickup.tile))
    }

    pub(super) fn pick_up(&mut self, body: Body) {
        let spot = self.bodies[body].spot();
        self.take_all(body, |pickup| spot.overlaps(pickup.tile));
    }

    /// Sweeps up the supplies when a body reaches a door, so that nobody has to walk to each.
    pub(super) fn gather_supplies(&mut self) {
        let is_leaving =
            |&body: &Body| self.bodies[body].spot().tiles().any(|it| self.room.ground(it).door().is_some());
        if self.content.rules.travel.doors_sweep_supplies
            && let Some(body) = Body::ALL.into_iter().find(is_leaving)
        {
            self.take_all(body, |pickup| matches!(pickup.gift, PickupKind::Item(_)));
        }
    }

    fn take_all(&mut self, body: Body, is_taken: impl Fn(&Pickup) -> bool) {
        while let Some(pickup) = { self.pickups_left().find(&is_taken) } {
            self.opened.insert(pickup.tile);
            self.events.push(RoomEvent::Took(pickup));
            match pickup.gift {
                PickupKind::Item(item) => self.party.pick_up(item, body),
                PickupKind::Key(key, _) => self.unlock(|it| it == key),
                PickupKind::Upgrade => {
                    for member in &mut self.party.members.0 {
                        member.upgrades += 1;
                    }
                }
            }
        }
    }
}
