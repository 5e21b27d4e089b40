//! Shows the game and chooses its sounds. It reads the simulation and never changes it.
//!
//! A room is three batches and a side view is a stage. One more batch, the overlay, lies over either or over the title.

mod advice;
mod art;
mod captions;
mod conditions;
mod context;
mod dialogs;
mod gauges;
mod hints;
mod hud;
mod legacy;
mod lessons;
mod map;
mod meter;
mod metronome;
mod palette;
mod pen;
mod popups;
mod presenter;
mod replay_bar;
mod room;
mod scouting;
mod script;
mod shapes;
mod sounds;
mod space;
mod stage;
#[cfg(test)]
mod tests;
mod transition;
mod tutorial;
mod widgets;

use hecatia_data::GameData;
use hecatia_engine::draw::Atlas;

pub use dialogs::banner_of;
pub use legacy::load_everything;
pub use map::Poster;
pub use presenter::{FrameParts, Presenter};
pub use sounds::{Sounds, check_sound_effects};
pub use space::canvas;
pub use stage::step_seen_from;

use crate::Error;
use context::{DrawContext, flash, is_steady};
use legacy::Scene;

/// Loads every sprite, stage and puppet of `data`, to find any fault in them. Returns the atlas of the sprites.
pub fn check_pictures(data: &GameData) -> Result<Atlas, Error> {
    let mut atlas = Atlas::new();
    art::Art::new(&mut atlas, data, true)?;
    stage::check_themes(data)?;
    Ok(atlas)
}
