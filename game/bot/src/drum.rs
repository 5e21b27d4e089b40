//! Chooses which keys to tap on a beat that has no stroke: an accent, or the next part of a Trinity.

use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Body, Trio};

use super::dangers::Dangers;

/// Whether the next beat belongs to a Trinity: one would pay, and nobody has to dodge.
pub fn is_playing_a_round(sim: &RoomSim, dangers: &Dangers) -> bool {
    let is_safe = sim
        .bodies
        .0
        .iter()
        .all(|state| dangers.due.at(state.tile) > 3 && !dangers.landings.hits_within(6, state.tile));
    let is_needed_elsewhere =
        super::goals::places(sim, Body::Hell).is_some() || sim.track_ahead().next().is_some();
    sim.party.groove.can_call_trinity() && is_safe && !is_needed_elsewhere && is_trinity_worth_it(sim)
}

/// Returns the bodies to tap. A bot that has a `focus` accents her, wherever she aims.
pub fn choose(sim: &RoomSim, focus: Option<Body>) -> Trio<bool> {
    let round = sim.party.groove.round();
    let wants_trinity = sim.party.groove.can_call_trinity() && is_trinity_worth_it(sim);
    if wants_trinity && round.clone().count() == Body::ALL.len() {
        return Trio([true; 3]);
    }
    let worth = |&body: &Body| {
        let carries_the_round = wants_trinity && round.clone().all(|played| played != body);
        let is_aiming = sim.party.is_standing(body) && super::aspect::would_hit(sim, body);
        (
            carries_the_round,
            Some(body) == focus,
            is_aiming,
            sim.bodies[body].charge,
            round.clone().last() != Some(body),
        )
    };
    let best = Body::ALL.into_iter().max_by_key(worth);
    Trio::from_fn(|body| Some(body) == best)
}

/// Whether the Trinity would strike a stone, a mini boss or a crowd.
fn is_trinity_worth_it(sim: &RoomSim) -> bool {
    let zone = sim.trinity_zone();
    sim.stones.iter().any(|stone| stone.is_standing() && !stone.is_warded() && zone.contains(stone.tile))
        || sim.mini_boss().is_some_and(|boss| boss.tiles().any(|tile| zone.contains(tile)))
        || sim.foes.iter().filter(|foe| zone.contains(foe.tile)).count() >= 2
}
