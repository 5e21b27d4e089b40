//! Compares names as a person would who is typing one from memory.

use unicode_normalization::UnicodeNormalization;

use crate::Details;

/// The words that a song must have.
pub struct Query(Vec<String>);

impl Query {
    pub fn new(text: &str) -> Self {
        // Some titles are all symbols, so a word of nothing else is looked for as it is.
        let word = |word| {
            Some(fold(word)).filter(|folded| !folded.is_empty()).unwrap_or_else(|| loosen(word).collect())
        };
        Self(text.split_whitespace().map(word).collect())
    }

    pub fn matches(&self, index: &str) -> bool {
        self.0.iter().all(|word| index.contains(word))
    }
}

/// Returns every name that finds a song, one to a line so that no word spans two names.
pub fn index(details: &Details, pack: &str) -> String {
    let names = [&details.title, &details.subtitle, &details.artist];
    let names =
        names.into_iter().flat_map(|name| [Some(&*name.native), name.transliterated.as_deref()]).flatten();
    let mut lines: Vec<String> = names.chain([pack]).map(fold).collect();
    lines.push(loosen(&details.title.native).collect());
    lines.join("\n")
}

/// Returns the letters and digits of `text`, loosened. Kana keep their voicing marks, which make other letters of them.
pub fn fold(text: &str) -> String {
    loosen(text).filter(|c| c.is_alphanumeric()).collect()
}

/// Returns `text` in one width and case, without accents, and with hiragana for katakana.
fn loosen(text: &str) -> impl Iterator<Item = char> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    text.nfkd().filter(move |c| !is_accent(c)).nfc().flat_map(char::to_lowercase).map(|c| match c {
        'ァ'..='ヶ' => char::from_u32(c as u32 - ('ァ' as u32 - 'ぁ' as u32)).unwrap_or(c),
        'ς' => 'σ',
        _ => c,
    })
}
