//! Changes an arena with its boss's phases, after a warning, and moves anybody whom that would trap.

use super::{Foe, RoomEvent, RoomSim};
use crate::content::Stat;
use crate::units::{Body, Ground, Ticks, Tile, TileSet};
use crate::world::Arena;

/// Which of its maps an arena has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ArenaState {
    pub phase: usize,
    /// The map before this one, and when it gave way.
    pub last: Option<(usize, Ticks)>,
    /// The map that is being warned of, and when it comes.
    pub next: Option<(usize, Ticks)>,
    /// The tiles that will be solid as soon as no foe is on them.
    waiting: TileSet,
}

impl RoomSim {
    /// Returns the floor that is about to be lost, and when it will be.
    pub fn failing_floor(&self) -> Option<(TileSet, Ticks)> {
        let (arena, (next, due)) = self.room.arena.as_ref().zip(self.arena.next)?;
        Some((arena.floor(self.arena.phase) - arena.floor(next), due))
    }

    /// Suits the boss to the party, as her arena asks.
    pub(super) fn scale_boss(&mut self) {
        let Some(scale) = self.room.arena.as_ref().map(|arena| arena.scale) else { return };
        let scaled = |bonus: i32, percent: i32| (100 + bonus) * percent / 100 - 100;
        for foe in self.foes.iter_mut().filter(|foe| self.content.foe(foe.kind).mini_boss) {
            let bonus = &mut foe.character.own[Stat::MaxHp as usize];
            *bonus = scaled(*bonus, scale.hp);
        }
        let damage = &mut self.party.difficulty.damage;
        *damage = scaled((*damage).into(), scale.damage).try_into().unwrap_or(i16::MAX);
    }

    /// Follows the boss's phase. This runs on each beat.
    pub(super) fn work_arena(&mut self) {
        let Some(arena) = &self.room.arena else { return };
        // Once she has fallen the first map comes back, so that every door can be reached.
        if self.are_doors_open() {
            self.arena.next = None;
            if self.arena.phase != 0 {
                self.change_arena(0);
            }
            return;
        }
        let wanted = self.mini_boss().map(|boss| boss.phase.min(arena.phases.len() - 1));
        match (self.arena.next, wanted) {
            (Some((next, due)), _) if self.now >= due => self.change_arena(next),
            (None, Some(wanted)) if wanted != self.arena.phase => {
                self.arena.next = Some((wanted, self.now + self.allowing_for_dancers(arena.warning).ticks()));
                self.events.push(RoomEvent::ArenaWarned);
            }
            _ if !self.arena.waiting.is_empty() => self.lay_arena(),
            _ => {}
        }
    }

    /// Gives the arena the map of `phase` at once.
    pub(super) fn change_arena(&mut self, phase: usize) {
        let Some(arena) = &self.room.arena else { return };
        let phase = phase.min(arena.phases.len() - 1);
        let waiting = Arena::tiles().filter(|&tile| arena.ground(phase, tile) != Ground::Wall).collect();
        self.arena = ArenaState { phase, last: Some((self.arena.phase, self.now)), next: None, waiting };
        self.lay_arena();
        self.events.push(RoomEvent::ArenaChanged);
    }

    fn lay_arena(&mut self) {
        for tile in std::mem::take(&mut self.arena.waiting).iter() {
            let Some(arena) = &self.room.arena else { return };
            let ground = arena.ground(self.arena.phase, tile);
            if ground.is_solid() && self.foes.iter().any(|foe| foe.covers(tile)) {
                self.arena.waiting.insert(tile);
            } else {
                self.room.set(tile, ground);
            }
        }
        let floor = self.room.arena.as_ref().map(|arena| arena.floor(self.arena.phase)).unwrap_or_default();
        for body in Body::ALL {
            self.rescue(body, floor);
        }
    }

    /// Carries her to the nearest free tile of `floor`, unless she can walk to it from where she is.
    fn rescue(&mut self, body: Body, floor: TileSet) {
        let within_reach = floor.spread(self.walkable(body));
        let is_safe = |tile: Tile| within_reach.contains(tile) || self.room.ground(tile).door().is_some();
        if self.bodies[body].spot().tiles().all(is_safe) {
            return;
        }
        let from = self.bodies[body].tile;
        let foes: TileSet = self.foes.iter().flat_map(Foe::tiles).collect();
        let is_free = |&tile: &Tile| !self.is_solid(tile) && self.body_at(tile).is_none_or(|it| it == body);
        if let Some(to) = (floor - foes).iter().filter(is_free).min_by_key(|tile| tile.steps_to(from)) {
            self.bodies[body].carry_to(to, self.now);
            self.events.push(RoomEvent::Blinked { from, to });
        }
    }
}
