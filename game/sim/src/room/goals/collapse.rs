//! A floor whose slabs fall away on each bar line, and come back a few bars later.

use super::{GoalEvent, GoalWarning};
use crate::content::rules::CollapseRules;
use crate::room::RoomSim;
use crate::units::{Beats, Body, Ground, Tile, TileSet, Trio};

/// No slab is marked that would leave a body further than this from firm floor.
const ESCAPE_STEPS: i32 = 2;

#[derive(Debug)]
pub struct Collapse {
    pub pits: Vec<Pit>,
    rules: CollapseRules,
    /// The room's ground before anything fell.
    rows: Vec<Vec<Ground>>,
    /// The tiles that may fall.
    loose: TileSet,
    next_marks: Beats,
    turns: usize,
}

/// The tiles that fell on one bar line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pit {
    pub zone: TileSet,
    pub fell_on: Beats,
    pub mends_on: Beats,
}

impl Collapse {
    pub(super) fn new(rules: CollapseRules, sim: &RoomSim) -> Self {
        Self {
            pits: Vec::with_capacity(2 + (rules.stays.0 / Beats::BAR.0) as usize),
            rows: sim.room.rows.clone(),
            loose: sim.room.main_floor() - sim.room.reserved_tiles(),
            next_marks: (sim.now.beat() + Beats::BAR).ceil_to_bar(),
            turns: 0,
            rules,
        }
    }

    /// Returns the tiles that are down.
    pub fn fallen(&self) -> TileSet {
        self.pits.iter().fold(TileSet::default(), |all, pit| all | pit.zone)
    }

    pub(super) fn pass_beat(&mut self, sim: &mut RoomSim) {
        let beat = sim.now.beat();
        self.mend(|pit| beat >= pit.mends_on, sim);
        self.lift_out(sim);
        if let Some(GoalWarning { zone, from, .. }) = sim.take_due_warning() {
            for tile in zone.iter() {
                sim.room.set(tile, Ground::Hole);
            }
            self.pits.push(Pit { zone, fell_on: beat, mends_on: beat + self.rules.stays });
            sim.report_goal(GoalEvent::FloorFell(zone), from);
            let floaters = Body::ALL.into_iter().filter(|&body| floats(body, sim));
            let under_floaters = floaters.flat_map(|body| sim.bodies[body].spot().tiles()).collect();
            sim.threaten_by_goal(zone - under_floaters, from, self.rules.blow);
        }
        if beat >= self.next_marks {
            self.mark_slabs(sim);
        }
    }

    pub(super) fn mend(&mut self, is_due: impl Fn(&Pit) -> bool, sim: &mut RoomSim) {
        for tile in self.pits.extract_if(.., |pit| is_due(pit)).flat_map(|pit| pit.zone.iter()) {
            sim.room.set(tile, self.rows[tile.y as usize][tile.x as usize]);
        }
    }

    /// Marks the slab under each body in turn, and others by chance.
    fn mark_slabs(&mut self, sim: &mut RoomSim) {
        let began = sim.now.beat();
        let due = began + sim.allowing_for_dancers(Beats::BAR);
        self.next_marks = due;
        self.turns += 1;
        let at_risk = Trio::from_fn(|body| !floats(body, sim));
        let quarry = Body::ALL[self.turns % Body::ALL.len()];
        let under = Some(sim.bodies[quarry].tile).filter(|_| at_risk[quarry]);
        let loose = self.loose - self.fallen();
        let size = self.rules.slab;
        let mut zone = TileSet::default();
        for slab in 0..=self.rules.slabs {
            let tile = under.filter(|_| slab == 0).or_else(|| sim.dice.choose((loose - zone).iter()));
            let Some(Tile { x, y }) = tile else { break };
            let corner = Tile::new(x - x % size, y - y % size);
            let wider = zone | (TileSet::rectangle(corner, Tile::new(size, size)) & loose);
            zone = if sim.can_escape(wider, at_risk, ESCAPE_STEPS) { wider } else { zone };
        }
        if let Some(from) = zone.iter().next() {
            sim.goal.warnings.push(GoalWarning { zone, from, began, due });
            sim.report_goal(GoalEvent::FloorCracked, from);
        }
    }

    /// Sets whoever has fallen in on the nearest floor.
    fn lift_out(&self, sim: &mut RoomSim) {
        let fallen = self.fallen();
        for body in Body::ALL {
            let is_in = sim.footing(body).iter().all(|spot| spot.tiles().any(|tile| fallen.contains(tile)));
            if !is_in || floats(body, sim) {
                continue;
            }
            let here = sim.bodies[body].tile;
            let firm = (self.loose - fallen).iter().filter(|&tile| sim.is_vacant(tile));
            if let Some(tile) = firm.min_by_key(|tile| tile.steps_to(here)) {
                sim.carry(body, tile);
            }
        }
    }
}

fn floats(body: Body, sim: &RoomSim) -> bool {
    sim.content.cast.bodies[body].crosses == Ground::Hole
}
