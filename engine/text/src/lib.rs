//! Text that comes from people's files: decoding it, and printing it safely.

#![warn(missing_docs)]

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The bytes hold NUL characters, which no text that can be read has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not text, or it is UTF-16 with no byte-order mark; save it as UTF-8")]
pub struct NotText;

/// Decodes a text file in any common encoding. Every line of the result ends in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if text.contains('\0') { Err(NotText) } else { Ok(text.replace("\r\n", "\n").replace('\r', "\n")) }
}

/// Writes each control character other than a newline or a tab as an escape such as `\u001b`, so that a terminal
/// shows it and does not obey it. JSON keeps its meaning.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |character: char| character.is_control() && !matches!(character, '\n' | '\t');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let escape = |it: char| if is_unsafe(it) { format!("\\u{:04x}", u32::from(it)) } else { it.to_string() };
    text.chars().map(escape).collect()
}
