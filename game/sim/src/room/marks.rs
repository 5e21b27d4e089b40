//! Gathers the tiles that warnings have marked.

use super::{FoeState, RoomSim};
use crate::units::{Beats, TileSet};

impl RoomSim {
    /// Returns the tiles that foes, hazards, the goal and the run's rules are warning of. A card's volleys are left out.
    pub fn attack_marks(&self) -> TileSet {
        let warning = self.foes.iter().filter(|foe| matches!(foe.state, FoeState::Warning { .. }));
        let marked: TileSet = warning.flat_map(|foe| self.marked_by(foe)).map(|(tile, _)| tile).collect();
        self.hazard_marks().fold(self.goal_marks() | self.rule_marks() | marked, |all, (.., zone)| all | zone)
    }

    /// Returns every tile that is about to be hit or lost. With `within`, a volley counts only if it lands so soon.
    pub fn unsafe_tiles(&self, within: Option<Beats>) -> TileSet {
        let chargers = self.foes.iter().filter(|foe| matches!(foe.state, FoeState::Charging { .. }));
        let charges = chargers.flat_map(|foe| self.marked_by(foe)).map(|(tile, _)| tile);
        let flights = self.shots.iter().filter(|shot| shot.owner().is_none()).flat_map(|shot| {
            let flight = std::iter::successors(Some(shot.position), |&at| Some(at + shot.velocity));
            flight.take(shot.ticks_left.0 as usize).map(|at| at.tile())
        });
        let volleys =
            self.volleys().filter(|it| within.is_none_or(|beats| it.lands <= self.now + beats.ticks()));
        (volleys.map(|volley| volley.zone))
            .chain(self.failing_floor().map(|(zone, _)| zone))
            .fold(self.attack_marks() | charges.chain(flights).collect(), |all, zone| all | zone)
    }
}
