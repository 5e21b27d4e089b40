//! Junko's garden, and the screens that it opens.

pub mod daily;
pub mod garden;
pub mod history;
pub mod nursery;
pub mod talk;
