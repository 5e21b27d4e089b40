use std::io;
use std::path::Path;

use hecatia_sim::parse::ParseError;

/// Why a file cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct FileError {
    pub path: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub cause: String,
}

impl FileError {
    pub fn new(path: impl AsRef<Path>, cause: impl ToString) -> Self {
        Self { path: path.as_ref().display().to_string(), line: None, cause: cause.to_string() }
    }

    pub fn at(path: impl AsRef<Path>, error: ParseError) -> Self {
        Self { line: Some(error.line), ..Self::new(path, error.cause) }
    }

    pub fn reading(path: impl AsRef<Path>, error: io::Error) -> Self {
        Self::new(path, format_args!("cannot read it: {error}"))
    }

    pub fn writing(path: impl AsRef<Path>, error: io::Error) -> Self {
        Self::new(path, format_args!("cannot write it: {error}"))
    }
}
