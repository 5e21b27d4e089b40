//! Moves every shot, and works out what it meets. A shot's traits say what it does besides flying straight.

use super::shots::{FriendlyShot, Load, Motion, Shot};
use super::strikes::Target;
use super::{RoomEvent, RoomSim};
use crate::content::OnHit;
use crate::units::{Beats, SubTilePoint, Ticks, Tile, raised};

/// A mine waits this long, and springs at a target within this many steps.
const MINE_TIME: Beats = Beats(16);
const MINE_REACH: i32 = 3;
const MOST_MINES: usize = 12;
/// A seeking shot turns by about one part in this many each tick.
const STIFFNESS: i32 = 3;
/// An orbiting shot's distance from her, and how far round it goes each tick.
const ORBIT_RADIUS: i32 = SubTilePoint::PER_TILE * 7 / 4;
const ORBIT_SPEED: i32 = 22;
/// No shot's power grows past this percent, so that no build overflows.
const MOST_POWER: i32 = 100_000;

impl RoomSim {
    pub(super) fn move_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        let mut mines = shots.iter().filter(|shot| shot.is_waiting()).count();
        shots.retain_mut(|shot| match shot.load {
            Load::Hostile(_) => self.fly_hostile(shot),
            Load::Friendly(mut load) => {
                let was_waiting = shot.is_waiting();
                let flies_on = self.fly_friendly(shot, &mut load);
                shot.load = Load::Friendly(load);
                let is_a_new_mine = shot.is_waiting() && !was_waiting;
                mines += usize::from(is_a_new_mine);
                flies_on && (!is_a_new_mine || mines <= MOST_MINES)
            }
        });
        self.shots = shots;
        self.parry_shots();
    }

    /// Moves a foe's shot on by a tick, and returns whether it is still in flight.
    fn fly_hostile(&mut self, shot: &mut Shot) -> bool {
        let Load::Hostile(incoming) = shot.load else { return true };
        shot.position = shot.position + shot.velocity;
        shot.ticks_left = shot.ticks_left - Ticks(1);
        let tile = shot.position.tile();
        // A body's hitbox is only the middle of her tile, and the shot meets it once.
        let is_stopped =
            self.is_solid(tile) || is_entering_middle(shot) && self.threaten(tile, shot.stride, incoming);
        !is_stopped && shot.ticks_left > Ticks(0)
    }

    /// Moves a body's shot on by a tick, and returns whether it is still in the room.
    fn fly_friendly(&mut self, shot: &mut Shot, load: &mut FriendlyShot) -> bool {
        let before = shot.position;
        self.steer(shot, load);
        shot.position = shot.position + shot.velocity;
        shot.ticks_left = shot.ticks_left - Ticks(1);
        let tile = shot.position.tile();
        if tile != before.tile() {
            self.enter(tile, load);
        }
        let has_hit = load.motion != Motion::Waiting && self.shoot(tile, shot.stride, load);
        let is_at_a_wall = self.room.ground(tile).is_solid();
        match load.motion {
            Motion::Waiting | Motion::Orbiting => shot.ticks_left > Ticks(0),
            Motion::Returning => shot.ticks_left > Ticks(0) && !self.bodies[load.body].spot().overlaps(tile),
            Motion::Flying if has_hit || is_at_a_wall || shot.ticks_left <= Ticks(0) => {
                shot.position = if is_at_a_wall { before } else { shot.position };
                self.end_flight(shot, load, has_hit, is_at_a_wall)
            }
            Motion::Flying => true,
        }
    }

    fn steer(&self, shot: &mut Shot, load: &mut FriendlyShot) {
        let home = self.bodies[load.body].spot().centre();
        match load.motion {
            Motion::Flying if load.traits.seeks == 0 => {}
            Motion::Flying => {
                if let Some(way) = self.way_to_target(shot, load, load.traits.seeks) {
                    turn(
                        shot,
                        shot.velocity.with_length(load.speed * STIFFNESS) + way.with_length(load.speed),
                        load,
                    );
                }
            }
            Motion::Returning => turn(shot, home - shot.position, load),
            Motion::Waiting => {
                if let Some(way) = self.way_to_target(shot, load, MINE_REACH) {
                    load.motion = Motion::Flying;
                    shot.ticks_left = load.lifetime;
                    turn(shot, way, load);
                }
            }
            Motion::Orbiting => {
                // It spirals out from her, and then keeps its distance as she moves.
                let out = shot.position - home;
                let out = if out.length() == 0 { shot.velocity } else { out };
                let ahead = out + SubTilePoint { x: -out.y, y: out.x }.with_length(ORBIT_SPEED);
                let radius = out.length() + (ORBIT_RADIUS - out.length()).clamp(-ORBIT_SPEED, ORBIT_SPEED);
                shot.velocity = home + ahead.with_length(radius) - shot.position;
                shot.stride = shot.velocity.direction().offset();
            }
        }
    }

    /// Applies what a shot gains by coming to a new tile.
    fn enter(&mut self, tile: Tile, load: &mut FriendlyShot) {
        load.power += load.traits.grows;
        // Whatever it last met may be met again on its next time round.
        if load.motion == Motion::Orbiting && self.target_at(tile).is_none() {
            load.forget_targets();
        }
        if let Some(sister) = self.body_at(tile).filter(|&sister| !load.crossed[sister] && self.is_fighting())
        {
            load.crossed[sister] = true;
            for held in self.party.charms_of(sister) {
                let charm = self.content.charm(held.id);
                if charm.lens > 0 {
                    load.power = raised(load.power, charm.lens * held.rank);
                    load.look = Some(charm.look);
                    self.events.push(RoomEvent::Charmed { body: sister, charm: held.id });
                }
            }
        }
        load.power = load.power.min(MOST_POWER);
    }

    /// Has a shot that has been stopped or spent bounce, come back or lie in wait. Returns whether it does any.
    fn end_flight(
        &self,
        shot: &mut Shot,
        load: &mut FriendlyShot,
        has_hit: bool,
        is_at_a_wall: bool,
    ) -> bool {
        let traits = &mut load.traits;
        if traits.bounces > 0 && (has_hit || is_at_a_wall) {
            traits.bounces -= 1;
            if !has_hit {
                load.forget_targets();
            }
            shot.ticks_left = load.lifetime;
            let range = load.lifetime.0 as i32 * load.speed / SubTilePoint::PER_TILE;
            let back = SubTilePoint { x: -shot.velocity.x, y: -shot.velocity.y };
            turn(shot, self.way_to_target(shot, load, range).unwrap_or(back), load);
        } else if traits.returns > 0 {
            load.power = raised(load.power, traits.returns - 100);
            load.motion = Motion::Returning;
            load.forget_targets();
            shot.ticks_left = load.lifetime + Beats::BAR.ticks();
        } else if traits.waits > 0 && !has_hit {
            load.power = raised(load.power, std::mem::take(&mut traits.waits) - 100);
            load.motion = Motion::Waiting;
            load.forget_targets();
            shot.velocity = SubTilePoint { x: 0, y: 0 };
            shot.ticks_left = MINE_TIME.ticks();
        } else {
            return false;
        }
        true
    }

    /// Returns the way to the nearest target within `steps`, other than the one that the shot last met.
    fn way_to_target(&self, shot: &Shot, load: &FriendlyShot, steps: i32) -> Option<SubTilePoint> {
        let here = shot.position.tile();
        let last_foe = self.foes.iter().find(|foe| Some(foe.id) == load.last_foe).map(|foe| foe.tile);
        let others = self.marks().filter(|&tile| Some(tile) != last_foe && Some(tile) != load.last_stone);
        let nearest =
            others.min_by_key(|tile| tile.steps_to(here)).filter(|tile| tile.steps_to(here) <= steps)?;
        Some(nearest.centre() - shot.position)
    }

    /// Returns whether a body's shot stops at `tile`. A foe is hit on her tile and on the one that she is leaving.
    fn shoot(&mut self, tile: Tile, stride: Tile, load: &mut FriendlyShot) -> bool {
        self.stop_moths([tile]);
        let leaving =
            || self.foes.iter().position(|foe| foe.from == tile && self.now < foe.arrives).map(Target::Foe);
        let Some(target) = self.target_at(tile).or_else(leaving) else { return false };
        let body = load.body;
        let strike = load.strike.scaled(load.whole_power());
        let mut goes_through = false;
        match target {
            Target::Foe(index) => {
                let foe = &self.foes[index];
                if load.last_foe.replace(foe.id) == Some(foe.id) {
                    return false;
                }
                goes_through = match self.content.cast.bodies[body].shot.on_hit {
                    OnHit::Stop => false,
                    OnHit::Pierce => self.guard(foe, body, stride, strike).is_some(),
                };
            }
            Target::Stone(_) if load.last_stone.replace(tile) == Some(tile) => return false,
            Target::Stone(_) | Target::Chest(_) | Target::Bell(_) => {}
        }
        let hits = self.hits;
        let stops = self.strike(body, target, tile, stride, strike) && !goes_through;
        if self.hits > hits {
            self.cause_by_hit(load, tile, stride);
        }
        let by_accent = self
            .content
            .rules
            .rhythm
            .filter(|rules| load.accent >= rules.accent)
            .map_or(0, |rules| rules.accent_pierces);
        if stops && load.traits.pierces + by_accent > 0 {
            load.traits.pierces -= 1;
            return false;
        }
        stops
    }

    /// Turns round each hostile shot that comes within a tile of one that parries.
    fn parry_shots(&mut self) {
        for index in 0..self.shots.len() {
            let Shot { position, velocity, load: Load::Hostile(_), .. } = self.shots[index] else { continue };
            let parriers = self.shots.iter().filter_map(|shot| {
                Some((shot.position, shot.friendly().filter(|it| it.traits.parries > 0)?))
            });
            let mut near = parriers.filter(|&(at, _)| (at - position).length() <= SubTilePoint::PER_TILE);
            if let Some((_, &parrier)) = near.next() {
                let power = raised(parrier.power, parrier.traits.parries - 100).min(MOST_POWER);
                let sent_back = FriendlyShot {
                    power,
                    motion: Motion::Flying,
                    last_foe: None,
                    last_stone: None,
                    ..parrier
                };
                self.shots[index] = sent_back.sent(position, SubTilePoint { x: -velocity.x, y: -velocity.y });
            }
        }
    }
}

fn turn(shot: &mut Shot, way: SubTilePoint, load: &FriendlyShot) {
    if way.length() > 0 {
        shot.velocity = way.with_length(load.speed);
        shot.stride = way.direction().offset();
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
