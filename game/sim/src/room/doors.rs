//! Coming into a room and leaving it.

use super::{BodyState, FoeState, Outcome, RoomSim};
use crate::units::{Beats, Body, Door};
use crate::world::{KeyId, Lock};

impl RoomSim {
    /// Whether the room is won, which opens every door that has no lock.
    pub fn are_doors_open(&self) -> bool {
        matches!(self.outcome, Some((Outcome::Won, _)))
    }

    pub fn is_open(&self, door: Door) -> bool {
        self.are_doors_open() && self.lock_on(door).is_none()
    }

    pub fn lock_on(&self, door: Door) -> Option<Lock> {
        self.room.doorway(door).lock.filter(|&lock| lock != Lock::Seal || self.is_sealed)
    }

    pub fn unlock(&mut self, is_held: impl Fn(KeyId) -> bool) {
        let doorways = self.room.doorways.iter_mut();
        for doorway in doorways.filter(|doorway| doorway.key.is_some_and(&is_held)) {
            doorway.lock = None;
        }
    }

    pub fn door_reached(&self) -> Option<Door> {
        let mut tiles = self.bodies.0.iter().flat_map(|state| state.spot().tiles());
        tiles.find_map(|tile| self.room.ground(tile).door())
    }

    /// Lines the bodies up in key order by the door, with their backs to it.
    pub fn admit(&mut self, by: Door) {
        let door = self.room.door(by);
        let own = self.room.starts.filter(|_| by == Door::BACK);
        let starts =
            own.or(door.and_then(|door| self.room.places_by(door))).or(self.room.starts).unwrap_or_default();
        let facing = door.map(|door| self.room.inward(door)).unwrap_or_default();
        for body in Body::ALL {
            self.bodies[body] = BodyState::new(starts[body], self.now);
            self.bodies[body].facing = facing;
        }
    }

    /// Stuns the foes, as the bodies land among them from a drop.
    pub fn crash_land(&mut self) {
        let beats = self.content.rules.travel.drop_stun;
        for foe in self.foes.iter_mut().filter(|foe| beats > 0 && foe.state != FoeState::Hiding) {
            self.party.on_foe(&mut foe.character, foe.tile).stun(beats);
        }
    }

    /// Puts the room in the state of one that was won long ago.
    pub fn clear(&mut self) {
        for stone in &mut self.stones {
            stone.hp = 0;
        }
        self.foes.clear();
        self.cards = None;
        for hidden in &mut self.hidden_foes {
            hidden.is_gone = true;
        }
        self.outcome = Some((Outcome::Won, self.now - Beats(64).ticks()));
        self.work_puzzle();
        self.events.clear();
    }
}
