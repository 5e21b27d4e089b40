//! What every part of the picture is drawn from.

use hecatia_sim::units::{Micros, Ticks};

use super::art::Art;
use super::space::FrameBeatTime;
use crate::GameState;

#[derive(Clone, Copy)]
pub struct DrawContext<'a> {
    pub game: &'a GameState<'a>,
    pub art: &'a Art,
    pub clock: FrameBeatTime,
}

/// Returns how white a hit turns something.
pub fn flash(game: &GameState) -> f32 {
    if is_steady(game) { 0.2 } else { 0.85 }
}

/// Returns the beats that must pass before anything flashes again, so that it does so at most three times a second.
pub fn flash_gap(game: &GameState) -> f64 {
    let session = &game.run.session;
    FrameBeatTime::beats(session, session.options().to_song_time(Micros::from_millis(334)))
}

/// Returns whether lights must not pulse: the player has asked for calm, or beats come over three times a second.
pub fn is_steady(game: &GameState) -> bool {
    let beat = game.run.session.options().to_wall_time(game.run.session.grid.time_of(Ticks::BEAT));
    game.profile.settings.calm || beat < Micros::from_millis(333)
}
