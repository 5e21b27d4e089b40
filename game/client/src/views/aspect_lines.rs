//! Chooses when the hint over a room speaks of the trio's rule.

use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Aspect, Beats};
use hecatia_sim::world::RoomRole;

use crate::GameState;
use crate::words::trios;

/// How long after the bodies come in that a rule is said to rest.
const REST_STAYS: Beats = Beats(8);

/// Returns the news that the rule rests, as they come into a room that is not yet won.
pub fn resting<'a>(game: &GameState<'a>, sim: &RoomSim) -> Option<&'a str> {
    let is_new = sim.now < game.run.session.journey.as_ref()?.arrival.at + REST_STAYS.ticks();
    trios::resting(sim.party.aspect(), game.words())
        .filter(|_| is_new && sim.aspect_state.is_resting && sim.outcome.is_none())
}

/// Returns the rule until the first stone of a run breaks. One life is told of after each of its first hits.
pub fn advice<'a>(game: &GameState<'a>, sim: &RoomSim) -> Option<&'a str> {
    if is_left_to_throw(sim) {
        return Some(trios::throwing(game.words()));
    }
    let journey = game.run.session.journey.as_ref()?;
    let mut rooms = journey.world.rooms.iter().zip(&journey.exploration.rooms);
    let has_fought = rooms.any(|(room, seen)| seen.is_cleared && room.role == RoomRole::Fight);
    let is_due = match sim.aspect() {
        // The first hit is when it matters.
        Aspect::OneLife => sim.aspect_state.regainable > 0 && sim.party.groove.tally.hits <= 2,
        _ => sim.stones_left() == sim.stones.len(),
    };
    trios::advice(sim.aspect(), game.words())
        .filter(|_| is_due && (!has_fought || sim.aspect() == Aspect::OneLife))
}

/// Whether brawlers have only stones left that they cannot walk up to, and have not yet hit one.
fn is_left_to_throw(sim: &RoomSim) -> bool {
    let mut stones = sim.stones.iter().filter(|stone| stone.is_standing()).peekable();
    sim.aspect() == Aspect::Brawling && stones.peek().is_some() && {
        let reach = sim.within_whirling_reach();
        stones.all(|stone| !stone.is_warded() && stone.hit_at.is_none() && !reach.contains(stone.tile))
    }
}
