//! Junko's garden, and the screens that it opens.

pub mod bestiary;
pub mod daily;
pub mod feats;
pub mod garden;
mod grid;
pub mod history;
pub mod nursery;
pub mod talk;
pub mod wardrobe;
