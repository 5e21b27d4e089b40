//! What is remembered about the player's songs, in `songs.json`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hecatia_save::JsonFile;
use hecatia_songs::Correction;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SongPreferences {
    format: u64,
    /// Those that she has added to the usual ones.
    pub folders: Vec<PathBuf>,
    pub playlist: Vec<PathBuf>,
    /// Whether an expedition is played to it.
    pub plays_playlist: bool,
    /// By the song's file.
    pub corrections: BTreeMap<PathBuf, Correction>,
}

impl Default for SongPreferences {
    fn default() -> Self {
        let (folders, playlist, corrections) = Default::default();
        Self { format: Self::FORMAT, folders, playlist, plays_playlist: false, corrections }
    }
}

impl JsonFile for SongPreferences {
    const FILE: &str = "songs.json";
    const FORMAT: u64 = 1;
    const LIMIT_KIB: u64 = 16 * 1024;

    fn apply_changes(&mut self, before: &Self, after: &Self) {
        apply_to_list(&mut self.folders, &before.folders, &after.folders);
        apply_to_list(&mut self.playlist, &before.playlist, &after.playlist);
        if before.plays_playlist != after.plays_playlist {
            self.plays_playlist = after.plays_playlist;
        }
        for song in before.corrections.keys().chain(after.corrections.keys()).filter(|song| is_text(song)) {
            match after.corrections.get(song) {
                correction if correction == before.corrections.get(song) => {}
                Some(&correction) if correction != Correction::default() => {
                    _ = self.corrections.insert(song.clone(), correction)
                }
                _ => _ = self.corrections.remove(song),
            }
        }
    }
}

fn apply_to_list(list: &mut Vec<PathBuf>, before: &[PathBuf], after: &[PathBuf]) {
    list.retain(|path| after.contains(path) || !before.contains(path));
    for path in after.iter().filter(|path| !before.contains(path) && is_text(path)) {
        if !list.contains(path) {
            list.push(path.clone());
        }
    }
}

/// JSON can hold no other path.
fn is_text(path: &Path) -> bool {
    path.to_str().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_of_format_1_opens_whole_and_two_copies_both_keep_their_changes() {
        let home = tempfile::tempdir().unwrap();
        let sample = include_str!("../../../../tests/cases/songs-1.json");
        std::fs::write(home.path().join(SongPreferences::FILE), sample).unwrap();
        let before = SongPreferences::read(home.path()).unwrap();
        assert_eq!(
            serde_json::to_value(&before).unwrap(),
            serde_json::from_str::<serde_json::Value>(sample).unwrap()
        );
        let mut one = before.clone();
        let mut other = before.clone();
        one.playlist.remove(0);
        one.plays_playlist ^= true;
        one.corrections.insert("/one.ogg".into(), Correction::new(None, 1, hecatia_songs::Seconds(0.0)));
        other.playlist.push("/other.ogg".into());
        for copy in [one, other].iter() {
            before.auto_saved(home.path()).flush(copy).unwrap();
        }
        let after = SongPreferences::read(home.path()).unwrap();
        assert_eq!(after.playlist, ["/Music/夜.flac", "/other.ogg"].map(PathBuf::from));
        assert_eq!((after.corrections.len(), after.plays_playlist), (2, !before.plays_playlist));
    }
}
