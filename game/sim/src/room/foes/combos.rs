//! Attacks that follow one another with no rest between.

use super::Foe;
use crate::content::Content;
use crate::room::RoomSim;

impl Foe {
    /// Moves on to her next attack.
    pub(super) fn end_attack(&mut self, content: &Content) {
        self.attacks_made += 1;
        self.is_mid_combo = self.attack(content).follows;
    }
}

impl RoomSim {
    /// Starts her next warning, and returns whether she did. What is left of a broken combo is passed over, as is a
    /// part of one that has nobody to aim at.
    pub(super) fn begin_attack(&mut self, foe: &mut Foe) -> bool {
        let is_mid_combo = std::mem::take(&mut foe.is_mid_combo);
        while foe.attack(&self.content).follows {
            if is_mid_combo && self.warn(foe) {
                return true;
            }
            foe.attacks_made += 1;
        }
        self.now.beat() >= foe.next_attack && self.warn(foe)
    }
}
