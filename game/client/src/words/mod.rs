//! What the game itself says. The code names each phrase by its English, and `content/words.po` gives what is shown.
//!
//! `HECATIA_BLESS=1 ./test words` adds new phrases to that file.

mod titles;

pub use titles::{Titled, explain};

use std::fmt::{self, Display};

use crate::storage;

/// A phrase, and a value for each `{name}` in it.
pub struct Phrase<'a, const N: usize>(pub &'static str, pub [(&'static str, &'a dyn Display); N]);

pub fn tr(english: &'static str) -> &'static str {
    storage::words().ok().and_then(|words| words.get(english)).unwrap_or(english)
}

/// Marks a phrase for the catalogue where it cannot be looked up yet, as in a constant.
pub const fn tr_later(english: &'static str) -> &'static str {
    english
}

/// As `format_args!` with named arguments, for a phrase that is looked up.
#[macro_export]
macro_rules! phrase {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::words::Phrase($english, [$((stringify!($name), &$crate::words::phrase!(@value $name $($value)?) as &dyn std::fmt::Display)),*])
    };
}
pub use phrase;

impl<const N: usize> Display for Phrase<'_, N> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        tr(self.0).split(['{', '}']).enumerate().try_for_each(|(index, piece)| {
            match self.1.iter().find(|it| it.0 == piece) {
                Some((_, value)) if index % 2 == 1 => write!(out, "{value}"),
                _ => out.write_str(piece),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::fs;
    use std::path::{Path, PathBuf};

    const HEAD: &str = "# What the game itself says. Translate each msgstr, and keep its {names}.\nmsgid \"\"\n\
        msgstr \"Content-Type: text/plain; charset=UTF-8\\nX-Hecatia-Format: 1\\n\"\n";

    fn sources(path: PathBuf) -> Vec<PathBuf> {
        match fs::read_dir(&path) {
            Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
            Err(_) => {
                Vec::from_iter(Some(path).filter(|it| !it.ends_with(file!().trim_start_matches("game/"))))
            }
        }
    }

    #[test]
    fn words_has_every_phrase_in_the_code_and_no_other() {
        let (root, mut seen, mut file) =
            (Path::new(env!("CARGO_MANIFEST_DIR")), BTreeSet::new(), HEAD.to_owned());
        let mut paths = sources(root.join("src"));
        paths.sort();
        for code in paths.iter().map(|path| fs::read_to_string(path).unwrap()) {
            let marks =
                ["tr(", "tr_later(", "phrase!("].into_iter().flat_map(|mark| code.match_indices(mark));
            for (at, mark) in BTreeSet::from_iter(marks) {
                let is_a_word = !code[..at].ends_with(|it: char| it.is_alphanumeric());
                let Some(rest) = code[at + mark.len()..].trim_start().strip_prefix('"').filter(|_| is_a_word)
                else {
                    continue;
                };
                let end = rest.match_indices('"').find(|it| !rest[..it.0].ends_with('\\')).unwrap().0;
                let literal: String = rest[..end]
                    .split("\\\n")
                    .enumerate()
                    .map(|(index, part)| if index > 0 { part.trim_start() } else { part })
                    .collect();
                if seen.insert(literal.clone()) {
                    file += &format!("\nmsgid \"{literal}\"\nmsgstr \"{literal}\"\n");
                }
            }
        }
        crate::storage::Catalogue::parse(&file).unwrap();
        let path = root.join("../assets/content/words.po");
        if std::env::var_os("HECATIA_BLESS").is_some() {
            fs::write(&path, &file).unwrap();
        }
        assert!(
            seen.len() > 400 && fs::read_to_string(path).unwrap() == file,
            "run this test with HECATIA_BLESS=1"
        );
    }

    #[test]
    fn a_value_is_put_in_by_its_name_and_stays_text() {
        assert_eq!(phrase!("{b} and {a}", a = 1, b = "{a}").to_string(), "{a} and 1");
    }
}
