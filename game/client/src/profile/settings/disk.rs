//! Keeps the settings on the disk, and loses nothing that the player has written there.

use std::path::Path;

use hecatia_data::FileError;
use hecatia_save::{AutoSaved, disk};
use hecatia_sim::parse::ParseError;

use super::Settings;
use super::text::SettingsText;

const LIMIT_KIB: u64 = 128;

impl Settings {
    /// Reads a file that must have no fault.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        hecatia_data::parse_file(path, LIMIT_KIB, Self::parse)
    }
}

/// Returns the settings in `folder`, their file, and the faults that were passed over. Fails if the file must be left alone.
pub fn open(folder: &Path) -> Result<(Settings, AutoSaved<Settings>, Vec<FileError>), FileError> {
    let path = folder.join("settings.toml");
    let SettingsText { settings, faults, .. } = read_leniently(&path)?;
    let faults = faults.into_iter().map(|fault| FileError::at(&path, fault)).collect();
    let file = AutoSaved::new(path, &settings, write_changes);
    Ok((settings, file, faults))
}

/// Reads the file again first, since the player or another copy of the game may have changed it.
fn write_changes(path: &Path, before: &Settings, after: &Settings) -> Result<(), FileError> {
    let found = read_leniently(path)?;
    let text = found
        .edited(&found.settings.changed_as(before, after))
        .map_err(|error| FileError::new(path, error))?;
    if !found.faults.is_empty() {
        disk::keep_copy(path, "damaged")?;
    } else if text.matches('#').count() < found.text.matches('#').count() {
        // A binding that has been removed took its comment with it.
        disk::keep_copy(path, "copy")?;
    }
    disk::write(path, text.as_bytes())
}

fn read_leniently(path: &Path) -> Result<SettingsText, FileError> {
    if !path.exists() {
        return Ok(SettingsText::default());
    }
    match hecatia_text::decode(&hecatia_data::read_bytes(path, LIMIT_KIB)?) {
        Ok(text) => {
            Settings::check_format(&text).map_err(|error| FileError::at(path, error))?;
            Ok(SettingsText::parse(&text))
        }
        Err(error) => Ok(SettingsText {
            faults: vec![ParseError::new(1, error.to_string())],
            ..SettingsText::default()
        }),
    }
}
