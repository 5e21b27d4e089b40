//! What the player sees, hears and presses.
//!
//! A [`Game`] holds the owners of all state: the [`run`], the stack of [`screens`], the [`input`], the
//! [`profile`], the [`Assets`] and the [`outbox`]. [`app`] joins a game to a window, and [`demo`] plays one without.

pub mod app;
mod assets;
mod background;
pub mod bestiary;
pub mod demo;
mod error;
pub mod feats;
#[cfg(test)]
mod fuzz;
mod game;
pub mod garden;
pub mod input;
mod key_script;
pub mod music;
pub mod outbox;
pub mod parade;
pub mod pointer;
mod presenter;
pub mod profile;
pub mod progress;
pub mod race;
pub mod remarks;
pub mod run;
pub mod screens;
pub mod soundtrack;
mod state;
#[cfg(test)]
mod testing;
pub mod views;
pub mod words;

pub use assets::Assets;
pub use error::{Error, warn};
pub use game::Game;
pub use key_script::KeyScript;
pub use presenter::{LayersToDraw, Presenter};
pub use state::GameState;
