//! What is wrong with a text file, and where.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::units::InclusiveRange;

const LONGEST_QUOTE: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub line: usize,
    pub cause: String,
}

impl ParseError {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    /// Makes an error at the first line of `text` that has `landmark` and is not a comment.
    pub fn near(text: &str, landmark: &str, cause: impl Into<String>) -> Self {
        let is_there = |line: &str| !line.trim_start().starts_with("//") && line.contains(landmark);
        Self::new(text.lines().position(is_there).map_or(1, |index| index + 1), cause)
    }
}

impl From<ron::error::SpannedError> for ParseError {
    fn from(error: ron::error::SpannedError) -> Self {
        let cause = match &error.code {
            ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                unknown("a choice here", found, *expected)
            }
            ron::Error::NoSuchStructField { expected, found, .. } => {
                unknown("a field here", found, *expected)
            }
            code => code.to_string(),
        };
        Self::new(error.span.start.line, cause)
    }
}

/// Says that `name` is not `what` it should be, and which of the `known` names is nearest.
pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let typed: String = name.chars().take(LONGEST_QUOTE).flat_map(char::to_lowercase).collect();
    let distance = |known: &str| strsim::damerau_levenshtein(&typed, &known.to_lowercase());
    match known.into_iter().min_by_key(|known| distance(known.as_ref())) {
        Some(nearest) => format!("{} is not {what}; the nearest is `{}`", quoted(name), nearest.as_ref()),
        None => format!("{} is not {what}", quoted(name)),
    }
}

/// Numbers the lines of `text` and trims their ends. The file may open with `format N`, up to `newest`.
pub fn numbered_lines(text: &str, newest: u32) -> Result<impl Iterator<Item = (usize, &str)>, ParseError> {
    let mut lines =
        (1..).zip(text.lines().map(str::trim_end)).skip_while(|(_, line)| line.is_empty()).peekable();
    if let Some((number, line)) = lines.next_if(|(_, line)| line.starts_with("format "))
        && !(1..=newest).any(|format| line == format!("format {format}"))
    {
        return Err(ParseError::new(
            number,
            format!("this version reads format {newest}, not {}", quoted(line)),
        ));
    }
    Ok(lines)
}

/// Returns a piece of someone's file, made short and safe to print in a terminal.
pub fn quoted(text: &str) -> String {
    let escape = |c: char| if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = text.chars().take(LONGEST_QUOTE).map(escape).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST_QUOTE).is_some() { "…" } else { "" })
}

/// Reads a number from `LEAST` to `MOST`. It is checked as it is read, so that an error names its own line.
pub fn within<'de, D: Deserializer<'de>, T: TryFrom<i32>, const LEAST: i32, const MOST: i32>(
    deserializer: D,
) -> Result<T, D::Error> {
    let number = i64::deserialize(deserializer)?;
    let checked = check_range(number, LEAST, MOST).map_err(D::Error::custom)?;
    T::try_from(checked).map_err(|_| D::Error::custom(format!("{number} is out of range")))
}

/// Reads a multiple of `STEP` from `LEAST` to `MOST`.
pub fn stepped<'de, D: Deserializer<'de>, const LEAST: i32, const MOST: i32, const STEP: i32>(
    deserializer: D,
) -> Result<i32, D::Error> {
    let number = within::<D, i32, LEAST, MOST>(deserializer)?;
    if number % STEP != 0 {
        return Err(D::Error::custom(format!("this goes in steps of {STEP}")));
    }
    Ok(number)
}

/// Reads a range that is not empty, and whose ends are from `LEAST` to `MOST`.
pub fn span<'de, D: Deserializer<'de>, const LEAST: i32, const MOST: i32>(
    deserializer: D,
) -> Result<InclusiveRange, D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Ends {
        least: i64,
        most: i64,
    }

    let ends = Ends::deserialize(deserializer)?;
    let least = check_range(ends.least, LEAST, MOST).map_err(D::Error::custom)?;
    let most = check_range(ends.most, LEAST, MOST).map_err(D::Error::custom)?;
    if least > most {
        return Err(D::Error::custom("`least` is more than `most`"));
    }
    Ok(InclusiveRange { least, most })
}

fn check_range(number: i64, least: i32, most: i32) -> Result<i32, String> {
    let checked = i32::try_from(number).ok().filter(|number| (least..=most).contains(number));
    checked.ok_or_else(|| format!("{number} is out of range; this is from {least} to {most}"))
}
