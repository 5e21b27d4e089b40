//! What foes do: roam, warn, attack and rest, all on the beat.

use super::routes::Routes;
use super::{Happening, Shot, Sim};
use crate::content::{Attack, FoeKind};
use crate::rules::{Beats, Direction, Ticks, Tile};

/// A fairy that is resting hovers about this far from the bodies.
const WARY_DISTANCE: u16 = 3;
/// No foe starts a warning sooner than this after she appears.
const SETTLING: Beats = Beats(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Foe {
    pub kind: FoeKind,
    pub tile: Tile,
    pub hp: i32,
    /// The last hit that showed. One a beat does, so that she never flickers.
    pub flinched_at: Option<Ticks>,
    pub doing: Doing,
    /// Her last move: where from, when it began and when it ends.
    pub from: Tile,
    pub left: Ticks,
    pub arrives: Ticks,
    /// The index of the stone that hatched her.
    pub(super) mother: Option<usize>,
    /// The way that she attacks next, or attacked last. A volley adds its three quarter turns.
    pub aim: Tile,
    next_move: Beats,
    next_attack: Beats,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doing {
    Roaming,
    Warning { until: Beats },
    Charging { tiles_left: i32, per_tile: Ticks },
}

impl Sim {
    /// Each tile that `foe`'s coming attack will cross, with the way that it will be going.
    pub fn marked_by(&self, foe: &Foe) -> impl Iterator<Item = (Tile, Tile)> {
        let (from, range) = (foe.tile, self.content.foe(foe.kind).range);
        self.strides_of(foe)
            .flat_map(move |stride| self.line(from, stride, range).map(move |tile| (tile, stride)))
    }

    pub fn warning_of(&self, foe: &Foe) -> Beats {
        Beats(self.content.foe(foe.kind).warning.0 * if self.style.is_assisted { 2 } else { 1 })
    }

    pub(super) fn plant_foes(&mut self) {
        for index in 0..self.room.planted.len() {
            let tile = self.room.planted[index];
            self.add_foe(self.content.planted(), tile, tile, None);
        }
    }

    pub(super) fn add_foe(&mut self, kind: FoeKind, from: Tile, tile: Tile, mother: Option<usize>) {
        let (class, beat) = (self.content.foe(kind), self.now.beat());
        self.foes.push(Foe {
            kind,
            tile,
            hp: class.hp,
            flinched_at: None,
            doing: Doing::Roaming,
            from,
            left: self.now,
            arrives: self.now + Ticks::BEAT,
            mother,
            aim: Tile::DIAGONALS[0],
            next_move: beat + class.pace,
            next_attack: beat + SETTLING,
        });
    }

    pub(super) fn steer_foes(&mut self) {
        if self.foes.is_empty() {
            return;
        }
        let (routes, beat) = (Routes::of(self), self.now.beat());
        for index in 0..self.foes.len() {
            let mut foe = self.foes[index];
            match foe.doing {
                Doing::Warning { until } if beat >= until => self.attack(&mut foe),
                Doing::Roaming => self.roam(&mut foe, &routes),
                _ => {}
            }
            self.foes[index] = foe;
        }
    }

    pub(super) fn move_chargers(&mut self) {
        for index in 0..self.foes.len() {
            let mut foe = self.foes[index];
            let Doing::Charging { tiles_left, per_tile } = foe.doing else { continue };
            if self.now < foe.arrives {
                continue;
            }
            let ahead = foe.tile + foe.aim;
            if tiles_left > 0 && self.is_vacant(ahead) {
                self.fly_to(&mut foe, ahead, per_tile);
                foe.doing = Doing::Charging { tiles_left: tiles_left - 1, per_tile };
            } else {
                if tiles_left > 0 {
                    self.threaten(ahead, foe.aim);
                }
                foe.doing = Doing::Roaming;
                // She is dazed for a moment, which is the time to hit back.
                foe.next_move = self.now.beat() + Beats::BAR;
            }
            self.foes[index] = foe;
        }
    }

    fn roam(&mut self, foe: &mut Foe, routes: &Routes) {
        let (class, beat) = (self.content.foe(foe.kind), self.now.beat());
        let is_rested = beat >= foe.next_attack;
        if let Some(aim) = self.choose_aim(foe).filter(|_| is_rested) {
            let until = beat + self.warning_of(foe);
            (foe.aim, foe.doing, foe.next_attack) = (aim, Doing::Warning { until }, until + class.rest);
            self.happenings.push(Happening::Warned { at: foe.tile });
        } else if class.pace > Beats(0) && beat >= foe.next_move {
            foe.next_move = beat + class.pace;
            let wanted = if is_rested { 0 } else { WARY_DISTANCE };
            let around = self.dice.rotated(Direction::ALL).map(|direction| foe.tile.toward(direction));
            let open = around.into_iter().filter(|&tile| self.is_vacant(tile));
            if let Some(tile) = open.min_by_key(|&tile| routes.steps(tile).abs_diff(wanted)) {
                self.fly_to(foe, tile, Ticks::BEAT);
            }
        }
    }

    fn choose_aim(&self, foe: &Foe) -> Option<Tile> {
        let class = self.content.foe(foe.kind);
        if let Attack::Volley { .. } = class.attack {
            return Some(if foe.aim.y == 0 { Tile::DIAGONALS[0] } else { Direction::Right.offset() });
        }
        let is_prey = |tile| self.body_at(tile).is_some_and(|body| self.bodies[body].is_standing());
        let mut strides = Direction::ALL.into_iter().map(Direction::offset);
        strides.find(|&stride| self.line(foe.tile, stride, class.range).any(is_prey))
    }

    fn attack(&mut self, foe: &mut Foe) {
        let class = self.content.foe(foe.kind);
        match class.attack {
            Attack::Spit { speed } | Attack::Volley { speed } => {
                let shots = self
                    .strides_of(foe)
                    .map(|stride| Shot::new(None, foe.tile.into(), stride, speed, class.range));
                self.shots.extend(shots);
                foe.doing = Doing::Roaming;
            }
            Attack::Charge { speed } => {
                let tiles_left = self.line(foe.tile, foe.aim, class.range).count() as i32;
                foe.doing = Doing::Charging { tiles_left, per_tile: Ticks(Ticks::BEAT.0 / i64::from(speed)) };
            }
        }
    }

    fn strides_of(&self, foe: &Foe) -> impl Iterator<Item = Tile> + use<> {
        let count = if let Attack::Volley { .. } = self.content.foe(foe.kind).attack { 4 } else { 1 };
        std::iter::successors(Some(foe.aim), |aim| Some(Tile::new(-aim.y, aim.x))).take(count)
    }

    fn line(&self, from: Tile, stride: Tile, range: i32) -> impl Iterator<Item = Tile> {
        from.ray(stride).take(range as usize).take_while(|&tile| !self.is_solid(tile))
    }

    fn fly_to(&self, foe: &mut Foe, tile: Tile, takes: Ticks) {
        (foe.from, foe.tile, foe.left, foe.arrives) = (foe.tile, tile, self.now, self.now + takes);
    }
}
