//! What goes wrong in a score.

/// Why a text is not a valid [`Score`](super::Score), and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ScoreError {
    line: usize,
    cause: String,
}

impl ScoreError {
    pub(super) fn new(line: usize, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { line, cause }
    }

    /// Returns the number of the line at fault, counted from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }

    /// Returns what is wrong, in words for the score's author.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.cause
    }
}
