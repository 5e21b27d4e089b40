//! The striding trio. A step goes two tiles, over whatever is low, and kicks a foe or a stone that it clears.
//!
//! A step that doubles back goes one tile, so no tile is out of reach for its parity.

use super::AspectEvent;
use crate::content::CharmCause;
use crate::room::{Foe, GoalState, RoomSim};
use crate::units::{Aspect, Beats, Body, EightWayDirection, Step, Tile, TileSet, Trio};

/// A volley that lands within this time is worse to stop on than a later one.
const SOON: Beats = Beats(2);

/// What decides the length of one body's strides, as the room stands. The picture, the bots and the solver ask it too.
#[derive(Clone, Copy, Debug)]
pub struct StrideMap {
    /// The tiles that she can land on. She could walk to each, so that no stride maroons her.
    pub open: TileSet,
    /// The tiles that she can clear.
    low: TileSet,
    /// The tiles that will be hit soon, and those that will be at all. She pulls up short of a worse tile.
    marked: [TileSet; 2],
    /// With half steps she has two steps a beat, and each is one tile unless it is a vault.
    only_vaults: bool,
}

impl StrideMap {
    /// Whether a step from `from` goes two tiles. Any other is a plain step. `last` is the way that she last moved.
    pub fn is_long(&self, from: Tile, heading: EightWayDirection, last: Tile, sisters: TileSet) -> bool {
        let way = heading.offset();
        let (over, landing) = (from + way, from + way * 2);
        let sides = heading.aside.into_iter().flat_map(|aside| [aside, heading.direction]);
        let mut corners = sides.flat_map(|side| [from.toward(side), over.toward(side)]);
        let is_free = |tile| self.open.contains(tile) && !sisters.contains(tile);
        if !is_free(landing) || !self.low.contains(over) || !corners.all(|tile| self.low.contains(tile)) {
            return false;
        }
        let pulls_up = self.marked.iter().any(|marked| marked.contains(landing) && !marked.contains(over));
        !is_free(over) || !(self.only_vaults || pulls_up || way == last * -1)
    }

    /// Returns where a step from `from` leaves her.
    pub fn landing(&self, from: Tile, heading: EightWayDirection, last: Tile, sisters: TileSet) -> Tile {
        let next = from + heading.offset();
        if self.is_long(from, heading, last, sisters) {
            next + heading.offset()
        } else if self.open.contains(next) && !sisters.contains(next) {
            next
        } else {
            from
        }
    }
}

impl RoomSim {
    pub fn stride_map(&self, body: Body) -> StrideMap {
        let foes: TileSet = self.foes.iter().flat_map(Foe::tiles).collect();
        let low = self.room.tiles().filter(|(_, ground)| !ground.is_solid() && !ground.is_a_pen());
        // The round stone is pushed, and not vaulted.
        let round = match self.goal.state {
            GoalState::Push(push) => self.stones.get(push.stone).map(|stone| stone.tile),
            _ => None,
        };
        StrideMap {
            open: TileSet::from_iter([self.bodies[body].tile]).spread(self.walkable(body)) - foes,
            low: low.map(|(tile, _)| tile).filter(|&tile| Some(tile) != round).collect(),
            marked: [Some(SOON), None].map(|within| self.unsafe_tiles(within)),
            only_vaults: self.options.half_steps,
        }
    }

    /// Keeps a step for the next tick, by which the rest of its chord has come.
    pub(in crate::room) fn queue_stride(&mut self, body: Body, step: Step) {
        if self.aspect_state.strides[body].is_some() {
            self.take_strides();
        }
        let state = &mut self.bodies[body];
        state.facing = step.style.facing().unwrap_or(state.facing);
        self.aspect_state.strides[body] = Some(step);
    }

    /// Takes the steps that were kept, the foremost first, so that a line keeps its shape.
    pub(in crate::room) fn take_strides(&mut self) {
        let steps = std::mem::take(&mut self.aspect_state.strides);
        if steps == Trio::default() {
            return;
        }
        let mut file = Body::ALL;
        file.sort_by_key(|&body| {
            steps[body].map(|it| -self.bodies[body].tile.along(it.style.heading.offset()))
        });
        for body in file {
            if let Some(step) = steps[body] {
                self.take_stride(body, step);
            }
        }
    }

    fn take_stride(&mut self, body: Body, step: Step) {
        let (from, facing) = (self.bodies[body].tile, self.bodies[body].facing);
        let heading = step.style.heading;
        let sisters = self.bodies.0.iter().map(|state| state.tile).collect();
        let last = self.aspect_state.last_strides[body];
        if self.aspect() == Aspect::Striding && self.stride_map(body).is_long(from, heading, last, sisters) {
            let over = from + heading.offset();
            let power = self.trio_rules().map_or(0, |rules| rules.striding.vault_power);
            self.bodies[body].steered_at = self.now;
            self.advance_by(body, step, 4);
            self.take_all(body, |pickup| pickup.tile == over);
            let is_a_kick = self.party.is_standing(body) && self.target_at(over).is_some();
            let has_hit = is_a_kick && self.strike_by_aspect(body, TileSet::from_iter([over]), power);
            self.cause(if has_hit { CharmCause::Blow } else { CharmCause::Step }, body, Some(over));
            self.report_aspect(AspectEvent::Strode { over, has_hit }, body);
        } else {
            self.step(body, step);
        }
        // She may have been turned since the step was kept.
        self.bodies[body].facing = facing;
        if self.bodies[body].tile != from {
            self.aspect_state.last_strides[body] = heading.offset();
        }
    }
}
