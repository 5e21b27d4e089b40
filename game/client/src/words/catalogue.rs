//! Reads `words.po`, which translates the game's phrases.

use std::collections::BTreeMap;
use std::sync::Arc;

use ferrocat_po::{PoItem, parse_po};
use hecatia_data::{FileError, Files};
use hecatia_sim::parse::{ParseError, quoted};

use super::lines::{line_of_entry, normalize};
use super::plural::PluralForms;

pub const FILE: &str = "content/words.po";
const PLURAL_FORMS: &str = "Plural-Forms";
const FONTS: &str = "X-Hecatia-Fonts";

/// A gettext catalogue, with no contexts.
#[derive(Debug, Default)]
pub struct Words {
    /// By their English. A counted phrase is under its plural, which is what it was called while it had one form.
    phrases: BTreeMap<String, Translation>,
    /// From each file whose header names fonts.
    pub(super) font_lists: Vec<FontList>,
}

#[derive(Debug)]
enum Translation {
    Plain(String),
    Counted(Vec<String>, Arc<PluralForms>),
}

#[derive(Debug)]
pub(super) struct FontList {
    pub path: String,
    pub line: usize,
    pub fonts: String,
}

impl Words {
    /// Returns the translation of `english`, or `english` itself if there is none.
    pub fn tr<'a>(&'a self, english: &'a str) -> &'a str {
        self.find(english, 1).unwrap_or(english)
    }

    /// Returns the form for `count` of a phrase whose English is `one` or `many`.
    pub fn tr_counted<'a>(&'a self, one: &'a str, many: &'a str, count: impl TryInto<i64>) -> &'a str {
        let count = count.try_into().map_or(u64::MAX, i64::unsigned_abs);
        self.find(many, count).unwrap_or(if count == 1 { one } else { many })
    }

    /// Returns the translation of a phrase that has been split up since, if a catalogue still has it whole.
    pub fn former(&self, english: &str) -> Option<&str> {
        self.find(english, 1).filter(|&shown| shown != english)
    }

    /// Returns every form of every translation.
    pub fn translations(&self) -> impl Iterator<Item = &str> {
        self.phrases.values().flat_map(Translation::forms).map(String::as_str)
    }

    fn find(&self, english: &str, count: u64) -> Option<&str> {
        match self.phrases.get(english)? {
            // An entry of one form that was left in English must not make "1 stones".
            Translation::Plain(shown) => Some(&**shown).filter(|&shown| shown != english),
            Translation::Counted(forms, rule) => Some(&*forms[rule.index(count)]).filter(|it| !it.is_empty()),
        }
    }

    /// Reads the built-in catalogue and then each mod's. A later translation of a phrase replaces an earlier one.
    pub fn load(files: &Files) -> Result<Self, FileError> {
        let mut catalogue = Self::default();
        for (path, text) in files.layers(FILE) {
            let layer = Self::parse(text).map_err(|error| FileError::at(&path, error))?;
            let renamed =
                layer.phrases.iter().filter_map(|(english, shown)| catalogue.renamed(english, shown));
            let renamed: Vec<_> = renamed.collect();
            catalogue.phrases.extend(renamed.into_iter().chain(layer.phrases));
            catalogue
                .font_lists
                .extend(layer.font_lists.into_iter().map(|list| FontList { path: path.clone(), ..list }));
        }
        Ok(catalogue)
    }

    /// Returns an entry for the phrase that `english` has become, if only the names of its values have changed.
    fn renamed(&self, english: &str, shown: &Translation) -> Option<(String, Translation)> {
        let Translation::Plain(shown) = shown else { return None };
        if self.phrases.contains_key(english) || !english.contains('{') {
            return None;
        }
        let mut alike =
            self.phrases.keys().filter(|known| pieces(known).step_by(2).eq(pieces(english).step_by(2)));
        let now = alike.next().filter(|_| alike.next().is_none())?;
        let mut translation = String::new();
        for (index, piece) in pieces(shown).enumerate() {
            match value_names(english).zip(value_names(now)).find(|names| index % 2 == 1 && names.0 == piece)
            {
                Some((_, name)) => translation.extend(["{", name, "}"]),
                None => translation += piece,
            }
        }
        Some((now.clone(), Translation::Plain(translation)))
    }

    /// Reads one file. Fuzzy, obsolete and empty translations are left out.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let lines = normalize(text)?;
        let file = parse_po(&lines.join("\n"))
            .map_err(|error| ParseError::new(error.position().map_or(1, |at| at.line()), error.message()))?;
        let header = |name: &str| {
            let header = file.headers.iter().find(|header| header.key.eq_ignore_ascii_case(name))?;
            Some((lines.iter().position(|line| line.contains(&header.key)).unwrap_or(0) + 1, &*header.value))
        };
        // A template's header is only a pattern to fill in, so it is no fault until a plural needs it.
        let (line, forms) = header(PLURAL_FORMS).unwrap_or((1, PluralForms::ENGLISH));
        let rule = PluralForms::parse(forms).map(Arc::new);
        let rule = rule.map_err(|cause| ParseError::new(line, format!("in `{PLURAL_FORMS}`, {cause}")));

        let mut catalogue = Self::default();
        catalogue.font_lists.extend(header(FONTS).map(|(line, fonts)| FontList {
            path: String::new(),
            line,
            fonts: fonts.to_owned(),
        }));
        for (index, entry) in file.items.iter().enumerate().filter(|(_, entry)| is_translated(entry)) {
            let fault = |cause: String| ParseError::new(line_of_entry(&lines, index), cause);
            let english = entry.msgid_plural.as_ref().unwrap_or(&entry.msgid);
            let is_known = |name| value_names(english).any(|known| known == name);
            if let Some(name) = entry.msgstr.iter().flat_map(value_names).find(|&name| !is_known(name)) {
                return Err(fault(format!("this phrase has no value named {}", quoted(name))));
            }
            let mut forms: Vec<String> = entry.msgstr.iter().map(str::to_owned).collect();
            let translation = match entry.msgid_plural {
                None => Translation::Plain(forms.swap_remove(0)),
                Some(_) => {
                    let rule = rule.clone()?;
                    if forms.len() != rule.count {
                        let (has, needs) = (forms.len(), rule.count);
                        return Err(fault(format!(
                            "the header's `{PLURAL_FORMS}` must match the number of `msgstr`: it asks for {needs}, and this phrase has {has}"
                        )));
                    }
                    Translation::Counted(forms, rule)
                }
            };
            catalogue.phrases.insert(english.clone(), translation);
        }
        Ok(catalogue)
    }
}

impl Translation {
    fn forms(&self) -> &[String] {
        match self {
            Self::Plain(shown) => std::slice::from_ref(shown),
            Self::Counted(forms, _) => forms,
        }
    }
}

/// A counted phrase that is still in English has English's two forms, whatever the header says.
fn is_translated(entry: &PoItem) -> bool {
    let is_fuzzy = entry.flags.iter().any(|flag| flag == "fuzzy");
    let is_blank = |form: &str| {
        form.is_empty() || entry.msgid_plural.as_ref().is_some_and(|many| form == many || form == entry.msgid)
    };
    !(is_fuzzy || entry.obsolete || entry.msgid.is_empty() || entry.msgstr.iter().all(is_blank))
}

/// Returns the plain text and the names of values, by turns.
fn pieces(phrase: &str) -> impl Iterator<Item = &str> {
    phrase.split(['{', '}'])
}

/// Returns the name in each `{name}`.
fn value_names(phrase: &str) -> impl Iterator<Item = &str> {
    pieces(phrase).skip(1).step_by(2)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn entries(text: &str) -> Vec<String> {
        let phrases = Words::parse(text).unwrap().phrases;
        phrases.iter().map(|(english, shown)| format!("{english}={}", shown.forms().join("|"))).collect()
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
        assert_eq!(["Go!", "late", "early"].map(|it| words.tr(it)), ["Los!", "late", "early"]);
        let words = load(
            "msgid \"Tap {hells_up}. Hell steps, and fires where she faces\"\nmsgstr \"Tippe {hells_up}!\"",
        )
        .unwrap();
        assert_eq!(words.tr("Tap {way}. Hell steps, and fires where she faces"), "Tippe {way}!");
        let error = load("\noops").unwrap_err();
        assert!(
            error.path.ends_with("words.po") && !error.path.starts_with("assets") && error.line == Some(2)
        );
    }
}
