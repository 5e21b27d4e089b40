//! The player's settings. `table.rs` lists them, and `docs/files.md` has the format of their file.

mod disk;
mod schema;
mod text;

mod table;
#[cfg(test)]
mod tests;
mod within;

pub(super) use disk::open;
pub use schema::{SettingMenuEntry, SettingSideEffect, SettingUnit, SettingWidget, SettingsPage};
pub use table::{MENU_ENTRIES, Settings};
#[cfg(test)]
pub(crate) use text::SettingsText;
pub use within::{BoundedSetting, Offset, TempoPercent, Volume};
