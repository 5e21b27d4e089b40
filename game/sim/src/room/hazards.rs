//! A room's hazards, which strike the same tiles in a loop and spare neither side.

use super::harm::Harm;
use super::{FoeState, RoomSim};
use crate::content::AttackRange;
use crate::party::{HarmSource, Strike};
use crate::units::{Beats, Tile, TileSet};
use crate::world::PlacedHazard;

impl RoomSim {
    /// Returns the tiles that `hazard` strikes on `beat`, if the fight lasts so long.
    pub fn hazard_zone(&self, hazard: PlacedHazard, beat: Beats) -> TileSet {
        let zone = hazard.zone(&self.content, beat - self.hazards_begin);
        zone.iter().filter(|&tile| !self.room.ground(tile).is_solid()).collect()
    }

    pub fn hazard_warning(&self, hazard: PlacedHazard) -> Beats {
        self.allowing_for_dancers(self.content.hazard(hazard.kind).warning)
    }

    /// Yields each hazard's tiles for each beat that it is warning of, with that beat. The latest comes first.
    pub fn hazard_marks(&self) -> impl Iterator<Item = (PlacedHazard, Beats, TileSet)> {
        self.room.hazards.iter().filter(|_| self.is_fighting()).flat_map(move |&hazard| {
            let beats = (1..=self.hazard_warning(hazard).0).rev().map(move |it| self.now.beat() + Beats(it));
            beats.map(move |beat| (hazard, beat, self.hazard_zone(hazard, beat)))
        })
    }

    /// Returns the first bar line on which a hazard may strike, when the bodies arrive on `beat`.
    pub(super) fn first_hazard_beat(beat: Beats, first_warning: Beats) -> Beats {
        (beat + first_warning + Beats::BAR).ceil_to_bar()
    }

    pub(super) fn work_hazards(&mut self) {
        for index in 0..self.room.hazards.len() {
            let hazard = self.room.hazards[index];
            let beat = self.now.beat();
            let zone = self.hazard_zone(hazard, beat);
            let Some(first) = zone.iter().next() else { continue };
            let class = self.content.hazard(hazard.kind);
            let damage = class.foe_damage;
            let strike = Strike::new(&class.blow, AttackRange::Melee, &self.content, |_| 0);
            // It shoves away from where it last was.
            let last = self.hazard_zone(hazard, beat - Beats::ONE).iter().next();
            let harm = Harm { strike, source: HarmSource::Hazard(hazard.kind), thief: None, grip: None };
            self.threaten_zone(zone, last.unwrap_or(first - Tile::new(0, 1)), harm);
            for foe in &mut self.foes {
                if foe.character.is_standing() && foe.state != FoeState::Hiding && zone.contains(foe.tile) {
                    self.party.on_foe(&mut foe.character, foe.tile).take_sure_damage(damage);
                }
            }
            self.bury_foes();
        }
    }
}
