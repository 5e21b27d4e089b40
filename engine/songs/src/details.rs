//! What a song browser shows of a song.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Problem, Seconds, files, limits};

/// A song's names, banner and preview.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Details {
    /// The title, or failing that the file's name.
    pub title: Name,
    /// The subtitle, often empty.
    pub subtitle: Name,
    /// The artist, which may be empty.
    pub artist: Name,
    /// A picture that exists. It may be in an archive, so open it with [`read_banner`].
    pub banner: Option<PathBuf>,
    /// The part of the audio to play while the song is selected.
    pub preview: Preview,
}

/// Returns the bytes of a song's or a pack's banner, for the caller to decode.
pub fn read_banner(path: &Path) -> Result<Vec<u8>, Problem> {
    files::read(path, limits::BANNER_BYTES)
}

/// A name on one line, in its own script and perhaps in Latin letters.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Name {
    /// As its author wrote it.
    pub native: String,
    /// In Latin letters, if the simfile says how.
    pub transliterated: Option<String>,
}

impl Name {
    pub(crate) fn new(native: &str, transliterated: &str) -> Self {
        let native = one_line(native);
        let transliterated = one_line(transliterated);
        if native.is_empty() {
            return Self { native: transliterated, transliterated: None };
        }
        Self { native, transliterated: Some(transliterated).filter(|name| !name.is_empty()) }
    }

    /// Drops a transliteration that only repeats the name.
    pub(crate) fn without_repeat(mut self) -> Self {
        self.transliterated.take_if(|latin| *latin == self.native);
        self
    }

    pub(crate) fn or_name_of(self, file: &Path) -> Self {
        if self.native.is_empty() {
            Self::new(&file.file_stem().unwrap_or_default().to_string_lossy(), "")
        } else {
            self
        }
    }

    /// Returns the transliteration if there is one, for sorting and for fonts that lack the script.
    #[must_use]
    pub fn latin(&self) -> &str {
        self.transliterated.as_deref().unwrap_or(&self.native)
    }
}

pub(crate) fn one_line(text: &str) -> String {
    let shown = text.trim().chars().take(limits::NAME_CHARS);
    shown.map(|c| if c.is_control() { ' ' } else { c }).collect::<String>().trim().to_owned()
}

/// A stretch of a song's audio.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// Where to seek to.
    pub start: Seconds,
    /// How long to play for.
    pub length: Seconds,
}

impl Preview {
    const USUAL_LENGTH: f64 = 12.0;

    /// Returns the requested preview if it lies within the song, or else one a third of the way in, past most intros.
    pub(crate) fn within(song: Option<Seconds>, start: Option<Seconds>, length: Option<Seconds>) -> Self {
        let end = song.map_or(f64::MAX, |song| song.0);
        let start = start.map(|start| start.0).filter(|start| (0.0..end).contains(start));
        let start = start.unwrap_or_else(|| song.map_or(0.0, |song| song.0 / 3.0));
        let length =
            length.map(|length| length.0).filter(|&length| length > 0.0).unwrap_or(Self::USUAL_LENGTH);
        Self { start: Seconds(start), length: Seconds(length.min(end - start)) }
    }
}
