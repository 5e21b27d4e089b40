//! The trio that has one life, in a room: all three feel a hit, and counts win some of it back.
//!
//! The party shares the HP itself, since that holds in hallways too.

use super::AspectEvent;
use crate::room::RoomSim;
use crate::units::{Aspect, Body};

impl RoomSim {
    /// Follows a hit that took their life down from `before`. What the last hit left to win back is lost.
    pub(in crate::room) fn share_hit(&mut self, before: i32) {
        let Some(rules) = self.trio_rules().filter(|_| self.aspect() == Aspect::OneLife) else { return };
        for state in &mut self.bodies.0 {
            state.hurt_at = Some(self.now);
        }
        let regainable = (before - self.party.life()).max(0) * rules.one_life.regained / 100;
        self.aspect_state.regainable = regainable;
        self.aspect_state.regained_a_count = (regainable + rules.one_life.counts - 1) / rules.one_life.counts;
    }

    /// Wins back one count's part of the last hit.
    pub(in crate::room) fn regain_life(&mut self) {
        let amount = self.aspect_state.regainable.min(self.aspect_state.regained_a_count);
        if amount > 0 && self.is_fighting() && !self.party.has_fallen() {
            self.aspect_state.regainable -= amount;
            self.party.regain(amount);
            self.report_aspect(AspectEvent::Regained, Body::Earth);
        }
    }
}
