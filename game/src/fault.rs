//! What is wrong with a text file, and where.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

impl From<ron::error::SpannedError> for Fault {
    fn from(error: ron::error::SpannedError) -> Self {
        Self::new(error.span.start.line, error.code.to_string())
    }
}

/// Numbers the lines of `text` and trims their ends. A file may open with `format 1`, which is what
/// one without that line is taken for.
pub fn format_1_lines(text: &str) -> Result<impl Iterator<Item = (usize, &str)>, Fault> {
    let mut lines =
        (1..).zip(text.lines().map(str::trim_end)).skip_while(|(_, line)| line.is_empty()).peekable();
    match lines.next_if(|(_, line)| line.starts_with("format ")) {
        None | Some((_, "format 1")) => Ok(lines),
        Some((number, line)) => {
            Err(Fault::new(number, format!("this version reads format 1, not {}", quoted(line))))
        }
    }
}

/// A piece of someone's file, made short and safe to print in a terminal.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let escape = |c: char| if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = text.chars().take(LONGEST).map(escape).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
