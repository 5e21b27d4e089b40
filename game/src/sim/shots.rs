//! Firing, and everything in flight.

use super::Sim;
use super::harm::Target;
use crate::rules::{Body, Direction, Point, Spot, Ticks, Tile};

/// A spread's outer shots drift one tile aside for this many ahead.
const SPREAD: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// None for a foe's.
    pub owner: Option<Body>,
    pub position: Point,
    pub velocity: Point,
    pub ticks_left: Ticks,
    stride: Tile,
    /// A piercing shot hurts each foe once, though it meets her on both her tiles.
    last_hit: Option<Tile>,
}

impl Shot {
    pub(super) fn new(owner: Option<Body>, from: Spot, stride: Tile, speed: i32, range: i32) -> Self {
        let per_tick = speed * Point::PER_TILE / Ticks::BEAT.0 as i32;
        Self {
            owner,
            position: from.centre(),
            velocity: Point { x: stride.x * per_tick, y: stride.y * per_tick },
            ticks_left: Ticks((range * Point::PER_TILE / per_tick).into()),
            stride,
            last_hit: None,
        }
    }

    fn veering(mut self, side: i32) -> Self {
        let Point { x, y } = self.velocity;
        self.velocity = Point { x: x + side * y / SPREAD, y: y + side * x / SPREAD };
        self
    }
}

impl Sim {
    /// Whether `body`, as things stand, fires on `tick`.
    pub fn fires_on(&self, body: Body, tick: Ticks) -> bool {
        let phase = if self.content.bodies[body].shot.half_beat { Ticks::HALF_BEAT } else { Ticks(0) };
        self.outcome.is_none() && self.bodies[body].is_standing() && tick.within_beat() == phase
    }

    pub(super) fn fire_bodies(&mut self) {
        for body in Body::ALL {
            if self.fires_on(body, self.now) {
                if self.style.aims_herself[body] && self.bodies[body].is_parked(self.now) {
                    self.aim_at_nearest(body);
                }
                let (state, class) = (&self.bodies[body], &self.content.bodies[body].shot);
                let shot =
                    Shot::new(Some(body), state.spot(), state.facing.offset(), class.speed, class.range);
                let sides = if class.spreads { -1..=1 } else { 0..=0 };
                self.shots.extend(sides.map(|side| shot.veering(side)));
            }
        }
    }

    pub(super) fn move_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| self.fly(shot));
        self.shots = shots;
    }

    /// With nothing in line, or two things as near, she keeps her aim.
    fn aim_at_nearest(&mut self, body: Body) {
        let (state, range) = (&self.bodies[body], self.content.bodies[body].shot.range as usize);
        let distance = |direction: Direction| {
            let line = state.spot().centre().tile().ray(direction.offset()).take(range);
            let mut open = line.take_while(|&tile| !self.room.ground(tile).is_solid());
            Some((open.position(|tile| self.target_at(tile).is_some())?, direction))
        };
        let ways = std::iter::once(state.facing).chain(Direction::ALL).filter_map(distance);
        if let Some((_, direction)) = ways.min_by_key(|&(tiles, _)| tiles) {
            self.bodies[body].facing = direction;
        }
    }

    /// Moves a shot on by a tick, and says whether it is still in flight.
    fn fly(&mut self, shot: &mut Shot) -> bool {
        shot.position = shot.position + shot.velocity;
        shot.ticks_left = shot.ticks_left - Ticks(1);
        let tile = shot.position.tile();
        let is_stopped = match shot.owner {
            Some(body) => self.strike_with(shot, body),
            // A body's hitbox is only the middle of her tile, and the shot meets it once.
            None => self.is_solid(tile) || is_entering_middle(shot) && self.threaten(tile, shot.stride),
        };
        !is_stopped && !self.room.ground(tile).is_solid() && shot.ticks_left > Ticks(0)
    }

    /// A foe's hitbox is her whole tile, and the one that she is leaving.
    fn strike_with(&mut self, shot: &mut Shot, body: Body) -> bool {
        let tile = shot.position.tile();
        let leaving =
            || self.foes.iter().position(|foe| foe.from == tile && self.now < foe.arrives).map(Target::Foe);
        let Some(target) = self.target_at(tile).or_else(leaving) else { return false };
        let (at, is_foe) = match target {
            Target::Foe(index) => (self.foes[index].tile, true),
            Target::Stone(_) => (tile, false),
        };
        let class = &self.content.bodies[body].shot;
        let (damage, goes_through) = (class.damage, class.pierces && is_foe);
        if shot.last_hit.replace(at) != Some(at) {
            self.damage(target, damage, body);
        }
        !goes_through
    }
}

fn is_entering_middle(shot: &Shot) -> bool {
    let centre = shot.position.tile().centre();
    let past = |position: i32, centre: i32, stride: i32| (position - centre) * stride + Point::PER_TILE / 4;
    let (depth, speed) = match shot.stride.x {
        0 => (past(shot.position.y, centre.y, shot.stride.y), shot.velocity.y.abs()),
        _ => (past(shot.position.x, centre.x, shot.stride.x), shot.velocity.x.abs()),
    };
    (0..speed).contains(&depth)
}
