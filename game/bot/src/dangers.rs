//! Works out which tiles are about to be hit, and when, from the foes' timers and the shots' speeds.

use hecatia_sim::room::{FoeState, RoomSim};
use hecatia_sim::units::{DistanceField, Ticks, Tile, TileSet};

use super::dance::Landings;

/// An attack that is this far past a tile will not catch whoever steps on to it.
const GONE_BY: Ticks = Ticks(10);
/// The beats that a slow attack is followed for. A marcher's whole lane is marked, and most of it is safe for long.
const FORESIGHT: i64 = 3;

pub struct Dangers {
    /// The beats, after the one being played, until each tile is hit.
    pub due: DistanceField,
    pub marked: TileSet,
    /// A spell card's volleys, which are not among the marks.
    pub landings: Landings,
}

impl Dangers {
    pub fn none() -> Self {
        Self { due: DistanceField::empty(), marked: TileSet::default(), landings: Landings::default() }
    }

    /// Finds the dangers to a stroke that is made on the room's tick `playing`.
    pub fn seen(sim: &RoomSim, playing: Ticks) -> Self {
        let mut dangers = Self { landings: Landings::seen(sim, playing), ..Self::none() };
        let mut mark = |tile: Tile, hit: Ticks| {
            if hit + GONE_BY >= playing {
                dangers.due.lower(tile, (hit - playing).beat().0 as i32);
                dangers.marked.insert(tile);
            }
        };
        // No tile is safe from a grip, so the scorer of chords weighs those itself.
        for foe in sim.foes.iter().filter(|foe| foe.grip().is_none()) {
            let begins = match foe.state {
                FoeState::Warning { until } => until.ticks(),
                FoeState::Charging { .. } => foe.arrives.max(sim.now),
                _ => continue,
            };
            let per_tile = Ticks::BEAT.0 / i64::from(foe.attack(&sim.content).speed);
            for (tile, stride) in sim.marked_by(foe) {
                let flight =
                    stride.map_or(Ticks(0), |_| Ticks(per_tile * i64::from(tile.reach_to(foe.tile) - 1)));
                if per_tile < Ticks::BEAT.0 || flight.beat().0 < FORESIGHT {
                    mark(tile, begins + flight);
                }
            }
        }
        if let Some((tiles, due)) = sim.failing_floor() {
            for tile in tiles.iter() {
                mark(tile, due);
            }
        }
        for (_, beat, zone) in sim.hazard_marks() {
            for tile in zone.iter() {
                mark(tile, beat.ticks());
            }
        }
        for warning in &sim.goal.warnings {
            warning.zone.iter().for_each(|tile| mark(tile, warning.due.ticks()));
        }
        for warning in &sim.run_rules.marks {
            for tile in warning.zone.iter() {
                mark(tile, warning.due.ticks());
            }
        }
        for shot in sim.shots.iter().filter(|shot| shot.owner().is_none()) {
            let flight = std::iter::successors(Some(shot.position), |&at| Some(at + shot.velocity));
            for (ticks, at) in (0..shot.ticks_left.0).zip(flight) {
                mark(at.tile(), sim.now + Ticks(ticks));
            }
        }
        dangers
    }
}
