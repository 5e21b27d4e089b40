//! Shows the game and chooses its sounds. It reads the simulation and never changes it.
//!
//! A room is three batches and a side view is a stage. One more batch, the overlay, lies over either or over the title.

mod advice;
pub(crate) mod art;
mod aspect_lines;
pub(crate) mod captions;
pub(crate) mod conditions;
pub(crate) mod context;
mod digits;
pub(crate) mod feat_card;
pub(crate) mod finale;
pub(crate) mod fit;
pub(crate) mod gauges;
mod goal_call;
pub(crate) mod goal_lines;
pub(crate) mod groove;
pub(crate) mod hints;
pub(crate) mod hud;
pub(crate) mod lessons;
mod lines;
pub(crate) mod map;
pub(crate) mod meter;
pub(crate) mod metronome;
pub(crate) mod notices;
pub(crate) mod palette;
pub(crate) mod parade;
pub(crate) mod pen;
mod placard;
pub(crate) mod popups;
pub(crate) mod purse;
pub(crate) mod race;
pub(crate) mod remarks;
pub(crate) mod rig;
pub(crate) mod room;
pub(crate) mod rules_plaque;
pub(crate) mod scouting;
pub(crate) mod script;
pub(crate) mod shapes;
mod sounds;
pub(crate) mod space;
pub(crate) mod speech;
pub(crate) mod stage;
#[cfg(test)]
mod tests;
pub(crate) mod transition;
mod tutorial;
pub(crate) mod warm_up;
pub(crate) mod widgets;
pub(crate) mod won_room;

use hecatia_data::GameData;
use hecatia_engine::draw::Atlas;

pub use art::SpriteSheets;
pub use map::DesignerMap;
pub use room::RoomStills;
pub use script::song_glyphs;
pub use sounds::{Sounds, check_sound_effects};
pub use space::canvas;
pub use stage::{MOODS, step_seen_from};

use crate::Error;
pub(crate) use context::{DrawContext, flash, flash_gap, is_steady};

/// Loads every sprite, stage and puppet of `data`, to find any fault in them. Returns the atlas of the sprites.
pub fn check_pictures(data: &GameData) -> Result<Atlas, Error> {
    let mut atlas = Atlas::new();
    art::Art::new(&mut atlas, data, true)?;
    stage::check_themes(data)?;
    Ok(atlas)
}
