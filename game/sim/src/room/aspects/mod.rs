//! Plays a trio's rule in a room. Each trio has a file, and this one has what they share. `docs/trios.md` has the rules.

mod brawling;
mod chained;
mod one_life;
mod spotlit;
mod striding;
#[cfg(test)]
mod tests;

pub use chained::CHAIN_LINKS;
pub use striding::StrideMap;

use super::strikes::Target;
use super::{RoomEvent, RoomSim};
use crate::content::rules::TrioRules;
use crate::content::{AttackRange, ShotTraits, Stat};
use crate::party::Strike;
use crate::units::{Aspect, Beats, Body, Direction, Step, Tile, TileSet, Trio};

/// What the trios' rules remember within one room.
#[derive(Debug, Default)]
pub struct AspectState {
    /// Whether the rule is off for this whole room, whose puzzle or lessons were written for the usual trio.
    pub is_resting: bool,
    /// The HP that one life can still win back.
    pub regainable: i32,
    /// The way that each strider last moved.
    pub last_strides: Trio<Tile>,
    regained_a_count: i32,
    /// The strides that the next tick takes.
    strides: Trio<Option<Step>>,
    lit: Option<Body>,
    /// The last beat on which an accent passed the spotlight.
    passed_on: Option<Beats>,
}

/// What a trio's rule reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AspectEvent {
    /// The chain has pulled her a tile.
    Towed,
    /// Her length of the chain has struck something, or an accent has cracked it.
    Lashed,
    Whirled {
        radius: i32,
        has_hit: bool,
    },
    /// A count has won back some of their life.
    Regained,
    /// She has gone two tiles, and has kicked what was on the first if `has_hit`.
    Strode {
        over: Tile,
        has_hit: bool,
    },
    /// The spotlight has come to her.
    Lit,
}

impl RoomSim {
    /// Returns the trio whose rule is in force now. All but one life hold only in a fight.
    pub fn aspect(&self) -> Aspect {
        match self.party.aspect() {
            Aspect::OneLife => Aspect::OneLife,
            _ if self.aspect_state.is_resting || self.outcome.is_some() => Aspect::Usual,
            aspect => aspect,
        }
    }

    pub(super) fn begin_aspect(&mut self) {
        let is_scripted = self.room.puzzle.is_some() || !self.room.tutorial.is_empty();
        self.aspect_state.is_resting =
            is_scripted && !matches!(self.party.aspect(), Aspect::Usual | Aspect::OneLife);
    }

    /// Plays the rule's tick, before the bodies fire.
    pub(super) fn work_aspect(&mut self) {
        match self.aspect() {
            Aspect::Chained => self.work_chain(),
            Aspect::Spotlit => self.follow_with_spotlight(),
            Aspect::Usual | Aspect::Brawling | Aspect::OneLife | Aspect::Striding => {}
        }
    }

    /// Answers `body`'s first accent of a beat. `share` is her percent of it.
    pub(super) fn accent_aspect(&mut self, body: Body, share: i32) {
        if !self.can_act(body) {
            return;
        }
        match self.aspect() {
            Aspect::Chained => self.crack_chain(body, share),
            Aspect::Brawling => self.whirl_wide(body, share),
            Aspect::Spotlit => self.pass_spotlight(body),
            Aspect::Usual | Aspect::OneLife | Aspect::Striding => {}
        }
    }

    /// Returns the percent of their usual damage that the bodies' own shots do.
    pub(super) fn aspect_shot_power(&self) -> i32 {
        self.trio_rules().map_or(100, |rules| match self.aspect() {
            Aspect::Usual | Aspect::OneLife => 100,
            Aspect::Chained => rules.chained.shot_power,
            Aspect::Brawling => rules.brawling.shot_power,
            Aspect::Striding => rules.striding.shot_power,
            Aspect::Spotlit => rules.spotlit.shot_power,
        })
    }

    /// Returns the percent of a blow's damage that the bodies take.
    pub(super) fn aspect_damage_taken(&self) -> i32 {
        self.trio_rules().map_or(100, |rules| match self.aspect() {
            Aspect::Brawling => rules.brawling.damage_taken,
            Aspect::OneLife => rules.one_life.damage_taken,
            Aspect::Usual | Aspect::Chained | Aspect::Striding | Aspect::Spotlit => 100,
        })
    }

    fn trio_rules(&self) -> Option<TrioRules> {
        self.content.rules.trios
    }

    fn can_act(&self, body: Body) -> bool {
        self.party.is_standing(body) && self.party[body].stun == 0
    }

    /// Has `body` strike each foe and stone in `zone` with `power` percent of her shot, and returns whether any was hurt.
    ///
    /// It is a melee blow that her shot's upgrades and charms work on too.
    fn strike_by_aspect(&mut self, body: Body, zone: TileSet, power: i32) -> bool {
        let mut shot = self.shot_of(body, ShotTraits::default());
        shot.power = power;
        let by_melee = 100 + self.party[body].stat(Stat::DmgMelee);
        let strike = Strike { range: AttackRange::Melee, ..shot.strike.scaled(power).scaled(by_melee) };
        let first = self.hits;
        self.stop_moths(zone.iter());
        for tile in self.targets_in(zone).iter() {
            let way = Direction::of(tile - self.bodies[body].tile).offset();
            let before = self.hits;
            match self.target_at(tile) {
                Some(target @ Target::Foe(_)) => _ = self.strike(body, target, tile, way, strike),
                // A stone resists only a plain step into it.
                Some(target @ Target::Stone(_)) => {
                    self.strike(body, target, tile, way, Strike { range: AttackRange::Ranged, ..strike });
                }
                _ => {}
            }
            if self.hits > before {
                self.cause_by_hit(&shot, tile, way);
            }
        }
        self.hits > first
    }

    fn report_aspect(&mut self, event: AspectEvent, body: Body) {
        self.events.push(RoomEvent::Aspect { event, body });
    }
}
