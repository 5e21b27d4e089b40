//! Junko's garden, and the screens that it opens.

pub mod nursery;
pub mod talk;
