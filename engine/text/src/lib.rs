//! Text that comes from people's files: decoding it, and printing it safely.

#![warn(missing_docs)]

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, WINDOWS_1252};

/// The top-level domain that chardetng is given as its hint. With none, it takes short Western titles for Central European.
const HINT: &[u8] = b"fr";
/// The hint is worth a fixed score, which a short Japanese title outweighs only if it is repeated.
const MAX_REPEATS: usize = 16;
const LONG_SAMPLE_BYTES: usize = 1024;

/// The bytes hold NUL characters, which no text that can be read has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not text, or it is UTF-16 with no byte-order mark; save it as UTF-8")]
pub struct NotText;

/// Decodes a text file that is in UTF-8, UTF-16 with a byte-order mark, Windows-1252 or Shift-JIS. Its line ends
/// become `\n`.
///
/// Windows-1252 and Shift-JIS are told apart by statistics, so a file with only a word or two outside ASCII can be misread.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    // A byte-order mark overrides the guess.
    let (text, ..) = guess(bytes).decode(bytes);
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if text.contains('\0') {
        return Err(NotText);
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() })
}

/// Asks chardetng for the encoding. It is slow after the first byte outside ASCII, so it is given as little as will do.
fn guess(bytes: &[u8]) -> &'static Encoding {
    // chardetng gives the same answer for any valid UTF-8.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_ascii());
    let sample: Vec<u8> = lines.flatten().copied().chain([b'\n']).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample.repeat((LONG_SAMPLE_BYTES / sample.len()).clamp(1, MAX_REPEATS)), true);
    // It cannot be told that there are only two to choose from.
    if detector.guess(Some(HINT), Utf8Detection::Deny) == WINDOWS_1252 { WINDOWS_1252 } else { SHIFT_JIS }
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
