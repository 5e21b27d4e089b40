//! Stones that leap away on the bar line, unless crossfire pins them or a body stands where they would land.

use super::GoalEvent;
use crate::content::rules::FleeingRules;
use crate::room::{RoomSim, Stone};
use crate::units::{Beats, Direction, Ticks, Tile, TileSet};

#[derive(Debug)]
pub struct Fleeing {
    /// One for each stone.
    pub runners: Vec<Runner>,
    rules: FleeingRules,
    floor: TileSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    Resting,
    Crouching { to: Tile, leaps_on: Beats },
    Pinned { until: Beats },
}

impl Fleeing {
    pub(super) fn new(rules: FleeingRules, sim: &RoomSim) -> Self {
        Self { runners: vec![Runner::Resting; sim.stones.len()], floor: sim.room.main_floor(), rules }
    }

    pub(super) fn pass_beat(&mut self, sim: &mut RoomSim) {
        let beat = sim.now.beat();
        for index in 0..sim.stones.len() {
            let stone = &sim.stones[index];
            let at = stone.tile;
            let pinned = Runner::Pinned { until: beat + self.rules.pinned };
            let before = self.runners[index];
            let after = match before {
                _ if !stone.is_standing() => Runner::Resting,
                _ if self.is_in_crossfire(stone, sim) => pinned,
                Runner::Pinned { until } if beat < until => before,
                Runner::Crouching { leaps_on, .. } if beat < leaps_on => before,
                Runner::Crouching { to, .. } if !sim.is_vacant(to) => pinned,
                Runner::Crouching { to, .. } => {
                    sim.stones[index].move_to(to, sim.now);
                    sim.report_goal(GoalEvent::Leapt, at);
                    Runner::Resting
                }
                _ if self.is_scared(stone, sim) => self.crouch(at, sim),
                _ => Runner::Resting,
            };
            let is_pinned = |runner| matches!(runner, Runner::Pinned { .. });
            if is_pinned(after) && !is_pinned(before) {
                sim.report_goal(GoalEvent::Pinned, at);
            }
            sim.stones[index].takes =
                if is_pinned(after) { self.rules.pinned_takes } else { Stone::TAKES_ALL };
            self.runners[index] = after;
        }
    }

    fn is_in_crossfire(&self, stone: &Stone, sim: &RoomSim) -> bool {
        // Hits from before its last leap came from other sides.
        let since = (sim.now - self.rules.crossfire.ticks()).max(stone.moved_at);
        let hitters = stone.hit_by.iter().filter(|(_, at)| at.is_some_and(|at| at > since));
        let mut sides = hitters.map(|(body, _)| Direction::of(sim.bodies[body].tile - stone.tile));
        sides.next().is_some_and(|first| sides.any(|side| side != first))
    }

    fn is_scared(&self, stone: &Stone, sim: &RoomSim) -> bool {
        stone.hit_at.is_some_and(|at| sim.now <= at + Ticks::BEAT)
            || sim.party.standing().any(|body| sim.bodies[body].tile.steps_to(stone.tile) <= self.rules.scare)
    }

    /// Chooses a clearing to land in, out of the bodies' lines if it can. So no stone ever blocks a way.
    fn crouch(&self, from: Tile, sim: &mut RoomSim) -> Runner {
        let landings = self.runners.iter().filter_map(|runner| match runner {
            Runner::Crouching { to, .. } => Some(*to),
            _ => None,
        });
        let others = sim.stones.iter().filter(|it| it.is_whole() && it.tile != from).map(|it| it.tile);
        let clearings = sim.room.clearings(self.floor - others.chain(landings).collect())
            - sim.room.reserved_tiles()
            - sim.stones.iter().map(|stone| stone.tile).collect();
        let leap = self.rules.leap.least..=self.rules.leap.most;
        let bodies = sim.bodies.0.each_ref().map(|state| state.tile);
        let open: TileSet =
            clearings.iter().filter(|&it| leap.contains(&it.steps_to(from)) && sim.is_vacant(it)).collect();
        let is_safe = |tile: &Tile| {
            bodies.iter().all(|it| it.x != tile.x && it.y != tile.y && it.steps_to(*tile) > self.rules.scare)
        };
        let safe = sim.dice.choose(open.iter().filter(is_safe));
        let Some(to) = safe.or_else(|| sim.dice.choose(open.iter())) else { return Runner::Resting };
        sim.report_goal(GoalEvent::Startled, from);
        let warning = sim.allowing_for_dancers(self.rules.warning);
        Runner::Crouching { to, leaps_on: (sim.now.beat() + warning).ceil_to_bar() }
    }
}
