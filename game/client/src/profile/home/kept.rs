//! JSON files that have a version, and are set aside when they are damaged.

use std::path::Path;

use hecatia_sim::parse::ParseError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{set_aside, write};
use crate::Error;
use crate::words::{Words, phrase};

/// A JSON file in the data folder, whose `format` field is its version.
pub trait KeptFile: Serialize + DeserializeOwned + Default {
    const FILE: &str;
    const FORMAT: u32;
    const LIMIT_KIB: u64;

    /// Whatever must hold that its types do not say.
    fn check(&self) -> Result<(), &'static str> {
        Ok(())
    }
}

pub fn read_kept<T: KeptFile>(folder: &Path) -> Result<T, Error> {
    Ok(hecatia_data::parse_file(&folder.join(T::FILE), T::LIMIT_KIB, parse_kept)?)
}

pub fn write_kept<T: KeptFile>(folder: &Path, kept: &T) -> Result<(), Error> {
    let path = folder.join(T::FILE);
    write(&path, &serde_json::to_vec_pretty(kept).map_err(|error| Error::file(&path, error))?)
}

/// None if the file must be left alone. Adds to `news` whatever the player must be told.
pub fn open_kept<T: KeptFile>(folder: &Path, news: &mut Vec<String>, words: &Words) -> Option<T> {
    let path = folder.join(T::FILE);
    let mut is_ours = false;
    let read = hecatia_data::parse_file(&path, T::LIMIT_KIB, |text| {
        is_ours = other_format::<T>(text).is_none();
        parse_kept(text)
    });
    match read {
        Ok(kept) => Some(kept),
        Err(_) if !path.exists() => Some(T::default()),
        Err(error) if is_ours && let Ok(aside) = set_aside(&path) => {
            news.push(
                phrase!(
                    words,
                    "A file is damaged, and was set aside as {aside}. {error}",
                    aside = aside.display(),
                    error
                )
                .to_string(),
            );
            Some(T::default())
        }
        Err(error) => {
            news.push(
                phrase!(words, "A file is left as it is, and nothing will be saved in it: {error}", error)
                    .to_string(),
            );
            None
        }
    }
}

pub fn parse_kept<T: KeptFile>(text: &str) -> Result<T, ParseError> {
    if let Some(format) = other_format::<T>(text) {
        return Err(ParseError::new(1, format!("this version reads format {}, not {format}", T::FORMAT)));
    }
    let kept: T =
        serde_json::from_str(text).map_err(|error| ParseError::new(error.line(), error.to_string()))?;
    kept.check().map_err(|cause| ParseError::new(1, cause)).map(|()| kept)
}

fn other_format<T: KeptFile>(text: &str) -> Option<u64> {
    serde_json::from_str::<serde_json::Value>(text).ok()?["format"]
        .as_u64()
        .filter(|&it| it != u64::from(T::FORMAT))
}
