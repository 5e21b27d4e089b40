//! Finds the player's music folder, and the song folders of StepMania, ITGmania and OutFox.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use crate::files;
use crate::folder::Folder;

/// How the folders of those programs start, whatever version follows.
const PROGRAMS: [&str; 4] = ["stepmania", "itgmania", "outfox", "projectoutfox"];
const PREFERENCES_BYTES: u64 = 1 << 20;

/// Returns the song folders of every StepMania, ITGmania and OutFox in its usual place, and those that
/// their preferences add.
#[must_use]
pub fn installed_song_folders() -> Vec<PathBuf> {
    let variable = |name: &str| env::var_os(name).map(PathBuf::from);
    song_folders_in(&places(env::consts::OS, etcetera::home_dir().ok().as_deref(), variable))
}

/// Returns the system's music folder, whatever it is called and wherever it was moved, and `Music` in the player's
/// home if that is another.
#[must_use]
pub fn music_folders() -> Vec<PathBuf> {
    let home = etcetera::home_dir().ok();
    // Linux turns the folder off by setting it to the home, which must not be scanned.
    let named = dirs::audio_dir().filter(|folder| Some(folder) != home.as_ref());
    let mut folders: Vec<_> = named.into_iter().chain(home.map(|home| home.join("Music"))).collect();
    folders.dedup();
    folders.retain(|folder| folder.is_dir());
    folders
}

/// Returns the folders in which those programs are installed, or keep a player's files.
fn places(system: &str, home: Option<&Path>, variable: impl Fn(&str) -> Option<PathBuf>) -> Vec<PathBuf> {
    let (in_home, elsewhere): (&[&str], Vec<PathBuf>) = match system {
        "windows" => {
            let games = variable("SystemDrive").map(|drive| format!("{}\\Games", drive.display()).into());
            let named = ["APPDATA", "ProgramFiles", "ProgramFiles(x86)"].map(variable);
            (&["Games"], named.into_iter().chain([games]).flatten().collect())
        }
        "macos" => (
            &["Library/Application Support", "Library/Preferences", "Applications"],
            vec!["/Applications".into()],
        ),
        _ => (
            &["", "Games", ".local/share"],
            ["/opt", "/usr/local", "/usr/share", "/usr/share/games"].map(Into::into).into(),
        ),
    };
    in_home.iter().filter_map(|place| Some(home?.join(place))).chain(elsewhere).collect()
}

fn song_folders_in(places: &[PathBuf]) -> Vec<PathBuf> {
    let programs = places.iter().filter_map(|place| Folder::list(place).ok()).flat_map(|place| place.folders);
    let folders = programs.filter(|folder| is_program(folder)).flat_map(|program| {
        // macOS has the preferences alone in a folder, with no `Save`.
        let added =
            ["Save/Preferences.ini", "Preferences.ini"].map(|file| added_folders(&program.join(file)));
        [program.join("Songs")].into_iter().chain(added.into_iter().flatten())
    });
    let mut seen = HashSet::new();
    folders
        .filter(|folder| folder.is_dir() && folder.canonicalize().is_ok_and(|real| seen.insert(real)))
        .collect()
}

fn is_program(folder: &Path) -> bool {
    let name = folder
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
        .replace(['.', ' ', '-', '_'], "");
    PROGRAMS.iter().any(|program| name.starts_with(program))
}

/// ITGmania splits each of the two settings in two, ending in `ReadOnly` and `Writable`.
fn added_folders(preferences: &Path) -> Vec<PathBuf> {
    let text = files::read_text(preferences, PREFERENCES_BYTES).unwrap_or_default();
    let mut folders = Vec::new();
    for (key, value) in text.lines().filter_map(|line| line.trim().split_once('=')) {
        let paths = value.split(',').map(|path| PathBuf::from(path.trim())).filter(|path| path.is_absolute());
        if key.starts_with("AdditionalSongFolders") {
            folders.extend(paths);
        } else if key.starts_with("AdditionalFolders") {
            folders.extend(paths.map(|path| path.join("Songs")));
        }
    }
    folders
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Returns what is found on a `system` whose home has `folders`. Only places in that home are looked at.
    fn found(system: &str, home: &Path, folders: &[&str]) -> Vec<PathBuf> {
        for folder in folders {
            fs::create_dir_all(home.join(folder)).unwrap();
        }
        let mut places = places(system, Some(home), |name| Some(home.join(name)));
        places.retain(|place| place.starts_with(home));
        song_folders_in(&places).iter().map(|folder| folder.strip_prefix(home).unwrap().to_owned()).collect()
    }

    #[test]
    fn finds_each_program_on_each_system() {
        for (system, folders) in [
            ("linux", [".itgmania/Songs", ".project-outfox/Songs", ".stepmania-5.1/Songs"]),
            (
                "windows",
                ["APPDATA/ITGmania/Songs", "APPDATA/Project OutFox/Songs", "ProgramFiles/StepMania 5/Songs"],
            ),
            (
                "macos",
                [
                    "Library/Application Support/ITGmania/Songs",
                    "Library/Application Support/StepMania 5.1/Songs",
                    "Applications/OutFox/Songs",
                ],
            ),
        ] {
            let home = tempfile::tempdir().unwrap();
            fs::create_dir_all(home.path().join("Music/Songs")).unwrap();
            assert_eq!(found(system, home.path(), &folders), folders.map(PathBuf::from), "{system}");
        }
    }

    #[test]
    fn follows_preferences_and_lists_each_folder_once() {
        let home = tempfile::tempdir().unwrap();
        let [a, b, gone] = ["a", "b", "gone"].map(|name| home.path().join(name).display().to_string());
        let settings = format!(
            "[Options]\r\nAdditionalSongFoldersReadOnly={a}, {gone},{a}\r\nAdditionalFolders={b}\r\nAdditionalSongFolders=\r\n"
        );
        fs::create_dir_all(home.path().join(".itgmania/Save")).unwrap();
        fs::write(home.path().join(".itgmania/Save/Preferences.ini"), settings).unwrap();
        assert_eq!(found("linux", home.path(), &["a", "b/Songs"]), ["a", "b/Songs"].map(PathBuf::from));
    }
}
