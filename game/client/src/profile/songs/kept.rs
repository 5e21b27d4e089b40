//! What is remembered about the player's songs, in `songs.json`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hecatia_songs::Correction;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::profile::home;
use crate::profile::home::KeptFile;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SongPreferences {
    format: u32,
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

impl KeptFile for SongPreferences {
    const FILE: &str = "songs.json";
    const FORMAT: u32 = 1;
    const LIMIT_KIB: u64 = 16 * 1024;
}

impl SongPreferences {
    /// Writes what has changed since `before` over whatever is there, which another copy of the game may have written.
    pub fn save(&self, before: &Self, folder: &Path) -> Result<(), Error> {
        let mut file = home::read_kept::<Self>(folder).unwrap_or_else(|_| before.clone());
        for (theirs, ours, was) in [
            (&mut file.folders, &self.folders, &before.folders),
            (&mut file.playlist, &self.playlist, &before.playlist),
        ] {
            theirs.retain(|path| ours.contains(path) || !was.contains(path));
            let added: Vec<_> =
                ours.iter().filter(|path| !was.contains(path) && !theirs.contains(path)).collect();
            theirs.extend(added.into_iter().cloned());
            // JSON cannot hold any other path.
            theirs.retain(|path| path.to_str().is_some());
        }
        let changed = self.corrections.iter().filter(|&(song, it)| before.corrections.get(song) != Some(it));
        file.corrections.extend(changed.map(|(song, &it)| (song.clone(), it)));
        file.corrections.retain(|song, it| song.to_str().is_some() && *it != Correction::default());
        file.plays_playlist = self.plays_playlist;
        home::write_kept(folder, &file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_of_format_1_opens_whole_and_two_copies_both_keep_their_changes() {
        let home = tempfile::tempdir().unwrap();
        let sample = include_str!("../../../../tests/cases/songs-1.json");
        std::fs::write(home.path().join(SongPreferences::FILE), sample).unwrap();
        let before: SongPreferences = home::read_kept(home.path()).unwrap();
        assert_eq!(
            serde_json::to_value(&before).unwrap(),
            serde_json::from_str::<serde_json::Value>(sample).unwrap()
        );
        let mut one = before.clone();
        let mut other = before.clone();
        one.playlist.remove(0);
        one.corrections.insert("/one.ogg".into(), Correction::new(None, 1, hecatia_songs::Seconds(0.0)));
        other.playlist.push("/other.ogg".into());
        for copy in [one, other].iter() {
            copy.save(&before, home.path()).unwrap();
        }
        let after: SongPreferences = home::read_kept(home.path()).unwrap();
        assert_eq!(after.playlist, ["/Music/夜.flac", "/other.ogg"].map(PathBuf::from));
        assert_eq!(after.corrections.len(), 2);
    }
}
