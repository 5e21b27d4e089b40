//! What is wrong with a text file, and where.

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

    /// At the first line of `text` that has `landmark` and is no comment.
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

/// A piece of someone's file, made short and safe to print in a terminal.
pub fn quoted(text: &str) -> String {
    let escape = |c: char| if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = text.chars().take(LONGEST_QUOTE).map(escape).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST_QUOTE).is_some() { "…" } else { "" })
}
