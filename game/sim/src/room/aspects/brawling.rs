//! The brawling trio. Each whirls her planets at all that is beside her, on the beats when she would have fired.

use super::AspectEvent;
use crate::room::RoomSim;
use crate::units::{Body, TileSet};

impl RoomSim {
    /// Returns the tiles that a whirl from `centre` strikes.
    pub fn whirl_zone(centre: TileSet, radius: i32) -> TileSet {
        (1..radius).fold(centre.grown(), |zone, _| zone.beside())
    }

    /// Returns the tiles that a whirl reaches from the floor that all three can walk.
    pub fn within_whirling_reach(&self) -> TileSet {
        Self::whirl_zone(self.room.main_floor(), 1)
    }

    /// Whether the nearest target in her line of fire is on an island or in a pen, so that she throws at it.
    pub(in crate::room) fn faces_a_far_target(&self, body: Body) -> bool {
        let state = &self.bodies[body];
        self.distance_to_target(body, state.facing).is_some_and(|distance| {
            let tile = state.spot().centre().tile() + state.facing.offset() * distance;
            distance > 1 && !self.within_whirling_reach().contains(tile)
        })
    }

    /// Strikes all within `radius` of her with `percent` of a whirl, and bats hostile shots out of the air.
    pub(in crate::room) fn whirl(&mut self, body: Body, radius: i32, percent: i32) {
        let power = self.trio_rules().map_or(0, |rules| rules.brawling.whirl_power) * percent / 100;
        let zone = Self::whirl_zone(self.bodies[body].spot().tiles().collect(), radius);
        self.clear_shots_in(zone);
        let has_hit = self.strike_by_aspect(body, zone, power);
        self.report_aspect(AspectEvent::Whirled { radius, has_hit }, body);
    }

    pub(super) fn whirl_wide(&mut self, body: Body, share: i32) {
        self.whirl(body, self.trio_rules().map_or(1, |rules| rules.brawling.accent_radius), share);
    }
}
