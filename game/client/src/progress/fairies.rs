//! The fairies that a run brings back, and Junko's present after each of the first runs.

use hecatia_sim::room::RoomEvent;

use crate::Game;

/// Each stone sends its fairy home as it breaks, so a run that is lost or left loses none.
pub fn follow(game: &mut Game) {
    let events = game.run.session.sim().into_iter().flat_map(|sim| &sim.events);
    let freed = events.filter(|event| matches!(event, RoomEvent::StoneFell { .. })).count() as u32;
    game.profile.earnings.fairies += freed;
    game.profile.career.fairies = game.profile.career.fairies.saturating_add(freed);
}

/// Call once the run has been counted.
pub fn finish(game: &mut Game) {
    let profile = &mut game.profile;
    if let Some(present) = profile.career.give_present(profile.career.runs, &game.assets.data.content) {
        profile.earnings.present = Some(present.id());
    }
}
