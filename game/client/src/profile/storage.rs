//! Reads a profile from the player's folders, and writes its changes back on other threads.

use std::path::Path;

use hecatia_data::FileError;
use hecatia_save::{AutoSaved, Career, FileWarning, JsonFile, SaveManager};

use super::parade::ParadeRecords;
use super::settings::{self, Settings};
use super::songs::SongPreferences;
use super::{Profile, home};
use crate::words::{Words, phrase};
use crate::{Assets, feats};

/// So many of the faults in the settings are told.
const MOST_FAULTS_TOLD: usize = 3;

/// A file that must be left alone is `None`.
#[derive(Default)]
pub struct ProfileStorage {
    settings: Option<AutoSaved<Settings>>,
    songs: Option<AutoSaved<SongPreferences>>,
    parade: Option<AutoSaved<ParadeRecords>>,
    career: Option<AutoSaved<Career>>,
}

impl ProfileStorage {
    /// Reads the settings into `profile`, and returns what the player must be told.
    pub fn open_settings(
        &mut self,
        folder: Option<&Path>,
        profile: &mut Profile,
        words: &Words,
    ) -> Vec<String> {
        let not_saved =
            |cause: String| vec![phrase!(words, "Settings will not be saved: {cause}", cause).to_string()];
        let Some(folder) = folder else { return not_saved(home::NO_HOME.to_owned()) };
        match settings::open(folder) {
            Ok((settings, file, faults)) => {
                profile.settings = settings;
                self.settings = Some(file);
                let describe = |fault| phrase!(words, "A setting is passed over: {fault}", fault).to_string();
                faults.into_iter().take(MOST_FAULTS_TOLD).map(describe).collect()
            }
            Err(error) => not_saved(error.to_string()),
        }
    }

    /// Reads the saves, records and songs into `profile`, and returns what the player must be told.
    pub fn open_data(
        &mut self,
        folder: Option<&Path>,
        profile: &mut Profile,
        assets: &Assets,
    ) -> Vec<String> {
        let Assets { data, words, .. } = assets;
        let Some(folder) = folder else {
            return vec![phrase!(words, "Nothing will be saved: {cause}", cause = home::NO_HOME).to_string()];
        };
        profile.saves = SaveManager::open(folder.to_owned(), data);
        let mut warnings = Vec::from_iter(std::iter::from_fn(|| profile.saves.take_warning()));
        if let Some(preferences) = SongPreferences::open(folder, &mut warnings) {
            self.songs = Some(preferences.auto_saved(folder));
            profile.songs.preferences = preferences;
        }
        if let Some(records) = ParadeRecords::open(folder, &mut warnings) {
            self.parade = Some(records.auto_saved(folder));
            profile.parade.records = records;
        }
        if let Some(career) = Career::open(folder, &mut warnings) {
            profile.career = career;
            profile.recall_last_expedition();
            // What is carried over is no gain of this copy's, or two copies that start together would each add it.
            if !folder.join(Career::FILE).exists() {
                carry_over_records(profile, assets);
            }
            self.career = Some(profile.career.auto_saved(folder));
        }
        warnings.into_iter().map(|warning| describe(warning, words)).collect()
    }

    /// Begins to write whatever has changed. Returns an earlier write's failure, once.
    pub fn save(&mut self, profile: &mut Profile, words: &Words) -> Option<String> {
        let failure = self.settings.as_mut().and_then(|file| file.save(&profile.settings).err());
        let failure = failure.or_else(|| self.songs.as_mut()?.save(&profile.songs.preferences).err());
        let failure = failure.or_else(|| self.parade.as_mut()?.save(&profile.parade.records).err());
        let failure = failure.or_else(|| self.career.as_mut()?.save(&profile.career).err());
        let warning = failure.map(FileWarning::WriteFailed).or_else(|| profile.saves.take_warning())?;
        Some(describe(warning, words))
    }

    /// Waits until everything is on the disk.
    pub fn flush(&mut self, profile: &mut Profile) -> Result<(), FileError> {
        let settings = self.settings.as_mut().map_or(Ok(()), |file| file.flush(&profile.settings));
        let songs = self.songs.as_mut().map_or(Ok(()), |file| file.flush(&profile.songs.preferences));
        let parade = self.parade.as_mut().map_or(Ok(()), |file| file.flush(&profile.parade.records));
        let career = self.career.as_mut().map_or(Ok(()), |file| file.flush(&profile.career));
        profile.saves.flush().and(settings).and(songs).and(parade).and(career)
    }
}

fn carry_over_records(profile: &mut Profile, assets: &Assets) {
    profile.career = Career::from_records(&profile.saves, &assets.data);
    for score in &profile.saves.records.scores {
        feats::award_from_score(&mut profile.career, score, assets);
    }
    feats::award_from_worlds(profile, assets);
}

fn describe(warning: FileWarning, words: &Words) -> String {
    match warning {
        FileWarning::SetAside { aside, error } => phrase!(
            words,
            "A file is damaged, and was set aside as {aside}. {error}",
            aside = aside.display(),
            error
        )
        .to_string(),
        FileWarning::LeftAlone(error) => {
            phrase!(words, "A file is left as it is, and nothing will be saved in it: {error}", error)
                .to_string()
        }
        FileWarning::FellBack(slot) => {
            phrase!(words, "Slot {index} goes on from the save before, one room earlier", index = slot + 1)
                .to_string()
        }
        FileWarning::WriteFailed(error) => error.to_string(),
    }
}
