//! Reads and writes the text of `settings.toml`.

use hecatia_sim::parse::ParseError;

use toml_edit::{DocumentMut, Item, Table, TableLike};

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

    /// Returns these settings, with each that differs between `before` and `after` taken from `after`.
    pub fn changed_as(&self, before: &Self, after: &Self) -> Self {
        let changed = || {
            let [ours, before, changed] = [self, before, after].map(|it| toml::Table::try_from(it).ok());
            let mut ours = ours?;
            let before = before?;
            let changed = changed?;
            ours.retain(|key, _| changed.contains_key(key) || !before.contains_key(key));
            ours.extend(changed.into_iter().filter(|(key, value)| before.get(key) != Some(value)));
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

/// What could be read of a file.
#[derive(Debug, Default)]
pub struct SettingsText {
    pub settings: Settings,
    /// The lines that are at fault are blank in it.
    pub text: String,
    pub faults: Vec<ParseError>,
}

impl SettingsText {
    /// Skips each line that is at fault, so that only its own setting falls back to the default.
    pub fn parse(text: &str) -> Self {
        let mut lines = Vec::from_iter(text.lines());
        let mut faults = Vec::new();
        while faults.len() < MOST_FAULTS {
            let text = lines.join("\n") + "\n";
            let fault = match Settings::parse(&text) {
                Ok(settings) => return Self { settings, text, faults },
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
        Self { faults, ..Self::default() }
    }

    /// Returns the text, changed as little as will make it say `settings`. An empty one gets every setting.
    pub fn edited(&self, settings: &Settings) -> Result<String, Box<dyn std::error::Error>> {
        if self.text.trim().is_empty() {
            return Ok(settings.to_text()?);
        }
        let mut document: DocumentMut = self.text.parse()?;
        let before: DocumentMut = self.settings.to_text()?.parse()?;
        let after: DocumentMut = settings.to_text()?.parse()?;
        edit_table(document.as_table_mut(), before.as_table(), after.as_table());
        Ok(document.to_string())
    }
}

/// Makes in `table` the changes that led from `before` to `after`, and keeps its comments.
fn edit_table(table: &mut dyn TableLike, before: &dyn TableLike, after: &dyn TableLike) {
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        table.remove(key);
    }
    for (key, new) in after.iter() {
        let old = before.get(key);
        if let Some((inner, new)) =
            table.get_mut(key).and_then(Item::as_table_like_mut).zip(new.as_table_like())
        {
            edit_table(inner, old.and_then(Item::as_table_like).unwrap_or(&Table::new()), new);
        } else if old.is_none_or(|old| !is_same(old, new)) {
            let mut new = new.clone();
            if let Some((old, new)) = table.get(key).and_then(Item::as_value).zip(new.as_value_mut()) {
                *new.decor_mut() = old.decor().clone();
            }
            *table.entry(key).or_insert(Item::None) = new;
        }
    }
}

/// A table's own text leaves out the tables within it, so each is compared as a value.
fn is_same(one: &Item, other: &Item) -> bool {
    let text = |item: &Item| item.clone().into_value().map(|value| value.to_string()).ok();
    text(one) == text(other)
}
