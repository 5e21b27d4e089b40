//! Checks the lines of a `.po` file before ferrocat reads them, so that a fault can name its line.

use ferrocat_po::{escape_string, parse_po};
use hecatia_sim::parse::{ParseError, quoted};

/// Checks each line, and rewrites it in the form that ferrocat reads correctly.
///
/// ferrocat takes an unquoted string for an empty one and `\u00e9` for `u00e9`, ends an entry at any comment, and
/// allocates as many strings as `msgstr[N]` asks for.
pub fn normalize(text: &str) -> Result<Vec<String>, ParseError> {
    let mut lines = Vec::new();
    let mut last_keyword = None;
    let mut forms = 0;
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() || line.starts_with('#') {
            lines.push(normalize_comment(line).to_owned());
            continue;
        }
        let (keyword, string) = line.split_at(line.find('"').unwrap_or(0));
        let string: String = serde_json::from_str(string).map_err(|_| {
            ParseError::new(number, format!("{} is not a string in double quotes", quoted(string)))
        })?;
        let next_form = format!("msgstr[{forms}]");
        match (last_keyword, keyword.trim()) {
            (_, next @ "msgid") | (Some("msgid"), next @ ("msgstr" | "msgid_plural")) => {
                last_keyword = Some(next);
                forms = 0;
            }
            (Some(_), "") => {}
            (Some("msgid_plural"), next) if next == next_form => forms += 1,
            (Some("msgid_plural"), _) => {
                return Err(ParseError::new(number, format!("expected `{next_form}`")));
            }
            _ => {
                return Err(ParseError::new(number, "expected `msgid`, and then `msgstr` or `msgid_plural`"));
            }
        }
        lines.push(format!("{} \"{}\"", keyword.trim(), escape_string(&string)));
    }
    Ok(lines)
}

/// Keeps only the fuzzy flag, and the start of an obsolete entry, which may own that flag.
fn normalize_comment(line: &str) -> &str {
    match line.split_at_checked(2) {
        Some(("#,", flags)) if flags.contains("fuzzy") => line,
        Some(("#~", entry)) if entry.trim_start().starts_with("msgid") => "#~ msgid \"obsolete\"",
        _ => "",
    }
}

/// Returns the line of an entry's `msgid`. ferrocat keeps no positions, so this finds how many lines yield the entry.
pub fn line_of_entry(lines: &[String], index: usize) -> usize {
    let lacks_entry =
        |&count: &usize| parse_po(&lines[..count].join("\n")).is_ok_and(|it| it.items.len() <= index);
    let count = Vec::from_iter(0..lines.len()).partition_point(lacks_entry);
    lines[..count].iter().rposition(|line| line.starts_with("msgid ")).map_or(1, |index| index + 1)
}
