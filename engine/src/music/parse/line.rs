//! Cuts text into blocks, lines and words.

use std::fmt::Display;
use std::iter;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Result, ScoreError, Settings};

/// A line that has at least one word before any comment.
pub struct Line<'a> {
    pub number: usize,
    /// The first word.
    pub keyword: &'a str,
    /// The other words.
    pub rest: Vec<&'a str>,
    indented: bool,
}

impl<'a> Line<'a> {
    fn read(number: usize, text: &'a str) -> Option<Self> {
        // Only a `#` that starts a word starts a comment: the others are sharps.
        let mut words = text.split_whitespace();
        let mut words = words.by_ref().take_while(|word| !word.starts_with('#'));
        Some(Self {
            number,
            keyword: words.next()?,
            rest: words.collect(),
            indented: text.starts_with(char::is_whitespace),
        })
    }

    /// Cuts the line at each `|`, into lines that keep its number.
    pub fn clauses(&self) -> Vec<Self> {
        let words = [&[self.keyword], &self.rest[..]].concat();
        let clause = |words: &[&'a str]| {
            let (&keyword, rest) = words.split_first()?;
            let rest = rest.to_vec();
            Some(Self { keyword, rest, ..*self })
        };
        words.split(|word| *word == "|").filter_map(clause).collect()
    }

    /// Blames this line for `cause`.
    pub fn error(&self, cause: impl Into<String>) -> ScoreError {
        ScoreError::new(self.number, cause)
    }

    /// Blames this line for starting with none of the `expected` keywords.
    pub fn unexpected(&self, expected: &str) -> ScoreError {
        self.error(format!("expected {expected}, not `{}`", self.keyword))
    }

    /// Returns the word after the keyword.
    pub fn name(&self) -> Result<&'a str> {
        let name = self.rest.first().filter(|word| !word.contains('='));
        name.copied().ok_or_else(|| self.error(format!("`{}` needs a name", self.keyword)))
    }

    /// Returns the settings that follow the keyword and a name.
    pub fn settings_after_name(&self) -> Result<Settings<'_>> {
        self.name()?;
        Ok(Settings::new(self, &self.rest[1..]))
    }

    /// Reads `word` as a number in `range`. An error calls it `what`.
    pub fn number_in<T>(&self, what: &str, word: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            let (min, max) = range.into_inner();
            self.error(format!("{what} must be from {min} to {max}, not `{word}`"))
        })
    }
}

/// A line and the indented lines under it.
pub struct Block<'a> {
    pub head: Line<'a>,
    pub body: Vec<Line<'a>>,
}

impl<'a> Block<'a> {
    /// Returns the head of a block that must have no body.
    pub fn alone(self) -> Result<Line<'a>> {
        match self.body.first() {
            Some(line) => Err(line.error("this line should not be indented")),
            None => Ok(self.head),
        }
    }
}

/// Returns the blocks of `text`, without its byte-order mark, comments and blank lines.
pub fn blocks(text: &str) -> impl Iterator<Item = Block<'_>> {
    let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let mut lines = numbered.filter_map(|(number, text)| Line::read(number, text)).peekable();
    iter::from_fn(move || {
        let head = lines.next()?;
        let body = iter::from_fn(|| lines.next_if(|line| line.indented)).collect();
        Some(Block { head, body })
    })
}
