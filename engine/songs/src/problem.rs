//! What is wrong with a song, and where.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use crate::limits;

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

    pub(crate) fn at_line(path: &Path, line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(path, cause) }
    }

    /// Adds what was done about it.
    pub(crate) fn and(self, remedy: impl Display) -> Self {
        Self { cause: format!("{}; {remedy}", self.cause), ..self }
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

/// The mistakes in a file that were read past, up to [`limits::WARNINGS`].
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    kept: Vec<Problem>,
    count: usize,
}

impl Warnings {
    /// Takes a function, since finding a mistake's line reads all the text before it.
    pub fn add(&mut self, problem: impl FnOnce() -> Problem) {
        self.count += 1;
        if self.count <= limits::WARNINGS {
            let problem = problem();
            if !self.kept.contains(&problem) {
                self.kept.push(problem);
            }
        }
    }

    pub fn into_list(mut self, path: &Path) -> Vec<Problem> {
        if let more @ 1.. = self.count.saturating_sub(limits::WARNINGS) {
            self.kept.push(Problem::new(path, format_args!("it has {more} more mistakes")));
        }
        self.kept
    }
}

/// Returns text from a file, shortened and cleaned for one line of a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let text = text.trim();
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
