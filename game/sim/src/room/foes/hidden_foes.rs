//! Foes in closets, under trapdoors and behind sigils. Each shows where she is, and warns before she comes.

use crate::room::{RoomEvent, RoomSim};
use crate::units::{Beats, Direction};
use crate::world::{FoePlacement, PlacedFoe};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HiddenFoe {
    pub planted: PlacedFoe,
    /// The beat on which she comes out, once she has been disturbed.
    pub due: Option<Beats>,
    pub is_gone: bool,
}

impl RoomSim {
    pub(in crate::room) fn spring_traps(&mut self) {
        for index in 0..self.hidden_foes.len() {
            let HiddenFoe { planted: PlacedFoe { tile, kind, post }, due, is_gone } = self.hidden_foes[index];
            let beat = self.now.beat();
            match due {
                _ if is_gone => {}
                None if self.disturbs(self.hidden_foes[index].planted) => {
                    self.hidden_foes[index].due =
                        Some(beat + self.allowing_for_dancers(self.content.rules.traps.warning));
                    self.events.push(RoomEvent::Lurked { at: tile });
                }
                // She waits for whoever is standing on her.
                Some(due) if beat >= due && self.is_vacant(tile) => {
                    self.hidden_foes[index].is_gone = true;
                    self.add_foe(
                        kind,
                        if post == FoePlacement::Closet { tile.toward(Direction::Up) } else { tile },
                        tile,
                        None,
                    );
                    self.events.push(RoomEvent::Blinked { from: tile, to: tile });
                }
                _ => {}
            }
        }
    }

    fn disturbs(&self, PlacedFoe { tile, post, .. }: PlacedFoe) -> bool {
        let whole = self.content.cast.stone.hp;
        match post {
            FoePlacement::PopUp => self.party.standing().any(|body| {
                self.bodies[body].tile.steps_to(tile) <= self.content.rules.traps.trapdoor_radius
            }),
            FoePlacement::Closet => self
                .stones
                .iter()
                .any(|stone| stone.hp * 100 <= whole * self.content.rules.traps.closet_stone_hp),
            FoePlacement::TeleportIn => self.stones.iter().any(|stone| stone.hp < whole),
            FoePlacement::Free
            | FoePlacement::Guard
            | FoePlacement::FacingDoor
            | FoePlacement::Cage
            | FoePlacement::Ledge => false,
        }
    }
}
