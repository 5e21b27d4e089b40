//! Reads `words.po`.

use std::collections::BTreeMap;

use hecatia_sim::parse::{ParseError, quoted};

/// A gettext catalogue, with no plurals or contexts.
#[derive(Debug, Default)]
pub struct Catalogue(BTreeMap<String, String>);

impl Catalogue {
    pub fn get(&self, english: &str) -> Option<&str> {
        self.0.get(english).map(String::as_str)
    }

    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut entries: Vec<(usize, [String; 2], usize)> = Vec::new();
        for (number, line) in
            (1..).zip(text.lines().map(str::trim)).filter(|it| !it.1.is_empty() && !it.1.starts_with('#'))
        {
            let (keyword, string) = line.split_at(line.find('"').unwrap_or(0));
            let string: String = serde_json::from_str(string).map_err(|_| {
                ParseError::new(number, format!("{} is not a string in double quotes", quoted(string)))
            })?;
            match (keyword.trim(), entries.last_mut()) {
                ("msgid", _) => entries.push((number, [string, String::new()], 0)),
                ("msgstr", Some((_, strings, open @ 0))) => (strings[1], *open) = (string, 1),
                ("", Some((_, strings, open))) => strings[*open] += &string,
                _ => return Err(ParseError::new(number, "expected `msgid`, and then `msgstr`")),
            }
        }
        let mut words = Self::default();
        for (number, [english, shown], _) in
            entries.into_iter().filter(|it| it.1.iter().all(|it| !it.is_empty()))
        {
            if let Some(name) = names(&shown).find(|&name| !names(&english).any(|it| it == name)) {
                return Err(ParseError::new(
                    number,
                    format!("this phrase has no value named {}", quoted(name)),
                ));
            }
            words.0.insert(english, shown);
        }
        Ok(words)
    }
}

fn names(phrase: &str) -> impl Iterator<Item = &str> {
    phrase.split(['{', '}']).skip(1).step_by(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translation_may_be_wrapped_but_may_not_invent_a_value() {
        let words = Catalogue::parse(
            "msgid \"\"\n\"Feed {her}\"\nmsgstr \"{her} \"\n\"füttern\"\nmsgid \"Quit\"\nmsgstr \"\"",
        )
        .unwrap();
        assert_eq!(Vec::from_iter(words.0), [("Feed {her}".to_owned(), "{her} füttern".to_owned())]);
        assert_eq!(Catalogue::parse("\nmsgid \"{a}\"\nmsgstr \"{b}\"").unwrap_err().line, 2);
    }
}
