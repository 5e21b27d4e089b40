//! Firing, and everything in flight.

use super::harm::FoeStrike;
use super::strikes::Target;
use super::{FoeId, RoomSim};
use crate::content::{AttackRange, OnHit, ShotImpairment, Stat};
use crate::party::Strike;
use crate::units::{Body, Direction, HalfTile, SubTilePoint, Ticks, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub position: SubTilePoint,
    pub velocity: SubTilePoint,
    pub ticks_left: Ticks,
    load: Load,
    stride: Tile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Load {
    /// A body's shot. It is rolled once for each foe, though it meets her on all her tiles.
    Friendly {
        body: Body,
        strike: Strike,
        last_met: Option<FoeId>,
    },
    Hostile(FoeStrike),
}

impl Shot {
    pub(super) fn hostile(incoming: FoeStrike, from: Tile, stride: Tile, speed: i32, range: i32) -> Self {
        Self::new(Load::Hostile(incoming), from.into(), stride, speed, range)
    }

    /// Returns the body who fired it, or `None` for a foe's shot.
    pub fn owner(&self) -> Option<Body> {
        if let Load::Friendly { body, .. } = self.load { Some(body) } else { None }
    }

    fn new(load: Load, from: HalfTile, stride: Tile, speed: i32, range: i32) -> Self {
        let per_tick = speed * SubTilePoint::PER_TILE / Ticks::BEAT.0 as i32;
        Self {
            position: from.centre(),
            velocity: SubTilePoint { x: stride.x * per_tick, y: stride.y * per_tick },
            ticks_left: Ticks((range * SubTilePoint::PER_TILE / per_tick).into()),
            load,
            stride,
        }
    }

    /// Makes it drift `side` tiles aside for every `spread` ahead.
    fn veering(mut self, side: i32, spread: i32) -> Self {
        let SubTilePoint { x, y } = self.velocity;
        self.velocity = SubTilePoint { x: x + side * y / spread, y: y + side * x / spread };
        self
    }
}

impl RoomSim {
    /// Whether `body`, as things stand, fires on `tick`.
    ///
    /// Speed never takes her off the grid: it drops some of her beats, or adds some of the half beats between.
    pub fn fires_on(&self, body: Body, tick: Ticks) -> bool {
        let her = &self.party[body];
        let tick = tick - self.content.cast.bodies[body].shot.timing.delay();
        let usual = match tick.within_beat() {
            Ticks(0) => 100,
            Ticks::HALF_BEAT => 0,
            _ => return false,
        };
        let share = i64::from((usual + her.stat(Stat::Speed)).clamp(0, 100));
        let is_her_turn = (tick.beat().0 * share).rem_euclid(100) < share;
        self.outcome.is_none() && her.is_standing() && her.stun == 0 && is_her_turn
    }

    pub(super) fn fire_bodies(&mut self) {
        for body in Body::ALL {
            if self.fires_on(body, self.now) {
                if self.options.aims_herself[body]
                    && self.bodies[body].is_parked(self.now, &self.content.rules.stance)
                {
                    self.aim_at_nearest(body);
                }
                self.fire(body);
            }
        }
    }

    pub(super) fn move_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| self.fly(shot));
        self.shots = shots;
    }

    fn fire(&mut self, body: Body) {
        let state = &self.bodies[body];
        let her = &self.party[body];
        let class = &self.content.cast.bodies[body].shot;
        // An affliction must not put a bell out of reach.
        let flaw = her.shot_flaw().filter(|_| self.room.puzzle.is_none());
        let rules = self.content.rules.shots;
        let range = self.content.shot_reach(body, flaw).range;
        let (speed, lean) = match flaw {
            Some(ShotImpairment::Slow) => (rules.slow_speed.floor_of(class.speed).max(1), 0),
            Some(ShotImpairment::Wavering) => {
                (class.speed, [0, 1, 0, -1][self.now.beat().within_bar() as usize] * rules.waver)
            }
            Some(ShotImpairment::Short) | None => (class.speed, 0),
        };
        let load =
            Load::Friendly { body, strike: her.strike(&class.blow, AttackRange::Ranged), last_met: None };
        let shot = Shot::new(load, state.spot(), state.facing.offset(), speed, range);
        self.shots.extend(class.spread.sides().iter().map(|side| shot.veering(side + lean, rules.spread)));
    }

    /// Turns her to the nearest target in line. With none, or another as near, she keeps her aim.
    fn aim_at_nearest(&mut self, body: Body) {
        let state = &self.bodies[body];
        let reach = self.content.shot_reach(body, None);
        let blocks =
            |tile| self.room.ground(tile).is_solid() && self.target_at(tile) != Some(Target::Bell(body));
        let is_a_mark = |tile| self.target_at(tile).is_some_and(|it| self.is_a_mark_for(body, it));
        let distance = |direction: Direction| {
            let mut line = reach.tiles(state.spot().centre().tile(), direction, blocks);
            line.find(|it| !it.is_blocked && is_a_mark(it.tile)).map(|it| (it.distance, direction))
        };
        let ways = std::iter::once(state.facing).chain(Direction::ALL).filter_map(distance);
        if let Some((_, direction)) = ways.min_by_key(|&(tiles, _)| tiles) {
            self.bodies[body].facing = direction;
        }
    }

    /// Moves a shot on by a tick, and returns whether it is still in flight.
    fn fly(&mut self, shot: &mut Shot) -> bool {
        shot.position = shot.position + shot.velocity;
        shot.ticks_left = shot.ticks_left - Ticks(1);
        let tile = shot.position.tile();
        let stride = shot.stride;
        let is_entering = is_entering_middle(shot);
        let is_stopped = match &mut shot.load {
            Load::Friendly { body, strike, last_met } => self.shoot(*body, tile, stride, *strike, last_met),
            // A body's hitbox is only the middle of her tile, and the shot meets it once.
            Load::Hostile(incoming) => {
                self.is_solid(tile) || is_entering && self.threaten(tile, stride, *incoming)
            }
        };
        !is_stopped && !self.room.ground(tile).is_solid() && shot.ticks_left > Ticks(0)
    }

    /// Returns whether a body's shot stops at `tile`. A foe is hit on her tile and on the one that she is leaving.
    fn shoot(
        &mut self,
        body: Body,
        tile: Tile,
        stride: Tile,
        strike: Strike,
        last_met: &mut Option<FoeId>,
    ) -> bool {
        let leaving =
            || self.foes.iter().position(|foe| foe.from == tile && self.now < foe.arrives).map(Target::Foe);
        let Some(target) = self.target_at(tile).or_else(leaving) else { return false };
        let mut goes_through = false;
        if let Target::Foe(index) = target {
            let foe = &self.foes[index];
            if last_met.replace(foe.id) == Some(foe.id) {
                return false;
            }
            goes_through = match self.content.cast.bodies[body].shot.on_hit {
                OnHit::Stop => false,
                OnHit::Pierce => self.guard(foe, body, stride, strike).is_some(),
            };
        }
        self.strike(body, target, tile, stride, strike) && !goes_through
    }
}

fn is_entering_middle(shot: &Shot) -> bool {
    let centre = shot.position.tile().centre();
    let past =
        |position: i32, centre: i32, stride: i32| (position - centre) * stride + SubTilePoint::PER_TILE / 4;
    let (depth, speed) = match shot.stride.x {
        0 => (past(shot.position.y, centre.y, shot.stride.y), shot.velocity.y.abs()),
        _ => (past(shot.position.x, centre.x, shot.stride.x), shot.velocity.x.abs()),
    };
    (0..speed).contains(&depth)
}
