//! The player's own folders, and writing in them so that nothing is ever lost.

mod kept;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;
use hecatia_data::Files;

use crate::Error;

pub use kept::{KeptFile, open_kept, read_kept, write_kept};

pub const NO_HOME: &str = "there is no home folder, and HECATIA_HOME is not set";

/// For settings.
pub fn config_folder() -> Option<PathBuf> {
    chosen().or_else(|| {
        Some(etcetera::base_strategy::choose_native_strategy().ok()?.config_dir().join("hecatia"))
    })
}

/// For saves, replays and records. A game with `--assets` has its own, since its worlds may differ.
pub fn data_folder(files: &Files) -> Option<PathBuf> {
    let usual = chosen().or_else(|| Some(share_folder()?.join("hecatia")))?;
    let overlay = files.folders().pop().and_then(|folder| fs::canonicalize(folder).ok());
    Some(overlay.map_or(usual.clone(), |it| usual.join("mods").join(it.file_name().unwrap_or_default())))
}

/// Where programs keep their data.
pub fn share_folder() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir())
}

/// As `2031-12-24-183000`, in UTC.
pub fn time_stamp() -> String {
    let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH));
    now.to_string().replace('T', "-").replace([':', 'Z'], "")
}

fn chosen() -> Option<PathBuf> {
    env::var_os("HECATIA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// The file is whole at every moment: as it was, or as it is to be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // A link into someone's dotfiles stays a link.
        let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| Error::writing(path, error))
}

/// Renames `a.b` to `a.damaged-N.b`, and gives the new path.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let aside = aside(path)?;
    fs::rename(path, &aside).map(|()| aside)
}

/// The same, but it also stays where it is.
pub fn copy_aside(path: &Path) -> io::Result<()> {
    fs::copy(path, aside(path)?).map(drop)
}

fn aside(path: &Path) -> io::Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let mut names = (1..1000).map(|number| path.with_extension(format!("damaged-{number}.{extension}")));
    Ok(names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?)
}
