//! The `name=value` words on a line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Line, Result, Seconds};

/// The settings on a line that nobody has asked for yet.
pub struct Settings<'a> {
    line: &'a Line<'a>,
    unread: Vec<&'a str>,
    /// The names asked for, to tell an author what was possible.
    known: Vec<&'static str>,
}

impl<'a> Settings<'a> {
    /// Treats `words`, which are on `line`, as settings.
    pub fn new(line: &'a Line<'a>, words: &[&'a str]) -> Self {
        Self { line, unread: words.to_vec(), known: Vec::new() }
    }

    /// Takes the setting `name`, which must be in `range`, or gives `default` if it is absent.
    pub fn number<T>(&mut self, name: &'static str, range: RangeInclusive<T>, default: T) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.known.push(name);
        for (index, word) in self.unread.iter().enumerate() {
            if let Some((key, value)) = word.split_once('=')
                && key == name
            {
                self.unread.remove(index);
                return self.line.number_in(name, value, range);
            }
        }
        Ok(default)
    }

    /// Takes the duration `name`, or gives `default` if it is absent.
    pub fn seconds(&mut self, name: &'static str, default: Seconds) -> Result<Seconds> {
        self.number(name, 0.0..=30.0, default.0).map(Seconds)
    }

    /// Refuses whatever is left, so that a misspelt setting is never silently ignored.
    pub fn finish(self) -> Result<()> {
        let Some(word) = self.unread.first() else {
            return Ok(());
        };
        Err(self.line.error(if self.known.is_empty() {
            format!("unexpected `{word}`")
        } else {
            let known = self.known.join("=, ");
            format!("unexpected `{word}`; this line takes {known}=, once each")
        }))
    }
}
