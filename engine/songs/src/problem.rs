//! What is wrong with a song, and where.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// An error or a warning. It prints as `FILE:LINE: CAUSE`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file or folder at fault.
    pub path: PathBuf,
    /// The line, from 1, if one is to blame.
    pub line: Option<usize>,
    /// What is wrong, for the player to read.
    pub cause: String,
}

impl Problem {
    pub(crate) fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), line: None, cause: cause.to_string() }
    }

    pub(crate) fn unreadable(path: &Path, error: impl Display) -> Self {
        Self::new(path, format_args!("cannot read it: {error}"))
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}

impl std::error::Error for Problem {}

/// Returns text from a file, shortened and cleaned for one line of a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let text = text.trim();
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
