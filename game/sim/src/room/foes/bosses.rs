//! What only bosses do: keep to the bar, go through phases, and ask for a skill.

use super::{Foe, FoeState};
use crate::content::{AttackRange, Quirk};
use crate::party::Strike;
use crate::room::{RoomEvent, RoomSim};
use crate::units::{Beats, Body, Direction, Tile, TileSet};

/// How far from each body her refuge is, if nothing is in the way.
const REFUGE: usize = 3;

impl RoomSim {
    /// Whose turn it is to strike one who is attuned. It passes on with each bar, among those who stand.
    pub fn attuned_to(&self) -> Option<Body> {
        let turn = self.now.beat().0.div_euclid(self.allowing_for_dancers(Beats::BAR).0);
        let count = self.party.standing().count().max(1);
        self.party.standing().nth(turn.rem_euclid(count as i64) as usize)
    }

    /// On each beat, before her turn.
    pub(super) fn pace_boss(&mut self, foe: &mut Foe) {
        let (content, beat) = (self.content.clone(), self.now.beat());
        let class = content.foe(foe.kind);
        if !class.is_boss() {
            return;
        }
        if beat.within_bar() != 0 {
            foe.next_attack = foe.next_attack.max(beat + Beats::ONE);
            return;
        }
        if class.quirk == Some(Quirk::Watchful) {
            foe.aim = foe.struck_along.map_or(foe.aim, |stride| stride * -1);
        }
        let (lost, phases) = (foe.character.max_hp() - foe.character.hp(), class.phases.len() as i32 + 1);
        let due = (lost * phases / foe.character.max_hp()).min(phases - 1) as usize;
        if due > foe.phase && foe.state == FoeState::Roaming {
            (foe.phase, foe.attacks_made, foe.next_attack) = (foe.phase + 1, 0, beat + Beats::BAR);
            self.events.push(RoomEvent::Rallied { at: foe.tile });
            // As a broken stone does, so that a fallen body is not out for the whole fight.
            Body::ALL.into_iter().for_each(|body| self.party.on(body).heal(content.cast.stone.heals));
        }
    }

    /// What is left of `body`'s swing, by how well the three have met a boss's demand.
    pub(super) fn test_skill(&self, quirk: &Quirk, body: Body, strike: Strike) -> Option<Strike> {
        let stance = self.party[body].stance;
        let thirds = match quirk {
            Quirk::Attuned if strike.range == AttackRange::Ranged || self.attuned_to() != Some(body) => {
                return None;
            }
            Quirk::Ranks if !stance.is_in_line => 1,
            Quirk::Entangling if !stance.is_apart => 1,
            _ => 3,
        };
        Some(Strike { damage: (strike.damage * thirds + 2) / 3, ..strike })
    }

    /// They all lie one way, so that one chord reaches them.
    pub(super) fn refuges(&self, foe: &Foe) -> TileSet {
        let path = |body: Body, way: Direction| {
            let is_open = move |&tile: &Tile| {
                self.room.ground(tile).is_firm() && !self.is_solid(tile) && !foe.covers(tile)
            };
            self.bodies[body].tile.ray(way.offset()).take(REFUGE).take_while(is_open)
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
