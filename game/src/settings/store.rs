//! Keeps the settings on the disk, and never writes over a file that it could not read.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

use super::Settings;
use crate::error::Error;
use crate::storage;

pub struct Store {
    /// None when there is nowhere that may be written.
    path: Option<PathBuf>,
    saved: Settings,
}

impl Store {
    /// Also gives what the player must be told, if the file could not be used.
    pub fn open() -> (Self, Option<String>) {
        let usual =
            || Some(etcetera::base_strategy::choose_native_strategy().ok()?.config_dir().join("hecatia"));
        match env::var_os("HECATIA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from).or_else(usual) {
            Some(home) => Self::open_in(&home),
            None => Self::unsaved("there is no home folder, and HECATIA_HOME is not set"),
        }
    }

    pub fn open_in(home: &Path) -> (Self, Option<String>) {
        let path = home.join("settings.toml");
        let mut is_ours = false;
        let read = storage::read(&path, storage::SETTINGS_LIMIT_KIB, |text| {
            is_ours = Settings::other_format(text).is_none();
            Settings::parse(text)
        });
        let (saved, notice) = match read {
            Ok(settings) => (settings, None),
            Err(_) if !path.exists() => (Settings::default(), None),
            Err(error) if !is_ours => return Self::unsaved(error),
            Err(error) => match set_aside(&path) {
                Ok(aside) => {
                    let notice = format!(
                        "Your settings are damaged, and were set aside as {}. {error}",
                        aside.display()
                    );
                    (Settings::default(), Some(notice))
                }
                Err(_) => return Self::unsaved(error),
            },
        };
        (Self { path: Some(path), saved }, notice)
    }

    pub fn settings(&self) -> &Settings {
        &self.saved
    }

    /// Writes them if they have changed. A failure is reported once for each change.
    pub fn save(&mut self, settings: &Settings) -> Result<(), Error> {
        let Some(path) = self.path.as_deref().filter(|_| *settings != self.saved) else { return Ok(()) };
        self.saved = settings.clone();
        write(path, settings).map_err(|error| Error::writing(path, error))
    }

    fn unsaved(cause: impl std::fmt::Display) -> (Self, Option<String>) {
        (
            Self { path: None, saved: Settings::default() },
            Some(format!("Settings will not be saved: {cause}")),
        )
    }
}

fn write(path: &Path, settings: &Settings) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // A link into someone's dotfiles stays a link.
    let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    file.write_all(settings.to_text().map_err(io::Error::other)?.as_bytes())?;
    file.commit()
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..1000).map(|number| path.with_file_name(format!("settings.damaged-{number}.toml")));
    let aside = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &aside).map(|()| aside)
}
