//! Keeps the settings on the disk, and never loses a file that it could not read whole.

use std::path::{Path, PathBuf};

use super::Settings;
use crate::Error;
use crate::profile::home;
use crate::words::{Words, phrase};

const LIMIT_KIB: u64 = 128;
/// So many faults are told.
const MOST_TOLD: usize = 3;

pub struct SettingsStore {
    /// None when there is nowhere that may be written.
    path: Option<PathBuf>,
    saved: Settings,
}

impl Settings {
    /// Unlike a [`SettingsStore`], it refuses a file that has any fault.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Ok(hecatia_data::parse_file(path, LIMIT_KIB, Self::parse)?)
    }
}

impl SettingsStore {
    /// Adds to `news` whatever the player must be told.
    pub fn open(news: &mut Vec<String>, words: &Words) -> Self {
        match home::config_folder() {
            Some(home) => Self::open_in(&home, news, words),
            None => Self::unsaved(home::NO_HOME, news, words),
        }
    }

    pub fn open_in(home: &Path, news: &mut Vec<String>, words: &Words) -> Self {
        let path = home.join("settings.toml");
        let (saved, faults) = match read(&path) {
            Ok(read) => read,
            Err(error) => return Self::unsaved(error, news, words),
        };
        news.extend(
            faults
                .into_iter()
                .take(MOST_TOLD)
                .map(|fault| phrase!(words, "A setting is passed over: {fault}", fault).to_string()),
        );
        Self { path: Some(path), saved }
    }

    pub fn settings(&self) -> &Settings {
        &self.saved
    }

    /// Writes what has changed, over whatever another copy of the game has. A failure is reported once for each change.
    pub fn save(&mut self, settings: &Settings) -> Result<(), Error> {
        let Some(path) = self.path.as_deref().filter(|_| *settings != self.saved) else { return Ok(()) };
        let before = std::mem::replace(&mut self.saved, settings.clone());
        let (theirs, faults) = read(path)?;
        let text =
            theirs.changed_as(&before, settings).to_text().map_err(|error| Error::file(path, error))?;
        if !faults.is_empty() {
            home::copy_aside(path).map_err(|error| Error::writing(path, error))?;
        }
        home::write(path, text.as_bytes())
    }

    fn unsaved(cause: impl std::fmt::Display, news: &mut Vec<String>, words: &Words) -> Self {
        news.push(phrase!(words, "Settings will not be saved: {cause}", cause).to_string());
        Self { path: None, saved: Settings::default() }
    }
}

/// An error is a file that must be left alone.
fn read(path: &Path) -> Result<(Settings, Vec<Error>), Error> {
    if !path.exists() {
        return Ok(Default::default());
    }
    hecatia_data::parse_file(path, LIMIT_KIB, |text| {
        Settings::check_format(text)?;
        let (settings, faults) = Settings::parse_leniently(text);
        Ok((settings, faults.into_iter().map(|fault| Error::text(path, fault)).collect()))
    })
    .map_err(Error::from)
}
