//! Junko's lantern. Moths fly at it down four lanes, and those that are stopped feed the light that breaks the stones.

use super::{GoalEvent, GoalState};
use crate::content::rules::LanternRules;
use crate::room::RoomSim;
use crate::units::{Beats, Body, Direction, Ticks, Tile, TileSet};

/// No flight sets out while there would be more than this.
const MOST_MOTHS: usize = 32;

#[derive(Debug)]
pub struct Lantern {
    pub tile: Tile,
    pub rules: LanternRules,
    pub flames: i32,
    /// The moths that have been stopped since it last broke a stone.
    pub fed: i32,
    pub moths: Vec<Moth>,
    pub hit_at: Option<Ticks>,
    next_flight: Beats,
    has_begun: bool,
    last_lane: Option<Direction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moth {
    pub tile: Tile,
    /// The side of the lantern that it comes from.
    pub lane: Direction,
    /// Until this beat it is only a warning.
    pub appears_on: Beats,
    pub moves_on: Beats,
}

impl Lantern {
    pub(super) fn new(rules: LanternRules, sim: &mut RoomSim) -> Self {
        sim.ward_stones();
        Self {
            tile: sim.room.goal.lantern().unwrap_or_default(),
            flames: rules.flames,
            fed: 0,
            moths: Vec::with_capacity(MOST_MOTHS),
            hit_at: None,
            next_flight: (sim.now.beat() + rules.first_flight).ceil_to_bar(),
            has_begun: false,
            last_lane: None,
            rules,
        }
    }

    pub(super) fn tick(&mut self, sim: &mut RoomSim) {
        let bodies = sim.party.standing().flat_map(|body| sim.bodies[body].spot().tiles()).collect();
        self.stop_moths(bodies, sim);
        if sim.now.within_beat() != Ticks(0) {
            return;
        }
        self.move_moths(sim);
        if self.fed >= self.rules.moths_a_stone
            && let Some(index) = sim.next_stone()
        {
            self.fed -= self.rules.moths_a_stone;
            sim.smite(index, self.tile);
        }
        // The first flight comes sooner once somebody is there to meet it.
        let is_near = |body| sim.bodies[body].tile.steps_to(self.tile) <= self.rules.lane as i32 / 2;
        if !self.has_begun && sim.party.standing().any(is_near) {
            self.next_flight = self.next_flight.min(sim.now.beat().ceil_to_bar());
        }
        if sim.now.beat() >= self.next_flight {
            self.has_begun = true;
            self.send_flight(sim);
        }
    }

    /// Each flame that is left heals the three.
    pub(super) fn end(&mut self, sim: &mut RoomSim) {
        self.moths.clear();
        if sim.are_doors_open() {
            sim.report_goal(GoalEvent::LanternKept, self.tile);
            for body in Body::ALL {
                sim.party.on(body).heal(self.flames * self.rules.flame_heals);
            }
        }
    }

    fn stop_moths(&mut self, tiles: TileSet, sim: &mut RoomSim) {
        let beat = sim.now.beat();
        for moth in self.moths.extract_if(.., |moth| beat >= moth.appears_on && tiles.contains(moth.tile)) {
            self.fed += 1;
            sim.report_goal(GoalEvent::MothFell, moth.tile);
        }
    }

    fn move_moths(&mut self, sim: &mut RoomSim) {
        let beat = sim.now.beat();
        for moth in self.moths.iter_mut().filter(|moth| beat >= moth.moves_on) {
            moth.tile = moth.tile - moth.lane.offset();
            moth.moves_on = beat + self.rules.pace;
        }
        let arrived = self.moths.extract_if(.., |moth| moth.tile == self.tile).count() as i32;
        if arrived == 0 {
            return;
        }
        self.flames = (self.flames - arrived).max(0);
        self.hit_at = Some(sim.now);
        sim.report_goal(GoalEvent::FlameLost, self.tile);
        for body in Body::ALL.into_iter().filter(|_| self.flames == 0) {
            sim.party.on(body).add_stress(self.rules.stress);
        }
    }

    /// Sends moths down another lane than the last, and most often one that nobody stands in.
    fn send_flight(&mut self, sim: &mut RoomSim) {
        let beat = sim.now.beat();
        let lane = |way| sim.room.lane(self.tile, way).take(self.rules.lane);
        let weights = Direction::ALL.map(|way| {
            let weight = match lane(way).any(|tile| sim.body_at(tile).is_some()) {
                _ if self.last_lane == Some(way) => 0,
                true => 1,
                false => self.rules.unguarded_weight,
            };
            lane(way).last().map(|end| ((way, end), weight))
        });
        let chosen = sim.dice.weighted(weights.into_iter().flatten());
        self.last_lane = chosen.map(|(way, _)| way);
        self.next_flight = beat + self.rules.every;
        let has_space = self.moths.len() + self.rules.moths as usize <= MOST_MOTHS;
        let Some((lane, tile)) = chosen.filter(|_| has_space) else { return };
        for place in 0..self.rules.moths {
            let appears_on =
                beat + sim.allowing_for_dancers(self.rules.warning) + Beats(place * self.rules.pace.0);
            self.moths.push(Moth { tile, lane, appears_on, moves_on: appears_on + self.rules.pace });
        }
        sim.report_goal(GoalEvent::MothsCame, tile);
    }
}

impl RoomSim {
    /// Stops the moths on `tiles`, which a shot or a blast has reached.
    pub(in crate::room) fn stop_moths(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        if self.moths().is_empty() {
            return;
        }
        let mut state = std::mem::take(&mut self.goal.state);
        if let GoalState::Lantern(lantern) = &mut state {
            lantern.stop_moths(tiles.into_iter().collect(), self);
        }
        self.goal.state = state;
    }

    pub fn moths(&self) -> &[Moth] {
        if let GoalState::Lantern(lantern) = &self.goal.state { &lantern.moths } else { &[] }
    }
}
