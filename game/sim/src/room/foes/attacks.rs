//! Which tiles each shape of attack marks, and how it then goes off.

use super::{Foe, FoeState};
use crate::content::{AttackShape, FoeClass, Gait, Stat};
use crate::room::harm::FoeStrike;
use crate::room::{RoomEvent, RoomSim, Shot};
use crate::units::{Beats, Body, Direction, Ticks, Tile, TileSet};

impl RoomSim {
    /// Each tile that `foe`'s coming attack will hit, with the way that it will be going, if it travels.
    pub fn marked_by(&self, foe: &Foe) -> impl Iterator<Item = (Tile, Option<Tile>)> {
        let (from, range) = (foe.tile, foe.attack(&self.content).range);
        let lines = self
            .strides_of(foe)
            .flat_map(move |stride| self.line(from, stride, range).map(move |tile| (tile, Some(stride))));
        lines.chain(foe.zone.iter().map(|tile| (tile, None)))
    }

    pub fn warning_of(&self, foe: &Foe) -> Beats {
        self.allowing_for_dancers(self.content.foe(foe.kind).warning)
    }

    pub(super) fn allowing_for_dancers(&self, warning: Beats) -> Beats {
        if self.options.is_assisted { warning + warning } else { warning }
    }

    /// A volley and a patrol each turn before they go, so they start one turn back.
    pub(super) fn first_aim(&self, class: &FoeClass, tile: Tile) -> Tile {
        let length = |way: &Direction| self.line(tile, way.offset(), 25).count();
        match class.attacks[0].shape {
            AttackShape::Volley => Tile::DIAGONALS[0],
            AttackShape::Patrol => {
                Direction::ALL.into_iter().max_by_key(length).unwrap_or_default().opposite().offset()
            }
            _ => Direction::Down.offset(),
        }
    }

    /// Starts her warning if she has somebody to aim at, and says whether she had.
    pub(super) fn warn(&mut self, foe: &mut Foe) -> bool {
        if self.content.foe(foe.kind).gait == Gait::Sneaking && !self.sneak_up(foe) {
            return false;
        }
        let Some((aim, zone)) = self.take_aim(foe) else { return false };
        let until = self.now.beat() + self.warning_of(foe);
        let rest = self.party.difficulty.hurry(self.content.foe(foe.kind).rest).0 * 100
            / i64::from(100 + foe.character.stat(Stat::Speed));
        (foe.aim, foe.zone, foe.state, foe.next_attack) =
            (aim, zone, FoeState::Warning { until }, until + Beats(rest));
        self.events.push(RoomEvent::Warned { kind: foe.kind, at: foe.tile });
        true
    }

    pub(super) fn attack(&mut self, foe: &mut Foe) {
        let content = self.content.clone();
        let (attack, assault) = (foe.attack(&content), self.assault_of(foe));
        match attack.shape {
            AttackShape::Charge | AttackShape::Patrol => {
                let tiles_left = self.line(foe.tile, foe.aim, attack.range).count() as i32;
                foe.state = FoeState::Charging {
                    tiles_left,
                    per_tile: Ticks(Ticks::BEAT.0 / i64::from(attack.speed)),
                };
                return;
            }
            AttackShape::Spit | AttackShape::Volley => {
                let shot = |stride| Shot::hostile(assault, foe.tile, stride, attack.speed, attack.range);
                self.shots.extend(self.strides_of(foe).map(shot));
            }
            shape => {
                self.events.push(RoomEvent::Erupted { shape, zone: foe.zone });
                self.threaten_zone(foe.zone, foe.tile, assault);
            }
        }
        (foe.state, foe.attacks_made) = (FoeState::Roaming, foe.attacks_made + 1);
        // Whoever has stepped aside gets a moment to hit back.
        foe.next_move = foe.next_move.max(self.now.beat() + Beats(i64::from(!attack.shape.travels()) * 2));
        if content.foe(foe.kind).gait == Gait::Leaping {
            self.leap(foe);
        }
    }

    pub(in crate::room) fn move_chargers(&mut self) {
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            let FoeState::Charging { tiles_left, per_tile } = foe.state else { continue };
            if self.now < foe.arrives {
                continue;
            }
            let (ahead, aim, assault) = (foe.tile + foe.aim, foe.aim, self.assault_of(foe));
            let goes_on = tiles_left > 0 && self.is_vacant(ahead);
            if tiles_left > 0 && !goes_on {
                self.threaten(ahead, aim, assault);
            }
            let foe = &mut self.foes[index];
            if goes_on {
                foe.fly_to(ahead, self.now, per_tile);
                foe.state = FoeState::Charging { tiles_left: tiles_left - 1, per_tile };
            } else {
                // She is dazed for a moment, which is the time to hit back.
                foe.next_move = self.now.beat() + Beats::BAR;
                (foe.state, foe.attacks_made) = (FoeState::Roaming, foe.attacks_made + 1);
            }
        }
    }

    /// The way to a standing body on a tile beside `tile`.
    pub(super) fn prey_beside(&self, tile: Tile) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.prey_at(tile.toward(way)).is_some())
    }

    fn prey_at(&self, tile: Tile) -> Option<Body> {
        self.body_at(tile).filter(|&body| self.party.is_standing(body))
    }

    fn take_aim(&self, foe: &Foe) -> Option<(Tile, TileSet)> {
        let (attack, here, quarry) = (foe.attack(&self.content), foe.tile, self.quarry_of(foe));
        let is_prey =
            |tile| self.prey_at(tile).is_some_and(|body| quarry.is_none_or(|quarry| quarry == body));
        let mut strides = Direction::ALL.into_iter().map(Direction::offset);
        let aim = match attack.shape {
            AttackShape::Spit | AttackShape::Charge => {
                strides.find(|&stride| self.line(here, stride, attack.range).any(is_prey))?
            }
            // One who has come out at a back is facing it already.
            AttackShape::Stab => {
                std::iter::once(foe.aim).chain(strides).find(|&stride| is_prey(here + stride))?
            }
            AttackShape::Patrol => foe.aim * -1,
            AttackShape::Volley if foe.aim.y == 0 => Tile::DIAGONALS[0],
            AttackShape::Volley => Direction::Right.offset(),
            _ => foe.aim,
        };
        let prey = || self.party.standing().map(|body| self.bodies[body].tile);
        let nearest = prey().min_by_key(|tile| tile.steps_to(here))?;
        let refuges =
            if attack.shape == AttackShape::Refuges { self.refuges(foe) } else { TileSet::default() };
        let is_marked = |tile: Tile| match attack.shape {
            AttackShape::Spit | AttackShape::Charge | AttackShape::Patrol | AttackShape::Volley => false,
            AttackShape::Stab => tile == here + aim,
            AttackShape::Swipe => tile.reach_to(here) == 1 && tile.steps_to(here + aim) <= 1,
            AttackShape::Lob => nearest.steps_to(here) <= attack.range && tile.steps_to(nearest) <= 1,
            AttackShape::Ring => (attack.range - 1..=attack.range).contains(&tile.reach_to(here)),
            AttackShape::RowStripes => (tile.y - nearest.y) % 2 == 0,
            AttackShape::ColumnStripes => (tile.x - nearest.x) % 2 == 0,
            AttackShape::Pounce => prey().any(|body| tile.steps_to(body) <= 1),
            AttackShape::Rows => prey().any(|body| tile.y == body.y),
            AttackShape::Columns => prey().any(|body| tile.x == body.x),
            AttackShape::Crosses => prey().any(|body| tile.x == body.x || tile.y == body.y),
            AttackShape::Stars => tile.steps_to(nearest) % 2 == 0,
            AttackShape::Ripples => (foe.reach_to(tile) - foe.reach_to(nearest)) % 2 == 0,
            AttackShape::Bands => (tile.x - nearest.x + 1).rem_euclid(6) < 3,
            AttackShape::Refuges => !refuges.contains(tile),
        };
        let tiles = self.room.tiles().map(|(tile, _)| tile);
        let zone: TileSet =
            tiles.filter(|&tile| is_marked(tile) && !self.is_solid(tile) && !foe.covers(tile)).collect();
        (attack.shape.travels() || attack.shape == AttackShape::Refuges || zone.iter().any(is_prey))
            .then_some((aim, zone))
    }

    pub(in crate::room) fn assault_of(&self, foe: &Foe) -> FoeStrike {
        let attack = foe.attack(&self.content);
        FoeStrike {
            by: foe.id,
            kind: foe.kind,
            strike: foe.character.strike(&attack.blow, attack.shape.range()),
        }
    }

    fn strides_of(&self, foe: &Foe) -> impl Iterator<Item = Tile> + use<> {
        let count = match foe.attack(&self.content).shape {
            AttackShape::Volley => 4,
            shape => shape.travels().into(),
        };
        std::iter::successors(Some(foe.aim), |aim| Some(Tile::new(-aim.y, aim.x))).take(count)
    }

    fn line(&self, from: Tile, stride: Tile, range: i32) -> impl Iterator<Item = Tile> {
        from.ray(stride).take(range as usize).take_while(|&tile| !self.is_solid(tile))
    }
}
