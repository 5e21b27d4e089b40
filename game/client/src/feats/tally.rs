//! Counts what the bodies do in one fight, from its events.

use hecatia_sim::room::{RoomEvent, RoomSim};
use hecatia_sim::units::{Beats, Body, Tile, TileSet, Trio};

use super::Measure;

#[derive(Clone, Copy, Debug, Default)]
pub struct FightTally {
    /// The most that each measure has reached.
    values: [u32; Measure::BeamStones as usize + 1],
    /// The body who hit last, and her hits since a sister's.
    solo: Option<(Body, u32)>,
    strides: Trio<Stride>,
    /// Whether the fight had ended by the last frame. The events of the frame that ends it still count.
    is_over: bool,
}

/// A body's walk in one direction with no beat left out.
#[derive(Clone, Copy, Debug, Default)]
struct Stride {
    way: Tile,
    last_beat: i64,
    tiles: u32,
}

impl FightTally {
    pub fn read(&self, measure: Measure) -> Option<u32> {
        self.values.get(measure as usize).copied()
    }

    pub fn watch(&mut self, sim: &RoomSim) {
        let is_a_fight = sim.room.puzzle.is_none() && sim.room.is_a_fight(&sim.content);
        if std::mem::replace(&mut self.is_over, sim.outcome.is_some()) || !is_a_fight {
            return;
        }
        for &event in &sim.events {
            match event {
                RoomEvent::Struck { .. } => self.add(Measure::Blows),
                RoomEvent::Foiled { .. } => self.add(Measure::Foils),
                RoomEvent::Hit { by, .. } => self.hit(by, sim),
                RoomEvent::Stepped { body, from, to, beat } => self.step(body, to - from, beat),
                RoomEvent::Bombed(bomb) => self.raise(Measure::BombSize, bomb.cost().unsigned_abs()),
                RoomEvent::Trinity { corners, zone } => self.trinity(corners, zone, sim),
                _ => {}
            }
        }
    }

    fn hit(&mut self, by: Body, sim: &RoomSim) {
        let stances = Body::ALL.map(|body| sim.party[body].stance);
        if stances.iter().all(|stance| stance.is_in_line) {
            self.add(Measure::HitsInLine);
        }
        if stances.iter().all(|stance| stance.is_apart) {
            self.add(Measure::HitsApart);
        }
        let hits = self.solo.filter(|&(body, _)| body == by).map_or(1, |(_, hits)| hits + 1);
        self.solo = Some((by, hits));
        self.raise(Measure::Solo, hits);
    }

    fn step(&mut self, body: Body, way: Tile, Beats(beat): Beats) {
        let stride = &mut self.strides[body];
        // A half step may leave her on her tile.
        if way == Tile::default() {
            return;
        }
        let goes_on = stride.way == way && beat <= stride.last_beat + 1;
        *stride = Stride { way, last_beat: beat, tiles: if goes_on { stride.tiles + 1 } else { 1 } };
        self.raise(Measure::Stride, self.strides[body].tiles);
    }

    fn trinity(&mut self, Trio([a, b, c]): Trio<Tile>, zone: TileSet, sim: &RoomSim) {
        let has_just_fallen = |at| sim.events.contains(&RoomEvent::StoneFell { at });
        let stones = sim
            .stones
            .iter()
            .filter(|stone| zone.contains(stone.tile) && (stone.is_standing() || has_just_fallen(stone.tile)))
            .count() as u32;
        self.raise(Measure::TrinityTiles, zone.len() as u32);
        self.raise(Measure::TrinityStones, stones);
        let (one, other) = (b - a, c - a);
        if one.x * other.y == one.y * other.x {
            self.raise(Measure::BeamStones, stones);
        }
    }

    fn add(&mut self, measure: Measure) {
        self.values[measure as usize] += 1;
    }

    fn raise(&mut self, measure: Measure, to: u32) {
        self.values[measure as usize] = self.values[measure as usize].max(to);
    }
}
