//! Bombs, which always hit.

use super::{RoomEvent, RoomSim};
use crate::party::Party;
use crate::units::{Body, TileSet, Trio, raised};

/// The bodies who are in one bomb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bomb(pub Trio<bool>);

impl Bomb {
    /// Returns the bombs that it takes from the pack, which is one for each body.
    pub fn cost(self) -> i32 {
        self.0.iter().filter(|(_, is_in)| **is_in).count() as i32
    }

    pub fn with(mut self, body: Body) -> Self {
        self.0[body] = true;
        self
    }

    /// Returns `body`'s part of the bomb as if she were in it: damage, HP or beats of stun.
    pub fn strength(self, body: Body, party: &Party) -> i32 {
        raised(
            party.content.cast.bodies[body].bomb,
            party.content.rules.combat.bomb_synergy * (self.with(body).cost() - 1),
        )
    }
}

impl RoomSim {
    /// Pays for `bomb` if they can. It goes off on the next tick.
    pub fn light(&mut self, bomb: Bomb) {
        let is_whole = Body::ALL.into_iter().all(|body| !bomb.0[body] || self.party.is_standing(body));
        if is_whole && self.fuse.is_none() && (1..=self.party.pack.bombs()).contains(&bomb.cost()) {
            for _ in 0..bomb.cost() {
                self.party.pack.take(self.party.pack.bomb);
            }
            self.fuse = Some(bomb);
        }
    }

    pub(super) fn explode(&mut self, bomb: Bomb) {
        self.events.push(RoomEvent::Bombed(bomb));
        let [damage, healing, stun] =
            Body::ALL.map(|body| bomb.0[body].then(|| bomb.strength(body, &self.party)));
        if let Some(healing) = healing {
            let healing = self.party.give_healing(Body::Earth, healing);
            for body in Body::ALL {
                self.party.on(body).heal(healing);
            }
        }
        if let Some(damage) = damage {
            self.blast(self.room.tiles().map(|(tile, _)| tile).collect(), damage);
        }
        if let Some(beats) = stun {
            self.shots.retain(|shot| shot.owner().is_some());
            self.threats.clear();
            self.dispel_volleys(self.room.tiles().map(|(tile, _)| tile).collect());
            for foe in self.foes.iter_mut().filter(|foe| foe.character.is_standing()) {
                self.party.on_foe(&mut foe.character, foe.tile).stun(beats);
                foe.interrupt(self.now, &self.content.rules.foes);
            }
        }
    }

    /// Damages every foe and standing stone in `zone`, past any guard.
    pub(super) fn blast(&mut self, zone: TileSet, damage: i32) {
        self.stop_moths(zone.iter());
        for index in 0..self.foes.len() {
            let mut foe = self.foes[index].clone();
            let is_reached = foe.tiles().any(|tile| zone.contains(tile)) && !self.is_out_of_reach(&foe);
            if foe.character.is_standing() && is_reached {
                self.unmask(&mut foe);
                foe.hit_at[Body::Hell] = Some(self.now);
                self.party.on_foe(&mut foe.character, foe.tile).take_sure_damage(damage);
            }
            self.foes[index] = foe;
        }
        self.bury_foes();
        for index in 0..self.stones.len() {
            if !self.stones[index].is_standing() || !zone.contains(self.stones[index].tile) {
                continue;
            }
            if self.puzzle().is_none() {
                self.crack(index, Body::Hell, damage, false);
            } else if self.content.rules.combat.bombs_break_puzzles {
                self.shatter(index, Body::Hell);
            }
        }
    }
}
