//! Charms that strike an area, and the fields that some of them leave.

use super::Cause;
use crate::content::{AreaStrike, AttackRange, Blow, CharmArea, CharmCause, CharmLook};
use crate::party::Strike;
use crate::room::strikes::Target;
use crate::room::{RoomEvent, RoomSim};
use crate::units::{Beats, Body, Direction, Ticks, Tile, TileSet};

/// An accuracy that no dodge or darkness brings to nothing.
const SURE_ACCURACY: i32 = 1000;

/// A patch of floor that strikes whatever is on it or near it, on each beat. It never hurts a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub body: Body,
    pub look: CharmLook,
    pub zone: TileSet,
    pub since: Ticks,
    pub until: Ticks,
    from: Tile,
    class: AreaStrike,
    strike: Strike,
}

impl Field {
    /// A new field beyond this many takes the place of the oldest.
    pub const MOST: usize = 48;

    fn struck_zone(&self) -> TileSet {
        (0..self.class.reach).fold(self.zone, |zone, _| zone.grown())
    }
}

impl RoomSim {
    /// Strikes the area at the cause, or at each target that it leaps to. Returns whether there was any.
    pub(super) fn strike_area(
        &mut self,
        class: AreaStrike,
        power: i32,
        look: CharmLook,
        cause: Cause,
    ) -> bool {
        let body = cause.body;
        let damage = self.content.cast.bodies[body].shot.blow.damage;
        let blow = Blow { damage, stun: class.stun, shove: class.shove, ..Blow::default() };
        let strike = Strike {
            accuracy: SURE_ACCURACY,
            is_sure: true,
            ..self.strike_by(body, &blow, AttackRange::Ranged).scaled(power)
        };
        let until = self.now + class.lasts.ticks();
        let mut field = Field {
            body,
            look,
            zone: TileSet::default(),
            since: self.now,
            until,
            from: cause.at,
            class,
            strike,
        };
        if class.leaps == 0 {
            return self.lay(field, cause);
        }
        let mut visited = TileSet::from_iter([cause.at]);
        if let Some(foe) = self.foes.iter().find(|foe| cause.kind == CharmCause::Hit && foe.covers(cause.at))
        {
            visited.insert(foe.tile);
        }
        for _ in 0..class.leaps {
            let from = field.from;
            let near = self
                .marks()
                .filter(|&tile| !visited.contains(tile) && tile.steps_to(from) <= class.leap_range);
            let Some(to) = near.min_by_key(|tile| tile.steps_to(from)) else { break };
            visited.insert(to);
            self.events.push(RoomEvent::Arc { body, look, from, to });
            field.from = to;
            self.lay(field, cause);
        }
        field.from != cause.at
    }

    /// Has each field strike on the beat and swallow hostile shots, and removes those whose time is up.
    pub(super) fn work_fields(&mut self) {
        let now = self.now;
        self.fields.retain(|field| now <= field.until);
        // Fields of one look that overlap strike as one, so that a trail is no stronger for being coiled.
        let mut struck = [TileSet::default(); CharmLook::ALL.len()];
        for index in (0..self.fields.len()).rev() {
            let field = self.fields[index];
            if field.class.clears_shots {
                self.clear_shots_in(field.zone);
            }
            if now.within_beat() == Ticks(0) {
                let struck = &mut struck[field.look as usize];
                let zone = field.struck_zone() - *struck;
                *struck = *struck | zone;
                self.strike_zone(zone, &field);
            }
        }
    }

    /// Lays `field` out around its own tile. It strikes at once, unless it lasts. Returns whether it covers anything.
    fn lay(&mut self, mut field: Field, cause: Cause) -> bool {
        let Field { body, look, from, class, .. } = field;
        field.zone = self.zone_of(class.area, from, cause);
        if field.zone.is_empty() {
            return false;
        }
        if class.lasts > Beats(0) {
            self.fields.retain(|old| old.look != look || old.zone != field.zone);
            if self.fields.len() == Field::MOST {
                self.fields.remove(0);
            }
            self.fields.push(field);
            return true;
        }
        if class.area == CharmArea::Links {
            for sister in Body::ALL.into_iter().filter(|&sister| sister != body) {
                let to = self.bodies[sister].tile;
                if field.zone.contains(to) {
                    self.events.push(RoomEvent::Arc { body, look, from, to });
                }
            }
        } else {
            self.events.push(RoomEvent::Burst { body, look, from, zone: field.zone });
        }
        if class.clears_shots {
            self.clear_shots_in(field.zone);
        }
        self.strike_zone(field.struck_zone(), &field);
        true
    }

    fn zone_of(&self, area: CharmArea, from: Tile, cause: Cause) -> TileSet {
        let is_open = |tile: &Tile| !self.room.ground(*tile).is_solid();
        let beam = |way: Tile| from.ray(way).take_while(is_open);
        match area {
            CharmArea::Disc(radius) => {
                let square =
                    TileSet::rectangle(from - Tile::new(radius, radius), Tile::new(1, 1) * (2 * radius + 1));
                let is_within = |tile: &Tile| {
                    (tile.x - from.x).pow(2) + (tile.y - from.y).pow(2) <= radius * (radius + 1)
                };
                square.iter().filter(is_within).filter(is_open).collect()
            }
            CharmArea::Beam => beam(cause.heading).collect(),
            CharmArea::Star => Direction::ALL
                .map(Direction::offset)
                .into_iter()
                .chain(Tile::DIAGONALS)
                .flat_map(beam)
                .collect(),
            CharmArea::Links => {
                let sisters = self.bodies.0.iter().map(|state| state.tile).filter(|&tile| tile != from);
                let in_line = sisters.filter(|tile| tile.x == from.x || tile.y == from.y);
                in_line
                    .flat_map(|to| {
                        from.ray(Direction::of(to - from).offset()).take(to.steps_to(from) as usize)
                    })
                    .collect()
            }
            CharmArea::Triangle => self.trinity_zone(),
        }
    }

    fn strike_zone(&mut self, zone: TileSet, field: &Field) {
        for tile in self.targets_in(zone).iter() {
            if let Some(target @ (Target::Foe(_) | Target::Stone(_))) = self.target_at(tile) {
                let outward = Direction::of(tile - field.from);
                let way = if field.class.pulls { outward.opposite() } else { outward };
                self.strike(field.body, target, tile, way.offset(), field.strike);
            }
        }
    }

    pub(in crate::room) fn clear_shots_in(&mut self, zone: TileSet) {
        self.shots.retain(|shot| shot.owner().is_some() || !zone.contains(shot.position.tile()));
    }
}
