//! The text files that content is read from.

use std::collections::BTreeMap;

use crate::parse::ParseError;

/// Texts by their paths under `assets`, with any mods already merged in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ContentFiles(pub BTreeMap<String, String>);

/// What is wrong in one of the [`ContentFiles`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{}: {}", error.line, error.cause)]
pub struct ContentError {
    pub file: String,
    pub error: ParseError,
}

impl ContentError {
    pub fn new(file: &str, error: ParseError) -> Self {
        Self { file: file.to_owned(), error }
    }
}

impl ContentFiles {
    pub fn text(&self, file: &str) -> Result<&str, ContentError> {
        let text = self.0.get(file).map(String::as_str);
        text.ok_or_else(|| ContentError::new(file, ParseError::new(1, "the file is missing")))
    }

    pub fn parse<T>(
        &self,
        file: &str,
        parse: impl FnOnce(&str) -> Result<T, ParseError>,
    ) -> Result<T, ContentError> {
        parse(self.text(file)?).map_err(|error| ContentError::new(file, error))
    }

    /// Returns a copy of the named files alone.
    pub fn only(&self, files: &[&str]) -> Result<Self, ContentError> {
        files.iter().map(|&file| Ok((file, self.text(file)?))).collect()
    }
}

impl<P: Into<String>, T: Into<String>> FromIterator<(P, T)> for ContentFiles {
    fn from_iter<I: IntoIterator<Item = (P, T)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, text)| (path.into(), text.into())).collect())
    }
}
