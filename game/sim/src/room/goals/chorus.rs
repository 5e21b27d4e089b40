//! Warded stones that sing a round at the bodies, a line at each in turn. Every verse bursts a singer.

use super::{GoalEvent, GoalWarning};
use crate::content::rules::ChorusRules;
use crate::room::RoomSim;
use crate::units::{Beats, Body, Ticks, Tile, TileSet, Trio};

#[derive(Debug)]
pub struct Chorus {
    pub rules: ChorusRules,
    pub verse_ends: Beats,
    /// Whether nobody has been hurt in this verse.
    pub is_clean: bool,
    next_line: Beats,
    lines: usize,
}

impl Chorus {
    pub(super) fn new(rules: ChorusRules, sim: &mut RoomSim) -> Self {
        sim.ward_stones();
        for stone in &mut sim.stones {
            stone.is_barren = true;
        }
        let next_line = (sim.now.beat() + Beats::BAR).ceil_to_bar();
        Self {
            verse_ends: next_line + rules.warning + rules.verse,
            is_clean: true,
            next_line,
            lines: 0,
            rules,
        }
    }

    pub(super) fn tick(&mut self, sim: &mut RoomSim) {
        self.is_clean &= sim.bodies.0.iter().all(|state| state.hurt_at != Some(sim.now));
        if sim.now.within_beat() != Ticks(0) {
            return;
        }
        while let Some(GoalWarning { zone, from, .. }) = sim.take_due_warning() {
            sim.report_goal(GoalEvent::Sang(zone), from);
            sim.threaten_by_goal(zone, from, self.rules.blow);
        }
        let beat = sim.now.beat();
        if beat >= self.verse_ends {
            for _ in 0..self.bursting() {
                if let Some(index) = sim.next_stone() {
                    sim.smite(index, sim.stones[index].tile);
                }
            }
            self.verse_ends = beat + self.rules.verse;
            self.is_clean = true;
        }
        if beat >= self.next_line {
            self.next_line = beat + sim.allowing_for_dancers(self.rules.every);
            self.mark_line(sim);
            self.lines += 1;
        }
    }

    /// Returns how many singers this verse will burst, as things stand.
    pub fn bursting(&self) -> usize {
        if self.is_clean { self.rules.clean_verse } else { 1 }
    }

    /// Marks a row or a column through the body whose turn it is, if one step takes everybody on it to safety.
    fn mark_line(&self, sim: &mut RoomSim) {
        // They take a breath after each round, until half of them are gone.
        let breaths = usize::from(2 * sim.stones_left() > sim.stones.len());
        let Some(&body) = Body::ALL.get(self.lines % (Body::ALL.len() + breaths)) else { return };
        let singers = sim.stones.iter().filter(|stone| stone.is_standing()).map(|stone| stone.tile);
        let Some(from) = singers.cycle().nth(self.lines % sim.stones.len().max(1)) else { return };
        let Tile { x, y } = sim.bodies[body].tile;
        let size = sim.room.size();
        let mut lines = [
            TileSet::rectangle(Tile::new(0, y), Tile::new(size.x, 1)),
            TileSet::rectangle(Tile::new(x, 0), Tile::new(1, size.y)),
        ];
        lines.rotate_left(self.lines % 2);
        let zones = lines.map(|line| line.iter().filter(|&tile| !sim.is_solid(tile)).collect::<TileSet>());
        let zone = zones.into_iter().find(|&zone| sim.can_escape(zone, Trio([true; 3]), 1));
        let can_sing = sim.party.is_standing(body) && sim.goal.warnings.len() < GoalWarning::MOST;
        let Some(zone) = zone.filter(|_| can_sing) else { return };
        let began = sim.now.beat();
        let due = began + sim.allowing_for_dancers(self.rules.warning);
        sim.goal.warnings.push(GoalWarning { zone, from, began, due });
        sim.report_goal(GoalEvent::Inhaled, from);
    }
}
