//! What every part of the picture is drawn from.

use hecatia_sim::units::{Micros, Ticks};

use super::art::Art;
use super::space::Clock;
use crate::screens::Game;

#[derive(Clone, Copy)]
pub struct DrawContext<'a> {
    pub game: &'a Game,
    pub art: &'a Art,
    pub clock: Clock,
}

/// Returns how white a hit turns something.
pub fn flash(game: &Game) -> f32 {
    if is_steady(game) { 0.2 } else { 0.85 }
}

/// Returns whether lights must not pulse: the player has asked for calm, or beats come over three times a second.
pub fn is_steady(game: &Game) -> bool {
    let beat = game.session.options().by_the_wall(game.session.grid.time_of(Ticks::BEAT));
    game.settings.calm || beat < Micros::from_millis(333)
}
