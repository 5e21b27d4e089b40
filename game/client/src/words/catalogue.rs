//! Reads `words.po`, which translates the game's phrases.

use std::collections::BTreeMap;

use ferrocat_po::{escape_string, parse_po};
use hecatia_data::{FileError, Files};
use hecatia_sim::parse::{ParseError, quoted};

/// A gettext catalogue, with no plurals or contexts.
#[derive(Debug, Default)]
pub struct Words(BTreeMap<String, String>);

impl Words {
    /// Returns the translation of `english`, or `english` itself if there is none.
    pub fn tr<'a>(&'a self, english: &'a str) -> &'a str {
        self.0.get(english).map_or(english, String::as_str)
    }

    /// Reads the built-in catalogue and then each mod's. A later translation of a phrase replaces an earlier one.
    pub fn load(files: &Files) -> Result<Self, FileError> {
        let mut catalogue = Self::default();
        for (path, text) in files.layers("content/words.po") {
            catalogue.0.extend(Self::parse(text).map_err(|error| FileError::at(path, error))?.0);
        }
        Ok(catalogue)
    }

    /// Reads one file. Fuzzy, obsolete and empty translations are left out.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let lines = normalize(text)?;
        let file = parse_po(&lines.join("\n"))
            .map_err(|error| ParseError::new(error.position().map_or(1, |at| at.line()), error.message()))?;
        let mut catalogue = Self::default();
        for (index, entry) in file.items.iter().enumerate() {
            let translation = entry.msgstr.first().unwrap_or_default();
            let is_fuzzy = entry.flags.iter().any(|flag| flag == "fuzzy");
            if is_fuzzy || entry.obsolete || entry.msgid.is_empty() || translation.is_empty() {
                continue;
            }
            let is_known = |name| value_names(&entry.msgid).any(|known| known == name);
            if let Some(name) = value_names(translation).find(|&name| !is_known(name)) {
                let cause = format!("this phrase has no value named {}", quoted(name));
                return Err(ParseError::new(line_of_entry(&lines, index), cause));
            }
            catalogue.0.insert(entry.msgid.clone(), translation.to_owned());
        }
        Ok(catalogue)
    }
}

/// Checks each line, and rewrites it in the form that ferrocat reads correctly.
///
/// ferrocat takes an unquoted string for an empty one and `\u00e9` for `u00e9`, ends an entry at any comment, and
/// allocates as many strings as `msgstr[N]` asks for.
fn normalize(text: &str) -> Result<Vec<String>, ParseError> {
    let mut lines = Vec::new();
    let mut last_keyword = None;
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() || line.starts_with('#') {
            lines.push(normalize_comment(line).to_owned());
            continue;
        }
        let (keyword, string) = line.split_at(line.find('"').unwrap_or(0));
        let string: String = serde_json::from_str(string).map_err(|_| {
            ParseError::new(number, format!("{} is not a string in double quotes", quoted(string)))
        })?;
        match (last_keyword, keyword.trim()) {
            (_, next @ "msgid") | (Some("msgid"), next @ "msgstr") => last_keyword = Some(next),
            (Some(_), "") => {}
            _ => return Err(ParseError::new(number, "expected `msgid`, and then `msgstr`")),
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
fn line_of_entry(lines: &[String], index: usize) -> usize {
    let lacks_entry =
        |&count: &usize| parse_po(&lines[..count].join("\n")).is_ok_and(|it| it.items.len() <= index);
    let count = Vec::from_iter(0..lines.len()).partition_point(lacks_entry);
    lines[..count].iter().rposition(|line| line.starts_with("msgid")).map_or(1, |index| index + 1)
}

/// Returns the name in each `{name}`.
fn value_names(phrase: &str) -> impl Iterator<Item = &str> {
    phrase.split(['{', '}']).skip(1).step_by(2)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn entries(text: &str) -> Vec<String> {
        Words::parse(text).unwrap().0.iter().map(|(english, shown)| format!("{english}={shown}")).collect()
    }

    #[test]
    fn a_translation_may_be_wrapped_but_may_not_invent_a_value() {
        let text = "msgid \"\"\n\"Feed {her}\"\nmsgstr \"{her} \"\n\"füttern\"\nmsgid \"Quit\"\nmsgstr \"\"";
        assert_eq!(entries(text), ["Feed {her}={her} füttern"]);
        assert_eq!(Words::parse("\nmsgid \"{a}\"\nmsgstr \"{b}\"").unwrap_err().line, 2);
    }

    #[test]
    fn fuzzy_and_obsolete_entries_are_not_used_and_the_next_entry_is() {
        let text = r#"#, fuzzy
            msgid ""
            msgstr ""
            msgid "a"
            msgstr "A"
            #, c-format, fuzzy
            #| msgid "old"
            msgid "b"
            msgstr "{guess}"
            #, fuzzy
            #~ msgid "c"
            #~ msgstr[99999999999] "C"
            msgid "d"
            msgstr "D""#;
        assert_eq!(entries(text), ["a=A", "d=D"]);
    }

    #[test]
    fn unicode_escapes_and_comments_inside_an_entry_are_read() {
        let text = "msgid\"a\"\n# why\n#~ msgstr \"old\"\nmsgstr \"\\u00e9\\/\"\n#note\n\"\\\\u\\n\\\"\"";
        assert_eq!(entries(text), ["a=é/\\u\n\""]);
    }

    #[test]
    fn an_error_names_its_line() {
        for bad in [
            "msgid unquoted",
            "msgid \"open",
            "msgid \"\\q\"",
            "msgstr \"again\"",
            "msgstr[99999999999] \"x\"",
            "msgctxt \"x\"",
            "é",
            "msgid \"\"\n\"wrapped\"\nmsgstr \"{x}\"\nmsgid \"z\"\nmsgstr \"Z\"",
        ] {
            let text = format!("msgid \"\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"A\"\n{bad}");
            assert_eq!(Words::parse(&text).unwrap_err().line, 5, "{bad}");
        }
    }

    #[test]
    fn a_mod_overrides_only_the_phrases_that_it_translates() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("content").join("words.po");
        fs::create_dir(path.parent().unwrap()).unwrap();
        let load = |text: &str| {
            fs::write(&path, text).unwrap();
            Words::load(&Files::read(&[folder.path().to_owned()]).unwrap())
        };
        let words =
            load("msgid \"Go!\"\nmsgstr \"Los!\"\n#, fuzzy\nmsgid \"late\"\nmsgstr \"spät\"").unwrap();
        assert_eq!(["Go!", "late", "early"].map(|it| words.0[it].as_str()), ["Los!", "late", "early"]);
        let error = load("\noops").unwrap_err();
        assert!(
            error.path.ends_with("words.po") && !error.path.starts_with("assets") && error.line == Some(2)
        );
    }
}
