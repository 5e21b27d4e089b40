//! Keys, switches, upgrades and supplies, which are taken by stepping on them.

use super::{RoomEvent, RoomSim};
use crate::party::PartyEventKind;
use crate::units::Body;
use crate::world::{Pickup, PickupKind};

impl RoomSim {
    pub fn pickups_left(&self) -> impl Iterator<Item = Pickup> {
        self.room.pickups.iter().copied().filter(|pickup| !self.opened.contains(pickup.tile))
    }

    /// Whether `pickup` would be taken, rather than left for want of room in the pack.
    pub fn can_take(&self, pickup: Pickup) -> bool {
        let is_spared = self.content.rules.pack.spares_overflow;
        !matches!(pickup.gift, PickupKind::Item(item) if is_spared && !self.party.pack.has_room_for(item))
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

    pub(super) fn take_all(&mut self, body: Body, is_taken: impl Fn(&Pickup) -> bool) {
        while let Some(pickup) = { self.pickups_left().find(|it| is_taken(it) && self.can_take(*it)) } {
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
        self.report_left_behind(body, is_taken);
    }

    /// Says of each kind of supply that does not fit that it stays, once a visit.
    fn report_left_behind(&mut self, body: Body, is_tried: impl Fn(&Pickup) -> bool) {
        while let Some(pickup) =
            { self.pickups_left().find(|it| is_tried(it) && !self.left_behind.contains(it.tile)) }
        {
            let alike = self.pickups_left().filter(|it| it.gift == pickup.gift).map(|it| it.tile).collect();
            self.left_behind = self.left_behind | alike;
            if let PickupKind::Item(item) = pickup.gift {
                self.party.on(body).report(PartyEventKind::NoRoom(item));
            }
        }
    }
}
