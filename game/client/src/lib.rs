//! What the player sees, hears and presses.

pub mod app;
pub mod controls;
pub mod demo;
mod error;
pub mod home;
pub mod record;
pub mod saves;
pub mod screens;
pub mod settings;
pub mod songs;
pub mod storage;
#[cfg(test)]
mod testing;
pub mod views;
pub mod words;

pub use error::Error;
