//! Where the player's files are.

use std::env;
use std::path::PathBuf;

use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;
use hecatia_data::Files;

pub const NO_HOME: &str = "there is no home folder, and HECATIA_HOME is not set";

/// Returns the folder of the settings.
pub fn config_folder() -> Option<PathBuf> {
    chosen_folder().or_else(|| Some(choose_native_strategy().ok()?.config_dir().join("hecatia")))
}

/// Returns the folder of the saves, replays and records. Each set of mods has its own, since scores under other rules do not
/// compare.
pub fn data_folder(files: &Files) -> Option<PathBuf> {
    let usual = chosen_folder().or_else(|| Some(share_folder()?.join("hecatia")))?;
    let mods = files.mod_names();
    Some(if mods.is_empty() { usual } else { usual.join("mods").join(mods.join("+")) })
}

/// Returns the folder where programs keep their data.
pub fn share_folder() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.data_dir())
}

fn chosen_folder() -> Option<PathBuf> {
    env::var_os("HECATIA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}
