//! Shots, and the bodies' firing of them.

use super::harm::FoeStrike;
use super::strikes::Target;
use super::{FoeId, RoomSim};
use crate::content::{AttackRange, CharmCause, CharmLook, ShotImpairment, ShotTraits, Stat};
use crate::party::Strike;
use crate::units::{Aspect, Beats, Body, Direction, HalfTile, SubTilePoint, Ticks, Tile, Trio, raised};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub position: SubTilePoint,
    pub velocity: SubTilePoint,
    pub ticks_left: Ticks,
    pub(super) load: Load,
    pub(super) stride: Tile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Load {
    Friendly(FriendlyShot),
    Hostile(FoeStrike),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FriendlyShot {
    pub body: Body,
    pub strike: Strike,
    /// The percent of the strike's damage that it carries, and the percent that an accent adds to that.
    pub power: i32,
    pub accent: i32,
    /// What is left of its traits. One that has been used up is 0.
    pub traits: ShotTraits,
    pub motion: Motion,
    pub look: Option<CharmLook>,
    pub fired_at: Ticks,
    /// Its speed a tick, and the ticks that its range lasts.
    pub speed: i32,
    pub lifetime: Ticks,
    /// Whether it is her own fire, and not a charm's.
    pub is_her_own: bool,
    /// Whether a hit made it. Its own hits then make no more shots, or they would never end.
    pub is_from_a_hit: bool,
    /// It is rolled once for each foe, though it meets her on all her tiles, and likewise for a stone that it goes through.
    pub last_foe: Option<FoeId>,
    pub last_stone: Option<Tile>,
    /// The bodies whose tiles it has crossed.
    pub crossed: Trio<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Flying,
    Returning,
    Waiting,
    Orbiting,
}

impl Shot {
    /// Charms fire no more while this many shots are in the room.
    pub const MOST_FROM_CHARMS: usize = 240;

    pub(super) fn hostile(incoming: FoeStrike, from: Tile, stride: Tile, speed: i32, range: i32) -> Self {
        Self::new(Load::Hostile(incoming), from.into(), stride, speed, range)
    }

    /// Returns the body who fired it, or `None` for a foe's shot.
    pub fn owner(&self) -> Option<Body> {
        self.friendly().map(|shot| shot.body)
    }

    /// Returns its damage in percent of a plain shot's.
    pub fn power(&self) -> i32 {
        self.friendly().map_or(100, FriendlyShot::whole_power)
    }

    pub fn is_accented(&self) -> bool {
        self.friendly().is_some_and(|shot| shot.accent > 0)
    }

    /// Whether it lies still, as a mine.
    pub fn is_waiting(&self) -> bool {
        self.friendly().is_some_and(|shot| shot.motion == Motion::Waiting)
    }

    pub fn is_orbiting(&self) -> bool {
        self.friendly().is_some_and(|shot| shot.motion == Motion::Orbiting)
    }

    /// Returns the look of the charm that fired it or last changed it.
    pub fn look(&self) -> Option<CharmLook> {
        self.friendly()?.look
    }

    /// Returns the shot if `body` fired it on this beat, so that an accent is still in time for it.
    pub(super) fn fresh_from(&mut self, body: Body, now: Ticks) -> Option<&mut FriendlyShot> {
        match &mut self.load {
            Load::Friendly(shot) if shot.body == body && now < shot.fired_at + Ticks::HALF_BEAT => Some(shot),
            _ => None,
        }
    }

    pub(super) fn friendly(&self) -> Option<&FriendlyShot> {
        if let Load::Friendly(shot) = &self.load { Some(shot) } else { None }
    }

    fn new(load: Load, from: HalfTile, stride: Tile, speed: i32, range: i32) -> Self {
        let per_tick = per_tick(speed);
        Self {
            position: from.centre(),
            velocity: SubTilePoint { x: stride.x * per_tick, y: stride.y * per_tick },
            ticks_left: lifetime(speed, range),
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

impl FriendlyShot {
    pub fn whole_power(&self) -> i32 {
        raised(self.power, self.accent)
    }

    /// Lets it meet again whatever it met last.
    pub fn forget_targets(&mut self) {
        self.last_foe = None;
        self.last_stone = None;
    }

    /// Sends it from `from` along `way`, which may be at any angle.
    pub fn sent(self, from: SubTilePoint, way: SubTilePoint) -> Shot {
        let is_orbiting = self.motion == Motion::Orbiting;
        Shot {
            position: from,
            velocity: way.with_length(self.speed),
            ticks_left: if is_orbiting { Beats::from(self.traits.orbits).ticks() } else { self.lifetime },
            load: Load::Friendly(self),
            stride: way.direction().offset(),
        }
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
        let is_lit = self.spotlit().is_none_or(|lit| lit == body);
        self.outcome.is_none() && her.is_standing() && her.stun == 0 && is_her_turn && is_lit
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

    /// Returns a shot of `body`'s as she would fire it now, with the `extra` traits besides her own.
    pub(super) fn shot_of(&self, body: Body, extra: ShotTraits) -> FriendlyShot {
        let class = &self.content.cast.bodies[body].shot;
        // A charm must not ring a puzzle's bell from where the puzzle does not mean it to.
        let charms = self.party.charms_of(body).filter(|_| self.is_fighting());
        let traits =
            if self.is_fighting() { self.party.shot_traits(body) + extra } else { ShotTraits::default() };
        let looks = charms
            .map(|held| self.content.charm(held.id))
            .filter(|charm| charm.shot != ShotTraits::default());
        let (speed, range) = self.speed_and_range(body);
        FriendlyShot {
            strike: self.strike_by(body, &class.blow, AttackRange::Ranged),
            power: 100,
            accent: 0,
            motion: if traits.orbits > 0 { Motion::Orbiting } else { Motion::Flying },
            look: looks.last().map(|charm| charm.look),
            fired_at: self.now,
            speed: per_tick(speed),
            lifetime: lifetime(speed, range + traits.range),
            is_her_own: false,
            is_from_a_hit: false,
            last_foe: None,
            last_stone: None,
            crossed: Trio::from_fn(|other| other == body),
            body,
            traits,
        }
    }

    /// Returns the tiles to the nearest target in her line of fire, were she to face `direction`.
    pub(super) fn distance_to_target(&self, body: Body, direction: Direction) -> Option<i32> {
        let blocks =
            |tile| self.room.ground(tile).is_solid() && self.target_at(tile) != Some(Target::Bell(body));
        let is_a_mark = |tile| {
            self.target_at(tile).is_some_and(|it| self.is_a_mark_for(body, it))
                || self.moths().iter().any(|moth| moth.tile == tile)
        };
        let from = self.bodies[body].spot().centre().tile();
        let mut line = self.content.shot_reach(body, None).tiles(from, direction, blocks);
        line.find(|it| !it.is_blocked && is_a_mark(it.tile)).map(|it| it.distance)
    }

    /// An affliction must not put a puzzle's bell out of reach.
    fn flaw_of(&self, body: Body) -> Option<ShotImpairment> {
        self.party[body].shot_flaw().filter(|_| self.room.puzzle.is_none())
    }

    fn speed_and_range(&self, body: Body) -> (i32, i32) {
        let flaw = self.flaw_of(body);
        let speed = self.content.cast.bodies[body].shot.speed;
        let is_slow = flaw == Some(ShotImpairment::Slow);
        let speed = if is_slow { self.content.rules.shots.slow_speed.floor_of(speed).max(1) } else { speed };
        (speed, self.content.shot_reach(body, flaw).range)
    }

    pub(super) fn fire(&mut self, body: Body) {
        let rules = self.content.rules.shots;
        let wavers = self.flaw_of(body) == Some(ShotImpairment::Wavering);
        let lean =
            if wavers { [0, 1, 0, -1][self.now.beat().within_bar() as usize] * rules.waver } else { 0 };
        let playing = &mut self.bodies[body].playing;
        let accent = std::mem::take(&mut playing.accent);
        let power = 100 + std::mem::take(&mut playing.charge);
        let mut share = self.aspect_shot_power();
        if self.aspect() == Aspect::Brawling {
            self.whirl(body, 1, power);
            // A brawler throws only at what she cannot walk up to, or when a charm changes her shots.
            if self.faces_a_far_target(body) {
                share = 100;
            } else if self.party.shot_traits(body) == ShotTraits::default() {
                return self.cause_with_power(CharmCause::Shot, body, raised(power, accent));
            }
        }
        let power = raised(power, share - 100);
        let shot = FriendlyShot { accent, is_her_own: true, ..self.shot_of(body, ShotTraits::default()) };
        let state = &self.bodies[body];
        let way = state.facing.offset();
        for &side in self.content.cast.bodies[body].shot.spread.sides() {
            let power = if side == 0 { power } else { raised(power, -rules.spread_penalty) };
            let shot = FriendlyShot { power, ..shot }
                .sent(state.spot().centre(), SubTilePoint { x: way.x, y: way.y });
            self.shots.push(shot.veering(side + lean, rules.spread));
        }
        self.cause_with_power(CharmCause::Shot, body, raised(power, accent));
    }

    /// Turns her to the nearest target in line. With none, or another as near, she keeps her aim.
    fn aim_at_nearest(&mut self, body: Body) {
        let ways = std::iter::once(self.bodies[body].facing).chain(Direction::ALL);
        let targets = ways.filter_map(|way| Some((self.distance_to_target(body, way)?, way)));
        if let Some((_, direction)) = targets.min_by_key(|&(tiles, _)| tiles) {
            self.bodies[body].facing = direction;
        }
    }
}

/// Converts a speed in tiles a beat.
fn per_tick(speed: i32) -> i32 {
    speed * SubTilePoint::PER_TILE / Ticks::BEAT.0 as i32
}

fn lifetime(speed: i32, range: i32) -> Ticks {
    Ticks((range * SubTilePoint::PER_TILE / per_tick(speed)).into())
}
