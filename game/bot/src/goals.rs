//! What a fight's goal asks of a bot: what to shoot at, where to stand, and which key answers a call.

use hecatia_sim::room::{FoeState, GoalState, RoomSim};
use hecatia_sim::units::{Beats, Body, Direction, Tile, TileSet};

use super::dangers::Dangers;
use super::floor;

/// Bodies are shared out among at most this many foes.
const MOST_MARKS: usize = 4;

/// Returns what to share out among the bodies, if that is not the stones.
pub fn marks(sim: &RoomSim) -> Option<Vec<TileSet>> {
    let alone = |tile: Tile| TileSet::from_iter([tile]);
    match &sim.goal.state {
        GoalState::Waves(waves) => {
            let keepers = waves.keepers(sim).filter(|(foe, _)| !matches!(foe.state, FoeState::Down { .. }));
            Some(keepers.map(|(foe, _)| alone(foe.tile)).collect::<Vec<_>>()).filter(|it| !it.is_empty())
        }
        GoalState::Chorus(_) => {
            let foes =
                sim.foes.iter().filter(|foe| !matches!(foe.state, FoeState::Hiding | FoeState::Down { .. }));
            Some(foes.take(MOST_MARKS).map(|foe| alone(foe.tile)).collect())
        }
        GoalState::Lantern(_) => places(sim, Body::Hell),
        GoalState::Push(_) => Some(Vec::new()),
        GoalState::Standing | GoalState::Fleeing(_) | GoalState::Echo(_) | GoalState::Collapse(_) => None,
    }
}

/// Returns the places that `body` might stand in, if the goal is met by standing and not by shooting.
pub fn places(sim: &RoomSim, body: Body) -> Option<Vec<TileSet>> {
    match &sim.goal.state {
        GoalState::Push(_) => {
            let hers = sim.track_ahead().find(|&step| sim.may_push(body, step));
            let place = pushed_into(sim, body).or(hers.map(|step| step.post()));
            // One whose legs are done makes way for the next sister.
            let busy = TileSet::from_iter(sim.track_ahead().map(|step| step.post()).take(1)).grown().grown();
            Some(vec![place.map_or(floor::ground(sim, body) - busy, |it| TileSet::from_iter([it]))])
        }
        GoalState::Lantern(lantern) => {
            let ahead_of_moths = |way| {
                let moths = lantern.moths.iter().filter(|moth| moth.lane == way);
                let steps = moths.map(|moth| moth.tile.steps_to(lantern.tile)).min()?;
                Some(sim.room.lane(lantern.tile, way).take(steps as usize).collect())
            };
            let lanes: Vec<TileSet> = Direction::ALL.into_iter().filter_map(ahead_of_moths).collect();
            let lamp = TileSet::from_iter([lantern.tile]);
            Some(if lanes.is_empty() { vec![lamp.grown() - lamp] } else { lanes })
        }
        _ => None,
    }
}

/// Returns the round stone's tile, if `body`'s next step can push it.
pub fn pushed_into(sim: &RoomSim, body: Body) -> Option<Tile> {
    let step = sim.track_ahead().next()?;
    (sim.may_push(body, step) && sim.bodies[body].tile == step.post()).then_some(step.tile)
}

/// Returns the body whose key answers a call on `beat`, unless somebody has to dodge.
pub fn answer(sim: &RoomSim, beat: Beats, dangers: &Dangers) -> Option<Body> {
    let GoalState::Echo(echo) = &sim.goal.state else { return None };
    let is_safe = sim.bodies.0.iter().all(|state| dangers.due.at(state.tile) > 2);
    echo.wanted(beat).filter(|_| is_safe && sim.is_fighting())
}
