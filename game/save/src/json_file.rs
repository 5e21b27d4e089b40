//! JSON files that have a version. The player may edit or replace one at any time, and so may another copy of the game.

use std::path::Path;

use hecatia_data::{FileError, read_bytes};
use hecatia_sim::parse::ParseError;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{AutoSaved, FileWarning, disk};

/// A file in the data folder, whose `format` field is its version.
pub trait JsonFile: Serialize + DeserializeOwned + Default + Clone + PartialEq + Send + 'static {
    const FILE: &str;
    const FORMAT: u64;
    const LIMIT_KIB: u64;

    /// Makes in `self` the changes that led from `before` to `after`.
    fn apply_changes(&mut self, before: &Self, after: &Self);

    fn parse(text: &str) -> Result<Self, ParseError> {
        if let Some(format) = newer_format::<Self>(text) {
            return Err(ParseError::new(
                1,
                format!("this version reads format {}, not {format}", Self::FORMAT),
            ));
        }
        serde_json::from_str(text).map_err(|error| ParseError::new(error.line(), error.to_string()))
    }

    fn read(folder: &Path) -> Result<Self, FileError> {
        hecatia_data::parse_file(&folder.join(Self::FILE), Self::LIMIT_KIB, Self::parse)
    }

    /// Reads the file, and sets it aside if it is damaged. Returns None if it must be left alone.
    fn open(folder: &Path, warnings: &mut Vec<FileWarning>) -> Option<Self> {
        let path = folder.join(Self::FILE);
        match inspect(&path) {
            Ok(Found::Nothing) => Some(Self::default()),
            Ok(Found::Sound { value, .. }) => Some(value),
            Ok(Found::Damaged(error)) if let Ok(aside) = disk::set_aside(&path) => {
                warnings.push(FileWarning::SetAside { aside, error });
                Some(Self::default())
            }
            Ok(Found::Damaged(error)) | Err(error) => {
                warnings.push(FileWarning::LeftAlone(error));
                None
            }
        }
    }

    /// `self` is what [`Self::open`] returned.
    fn auto_saved(&self, folder: &Path) -> AutoSaved<Self> {
        AutoSaved::new(folder.join(Self::FILE), self, |path, before, after| {
            write_changes(path, before, after).map(drop)
        })
    }
}

enum Found<T> {
    Nothing,
    /// `has_more` is whether the file has anything that writing `value` would lose.
    Sound {
        value: T,
        has_more: bool,
    },
    Damaged(FileError),
}

/// Returns what the file holds afterwards. Whatever was there and cannot be merged is first copied.
pub fn write_changes<T: JsonFile>(path: &Path, before: &T, after: &T) -> Result<T, FileError> {
    let mut merged = match inspect(path)? {
        Found::Nothing => before.clone(),
        Found::Sound { value, has_more: false } => value,
        Found::Sound { value, has_more: true } => disk::keep_copy(path, "copy").map(|()| value)?,
        Found::Damaged(_) => disk::keep_copy(path, "damaged").map(|()| before.clone())?,
    };
    merged.apply_changes(before, after);
    disk::write(path, &serde_json::to_vec_pretty(&merged).map_err(|error| FileError::new(path, error))?)?;
    Ok(merged)
}

/// An error is a file that must be left alone.
fn inspect<T: JsonFile>(path: &Path) -> Result<Found<T>, FileError> {
    if !path.exists() {
        return Ok(Found::Nothing);
    }
    let text = match hecatia_text::decode(&read_bytes(path, T::LIMIT_KIB)?) {
        Ok(text) => text,
        Err(error) => return Ok(Found::Damaged(FileError::new(path, error))),
    };
    match T::parse(&text) {
        Ok(value) => {
            let kept = serde_json::to_value(&value).unwrap_or_default();
            Ok(Found::Sound {
                has_more: !is_within(&serde_json::from_str(&text).unwrap_or_default(), &kept),
                value,
            })
        }
        Err(error) if newer_format::<T>(&text).is_some() => Err(FileError::at(path, error)),
        Err(error) => Ok(Found::Damaged(FileError::at(path, error))),
    }
}

/// Whether `whole` has everything that `part` has.
fn is_within(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Object(part), Value::Object(whole)) => {
            part.iter().all(|(key, value)| whole.get(key).is_some_and(|other| is_within(value, other)))
        }
        (Value::Array(part), Value::Array(whole)) => {
            part.len() == whole.len() && part.iter().zip(whole).all(|(value, other)| is_within(value, other))
        }
        _ => part == whole,
    }
}

fn newer_format<T: JsonFile>(text: &str) -> Option<u64> {
    serde_json::from_str::<Value>(text).ok()?["format"].as_u64().filter(|&format| format > T::FORMAT)
}
