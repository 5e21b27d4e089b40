//! Text that remembers where each of its lines came from, so that an error in merged text names the right file.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use hecatia_sim::parse::ParseError;

use crate::FileError;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TracedText {
    text: String,
    lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Line {
    /// Its first byte in the text.
    start: usize,
    origin: Origin,
}

/// The line of a file that something came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    path: Arc<str>,
    number: usize,
    /// The layer and the tile, in a map from Tiled.
    place: Option<Arc<str>>,
}

impl Origin {
    pub fn new(path: &Path, number: usize, place: String) -> Self {
        Self { path: path.display().to_string().into(), number, place: Some(place.into()) }
    }

    pub fn error(&self, cause: impl Display) -> FileError {
        let cause = self.place.as_ref().map_or(cause.to_string(), |place| format!("{place}: {cause}"));
        FileError::at(&*self.path, ParseError::new(self.number, cause))
    }
}

/// A part of a [`TracedText`].
#[derive(Clone, Copy)]
pub struct TextSpan<'a> {
    source: &'a TracedText,
    pub text: &'a str,
}

impl TracedText {
    pub fn new(path: &str, text: String) -> Self {
        let path: Arc<str> = path.into();
        let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let line =
            |(number, start)| Line { start, origin: Origin { path: path.clone(), number, place: None } };
        let lines = (1..).zip(starts).map(line).collect();
        Self { text, lines }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn whole(&self) -> TextSpan<'_> {
        TextSpan { source: self, text: &self.text }
    }

    /// Turns an error at a line of this text into one at the line that it came from.
    pub fn locate(&self, error: ParseError) -> FileError {
        match self.lines.get(error.line.saturating_sub(1)).or(self.lines.last()) {
            Some(line) => line.origin.error(error.cause),
            None => FileError::at("", error),
        }
    }

    /// Appends `span` on lines of its own, between `prefix` and `suffix`.
    pub fn push(&mut self, prefix: &str, span: TextSpan, suffix: &str) {
        let lines = span.lines();
        for (index, text) in lines.clone().zip(span.text.split('\n')) {
            let origin = &span.source.lines[index.min(span.source.lines.len() - 1)];
            self.lines.push(Line { start: self.text.len(), ..origin.clone() });
            self.text += if index == lines.start { prefix } else { "" };
            self.text += text;
            self.text += if index + 1 == lines.end { suffix } else { "" };
            self.text.push('\n');
        }
    }

    /// Appends a line that is in no file. An error in it is reported where `near` begins.
    pub fn push_line(&mut self, text: &str, near: TextSpan) {
        for line in text.split('\n') {
            self.push(line, near.part(&near.text[..0]), "");
        }
    }

    /// Appends one line that stands for something at `origin`.
    pub fn push_from(&mut self, line: &str, origin: &Origin) {
        self.lines.push(Line { start: self.text.len(), origin: origin.clone() });
        self.text += line;
        self.text.push('\n');
    }

    fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset).saturating_sub(1)
    }
}

impl<'a> TextSpan<'a> {
    /// `text` must be a slice of this span's text.
    pub fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// Its first byte in the whole text.
    pub fn offset(self) -> usize {
        self.text.as_ptr().addr() - self.source.text.as_ptr().addr()
    }

    pub fn error(self, cause: impl Into<String>) -> FileError {
        self.locate(ParseError::new(1, cause))
    }

    /// Turns an error at a line of this span into one at the line that it came from.
    pub fn locate(self, error: ParseError) -> FileError {
        self.source.locate(ParseError { line: self.lines().start + error.line, ..error })
    }

    fn lines(self) -> Range<usize> {
        let first = self.source.line_at(self.offset());
        first..first + self.text.matches('\n').count() + 1
    }
}
