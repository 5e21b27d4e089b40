//! A boss's timing, phases and refuges.

use super::{Foe, FoeState};
use crate::content::FoeQuirk;

use crate::room::{RoomEvent, RoomSim};
use crate::units::{Beats, Body, Direction, Tile, TileSet};

impl RoomSim {
    /// Whose turn it is to strike one who is attuned. The turn passes among those who stand.
    pub fn attuned_to(&self) -> Option<Body> {
        let turn =
            self.now.beat().0.div_euclid(self.allowing_for_dancers(self.content.rules.quirks.attuned_turn).0);
        let count = self.party.standing().count().max(1);
        self.party.standing().nth(turn.rem_euclid(count as i64) as usize)
    }

    /// Keeps a boss's warnings on bar lines and starts her next phase. This runs on each beat, before her turn.
    pub(super) fn pace_boss(&mut self, foe: &mut Foe) {
        let content = self.content.clone();
        let beat = self.now.beat();
        let class = content.foe(foe.kind);
        if !class.is_boss() {
            return;
        }
        if beat.within_bar() != 0 {
            foe.next_attack = foe.next_attack.max(beat + Beats::ONE);
            return;
        }
        if class.quirk == Some(FoeQuirk::Watchful) {
            foe.aim = foe.struck_along.map_or(foe.aim, |stride| stride * -1);
        }
        let lost = foe.character.max_hp() - foe.character.hp();
        let phases = class.phases.len() as i64 + 1;
        let due = (i64::from(lost) * phases / i64::from(foe.character.max_hp())).min(phases - 1) as usize;
        // A boss with cards begins her next phase when one is broken.
        let has_cards = self.cards.as_ref().is_some_and(|fight| fight.kind == foe.kind);
        if due > foe.phase && foe.state == FoeState::Roaming && !has_cards {
            self.begin_next_phase(foe);
        }
    }

    pub(in crate::room) fn begin_next_phase(&mut self, foe: &mut Foe) {
        let content = self.content.clone();
        foe.phase += 1;
        foe.state = FoeState::Roaming;
        foe.attacks_made = 0;
        foe.next_attack = self.now.beat() + content.rules.bosses.phase_rest;
        self.events.push(RoomEvent::Rallied { at: foe.tile });
        // This heals as a broken stone does, so that a fallen body is not out for the whole fight.
        if content.rules.bosses.phases_heal {
            for body in Body::ALL {
                self.party.on(body).heal(content.cast.stone.heals);
            }
        }
    }

    /// Gives a boss back whatever she has lost of the phases that she has not begun.
    pub(in crate::room) fn hold_phases(&mut self) {
        for foe in self.foes.iter_mut().filter(|_| self.content.rules.bosses.phases_hold) {
            let phases = self.content.foe(foe.kind).phases.len() + 1;
            if foe.phase + 1 < phases {
                let most = (foe.character.max_hp() as usize * (foe.phase + 1)).div_ceil(phases);
                foe.character.wounds = foe.character.wounds.min(most as i32);
            }
        }
    }

    /// Returns the safe tiles of [`AttackShape::Refuges`](crate::content::AttackShape). One chord reaches them all.
    pub(super) fn refuges(&self, foe: &Foe) -> TileSet {
        let path = |body: Body, way: Direction| {
            let is_open = move |&tile: &Tile| {
                self.room.ground(tile).is_firm() && !self.is_solid(tile) && !foe.covers(tile)
            };
            self.bodies[body]
                .tile
                .ray(way.offset())
                .take(self.content.rules.attacks.refuge_distance)
                .take_while(is_open)
        };
        let mut ways = Direction::ALL;
        ways.rotate_left(foe.attacks_made % Direction::ALL.len());
        let reach = |&way: &Direction| self.party.standing().map(|body| path(body, way).count()).min();
        let way = ways.into_iter().max_by_key(reach).unwrap_or_default();
        let middles =
            self.party.standing().map(|body| path(body, way).last().unwrap_or(self.bodies[body].tile));
        middles
            .flat_map(|middle| Direction::ALL.map(|side| middle.toward(side)).into_iter().chain([middle]))
            .collect()
    }
}
