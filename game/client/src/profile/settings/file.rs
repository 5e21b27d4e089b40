//! Reads and writes the text of `settings.toml`.

use hecatia_sim::parse::ParseError;

use super::Settings;
use super::table::FORMAT;

/// A file with more faults than this is ignored whole.
const MOST_FAULTS: usize = 32;
/// The most lines that one setting takes.
const LONGEST_SETTING: usize = 8;

impl Settings {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::check_format(text)?;
        toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let cause: String = error.message().chars().filter(|it| !it.is_control()).collect();
            ParseError::new(before.filter(|&byte| byte == b'\n').count() + 1, cause)
        })
    }

    pub fn to_text(&self) -> Result<String, toml::ser::Error> {
        toml::to_string(self)
    }

    /// Skips each line that is at fault, so that only its own setting falls back to the default.
    pub fn parse_leniently(text: &str) -> (Self, Vec<ParseError>) {
        let mut lines = Vec::from_iter(text.lines());
        let mut faults = Vec::new();
        while faults.len() < MOST_FAULTS {
            let fault = match Self::parse(&lines.join("\n")) {
                Ok(settings) => return (settings, faults),
                Err(fault) => fault,
            };
            // A list or a string that is not closed is noticed only on the next line that has anything on it.
            let until = fault.line.min(lines.len());
            let is_whole = |lines: &[&str]| lines.join("\n").parse::<toml::Table>().is_ok();
            let is_syntax = !is_whole(&lines);
            let last_whole = (until.saturating_sub(LONGEST_SETTING)..until)
                .rev()
                .find(|&end| !is_syntax || is_whole(&lines[..end]));
            let Some(line) = last_whole.filter(|&line| !lines[line].is_empty()) else {
                faults.push(fault);
                break;
            };
            lines[line] = "";
            faults.push(ParseError { line: line + 1, ..fault });
        }
        (Self::default(), faults)
    }

    /// Returns these settings, with each that differs between `before` and `after` taken from `after`.
    pub fn changed_as(&self, before: &Self, after: &Self) -> Self {
        let changed = || {
            let [ours, before, changed] = [self, before, after].map(|it| toml::Table::try_from(it).ok());
            let mut ours = ours?;
            let before = before?;
            ours.extend(changed?.into_iter().filter(|(key, value)| before.get(key) != Some(value)));
            ours.try_into().ok()
        };
        changed().unwrap_or_else(|| after.clone())
    }

    pub(super) fn check_format(text: &str) -> Result<(), ParseError> {
        let stated = |(line, text): (usize, &str)| {
            Some((line, text.parse::<toml::Table>().ok()?.get("format")?.as_integer()?))
        };
        match (1..).zip(text.lines()).filter(|it| it.1.trim_start().starts_with("format")).find_map(stated) {
            Some((line, format)) if format != i64::from(FORMAT) => {
                Err(ParseError::new(line, format!("this version reads format {FORMAT}, not {format}")))
            }
            _ => Ok(()),
        }
    }
}
