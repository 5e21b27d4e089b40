//! How each [`SpecialAttack`] is aimed, foiled and carried out.

use super::grips::{Grip, steps_to_a_sister};
use super::{Foe, FoeState};
use crate::content::{AttackShape, Content, SpecialAttack};
use crate::room::{RoomEvent, RoomSim};
use crate::units::{Beats, Body, Direction, DistanceField, Ticks, Tile, TileSet, Trio};

const PAIRS: [[Body; 2]; 3] =
    [[Body::Hell, Body::Earth], [Body::Earth, Body::Moon], [Body::Hell, Body::Moon]];

/// What a foe keeps in mind while she warns of a special attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpecialAim {
    /// The body that it is aimed at, and where she stood.
    pub target: Option<(Body, Tile)>,
    pub grip: Option<Grip>,
    /// The accents that have answered it.
    pub answers: i32,
    /// What the warning gains for the steps that it takes to escape.
    pub(super) extra_warning: Beats,
}

impl Foe {
    /// Returns the special attack that she is warning of.
    pub fn special_warning(&self, content: &Content) -> Option<SpecialAttack> {
        match (self.state, self.attack(content).shape) {
            (FoeState::Warning { .. }, AttackShape::Special(special)) => Some(special),
            _ => None,
        }
    }

    /// Returns the grip of the attack that she is warning of.
    pub fn grip(&self) -> Option<Grip> {
        self.special.grip.filter(|_| matches!(self.state, FoeState::Warning { .. }))
    }
}

impl RoomSim {
    pub fn is_gripped(&self, body: Body, grip: Grip) -> bool {
        let facings = Trio::from_fn(|body| self.bodies[body].facing);
        self.party.is_standing(body) && grip.moves_to_escape(body, self.body_tiles(), facings) > 0
    }

    /// Returns her new aim and the tiles that she marks, if a body is there to attack.
    pub(super) fn aim_special(&self, foe: &mut Foe, special: SpecialAttack) -> Option<(Tile, TileSet)> {
        let attack = foe.attack(&self.content);
        let is_busy = |other: &Foe| {
            let follows = other.attack(&self.content).follows;
            other.id != foe.id
                && other.special_warning(&self.content).is_some_and(|it| it.takes_turns() || follows)
        };
        if special.takes_turns() && !attack.follows && self.foes.iter().any(is_busy) {
            return None;
        }
        let here = foe.tile;
        let tiles = self.body_tiles();
        let target = self.target_of(foe, special)?;
        let there = tiles[target];
        let grip = self.grip_of(special, target, here, attack.range);
        let steps = grip.map_or(0, |grip| self.steps_out_of(grip));
        if steps > self.content.rules.attacks.longest_escape {
            return None;
        }
        let aim =
            if special == SpecialAttack::Flanks { foe.aim } else { Direction::of(there - here).offset() };
        let is_marked = |tile: Tile| {
            let way = tile - here;
            match special {
                SpecialAttack::Fork => here.is_a_knights_move_from(tile),
                SpecialAttack::Halo => tile.reach_to(there) == 1 && self.body_at(tile).is_none(),
                SpecialAttack::Swoop | SpecialAttack::Burrow(_) => tile == there,
                SpecialAttack::Reap => {
                    way.along(aim) >= 0 && (1..=attack.range).contains(&tile.steps_to(here))
                }
                SpecialAttack::Flop(_) => tile.reach_to(there) <= 1,
                SpecialAttack::Flanks => way.across(aim).abs() == 1 && way.along(aim).abs() <= attack.range,
                SpecialAttack::Gaze | SpecialAttack::Circle | SpecialAttack::Thread => false,
            }
        };
        let marked =
            self.room.tiles().map(|(tile, _)| tile).filter(|&it| is_marked(it) && !self.is_solid(it));
        let zone = grip.map_or_else(|| marked.collect(), |grip| self.gripped_tiles(grip));
        // A combo keeps its pattern whoever has moved, and a halo is never on anybody.
        let needs_prey = special != SpecialAttack::Halo && (grip.is_some() || !attack.follows);
        if needs_prey && !self.party.standing().any(|body| zone.contains(tiles[body])) {
            return None;
        }
        foe.special =
            SpecialAim { target: Some((target, there)), grip, answers: 0, extra_warning: steps.into() };
        Some((aim, zone))
    }

    /// Keeps each grip's marks on its bodies, and foils the attacks that have been answered. This runs on each tick.
    pub(in crate::room) fn watch_warnings(&mut self) {
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            if matches!(foe.state, FoeState::Warning { .. }) && self.is_frozen(foe) {
                self.events.push(RoomEvent::Foiled { at: foe.tile });
                self.foes[index].interrupt(self.now, &self.content.rules.foes);
            } else if let Some(grip) = foe.grip() {
                let zone = self.gripped_tiles(grip);
                self.foes[index].zone = zone;
                if zone.is_empty() && grip.breaks() {
                    self.foil(index);
                }
            }
        }
    }

    /// Counts `body`'s accent as an answer to each foe who has called her.
    pub(in crate::room) fn answer_foes(&mut self, body: Body) {
        for index in 0..self.foes.len() {
            let foe = &mut self.foes[index];
            let Some(SpecialAttack::Flop(needed)) = foe.special_warning(&self.content) else { continue };
            if foe.special.target.is_some_and(|(called, _)| called == body) {
                foe.special.answers += 1;
                self.events.push(RoomEvent::Rang { body, at: foe.tile });
                if foe.special.answers >= needed {
                    self.foil(index);
                }
            }
        }
    }

    /// Moves her to the tile that she struck, or to a corner of it. She never cuts off a step that has begun.
    pub(super) fn land(&self, foe: &mut Foe) {
        let Some((target, aimed_at)) = foe.special.target.filter(|_| !foe.post.is_a_pen()) else { return };
        let spot = if foe.special.grip.is_some() { self.bodies[target].tile } else { aimed_at };
        let is_trodden = |tile: Tile| {
            Body::ALL.into_iter().flat_map(|body| self.footing(body)).any(|it| it.overlaps(tile))
        };
        let mut places = std::iter::once(spot).chain(Tile::DIAGONALS.map(|corner| spot + corner));
        let is_firm = |tile: Tile| self.room.ground(tile).is_firm();
        if let Some(tile) = places.find(|&it| is_firm(it) && self.is_vacant(it) && !is_trodden(it)) {
            foe.fly_to(tile, self.now, Ticks::HALF_BEAT);
        }
    }

    /// Calls off her attack. She goes on with her combo, or else is stunned.
    fn foil(&mut self, index: usize) {
        let foe = &mut self.foes[index];
        foe.state = FoeState::Roaming;
        foe.end_attack(&self.content);
        self.events.push(RoomEvent::Foiled { at: foe.tile });
        if !foe.is_mid_combo {
            self.party.on_foe(&mut foe.character, foe.tile).stun(self.content.rules.combat.stun.0 as i32);
        }
    }

    fn target_of(&self, foe: &Foe, special: SpecialAttack) -> Option<Body> {
        let attack = foe.attack(&self.content);
        let tiles = self.body_tiles();
        let distance = |&body: &Body| tiles[body].steps_to(foe.tile);
        let in_range =
            || self.party.standing().filter(|body| attack.follows || distance(body) <= attack.range);
        let heard = || {
            let before = foe.special.target.map(|(body, _)| body);
            before
                .filter(|&body| attack.follows && self.party.is_standing(body))
                .or_else(|| in_range().max_by_key(|&body| self.bodies[body].steered_at))
        };
        match special {
            SpecialAttack::Fork => {
                self.party.standing().find(|&it| foe.tile.is_a_knights_move_from(tiles[it]))
            }
            SpecialAttack::Halo | SpecialAttack::Swoop => heard(),
            SpecialAttack::Burrow(body) if self.party.is_standing(body) => in_range().next().and(Some(body)),
            SpecialAttack::Burrow(_) => in_range().next().filter(|_| !attack.follows),
            SpecialAttack::Reap | SpecialAttack::Flop(_) | SpecialAttack::Gaze => {
                in_range().min_by_key(distance)
            }
            SpecialAttack::Flanks | SpecialAttack::Thread => self.party.standing().min_by_key(distance),
            SpecialAttack::Circle => self.party.standing().max_by_key(|&it| steps_to_a_sister(it, tiles)),
        }
    }

    fn grip_of(&self, special: SpecialAttack, target: Body, from: Tile, range: i32) -> Option<Grip> {
        let tiles = self.body_tiles();
        match special {
            SpecialAttack::Gaze => {
                let on_all = Grip::Gaze { from, on: Trio([true; 3]) };
                let on = Trio::from_fn(|it| tiles[it].steps_to(from) <= range && self.is_gripped(it, on_all));
                Some(Grip::Gaze { from, on })
            }
            SpecialAttack::Circle => Some(Grip::Circle { over: target, reach: range }),
            SpecialAttack::Thread => {
                let pair = PAIRS.into_iter().min_by_key(|&[one, other]| tiles[one].steps_to(tiles[other]))?;
                Some(Grip::Thread { pair, length: range })
            }
            _ => None,
        }
    }

    /// Returns the steps that one body must walk, round whatever is in her way, to end `grip`.
    fn steps_out_of(&self, grip: Grip) -> i32 {
        if !grip.breaks() {
            return 0;
        }
        let tiles = self.body_tiles();
        let walk = |walker: Body| {
            let open =
                (self.walkable(walker) - TileSet::from_iter(tiles.0)) | TileSet::from_iter([tiles[walker]]);
            let frees_all = |&tile: &Tile| {
                let mut moved = tiles;
                moved[walker] = tile;
                Body::ALL.into_iter().all(|body| grip.moves_to_escape(body, moved, Trio::default()) == 0)
            };
            DistanceField::to(open.iter().filter(frees_all).collect(), open).at(tiles[walker])
        };
        Body::ALL.into_iter().map(walk).min().unwrap_or(0)
    }

    fn gripped_tiles(&self, grip: Grip) -> TileSet {
        let gripped = Body::ALL.into_iter().filter(|&body| self.is_gripped(body, grip));
        gripped.map(|body| self.bodies[body].tile).collect()
    }

    fn body_tiles(&self) -> Trio<Tile> {
        Trio::from_fn(|body| self.bodies[body].tile)
    }
}
