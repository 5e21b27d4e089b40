//! The player's settings. `table.rs` lists them, and `docs/files.md` has the format of their file.

mod file;
mod schema;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod within;

pub use schema::{MenuEntry, SettingsPage, SideEffect, Unit, Widget};
pub use store::SettingsStore;
pub use table::{MENU_ENTRIES, Settings};
pub use within::{Offset, TempoPercent, Volume, Within};
