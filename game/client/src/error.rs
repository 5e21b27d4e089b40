//! The error type, and warnings.

use std::fmt::Display;
use std::io;
use std::io::Write;
use std::path::Path;

use hecatia_data::FileError;
use hecatia_sim::parse::ParseError;

/// Why the game could not do what it was asked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Engine(#[from] hecatia_engine::Error),
}

impl Error {
    pub fn text(path: impl AsRef<Path>, error: ParseError) -> Self {
        FileError::at(path, error).into()
    }

    pub fn file(path: impl AsRef<Path>, cause: impl ToString) -> Self {
        FileError::new(path, cause).into()
    }

    pub fn writing(path: impl AsRef<Path>, error: io::Error) -> Self {
        FileError::writing(path, error).into()
    }
}

impl From<hecatia_songs::Problem> for Error {
    fn from(problem: hecatia_songs::Problem) -> Self {
        FileError { line: problem.line, ..FileError::new(problem.path, problem.cause) }.into()
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic.
pub fn warn(text: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{}", hecatia_text::printable(&text.to_string()));
}
