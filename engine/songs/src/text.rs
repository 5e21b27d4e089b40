//! Reads a text file, however it was saved.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Problem;

pub fn read(path: &Path, limit: u64) -> Result<String, Problem> {
    let size = size_of_file(path)?;
    if size > limit {
        return Err(Problem::new(path, format_args!("it is over the limit of {} MiB", limit >> 20)));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    File::open(path)
        .and_then(|file| file.take(limit).read_to_end(&mut bytes))
        .map_err(|error| Problem::unreadable(path, error))?;
    Ok(decode(&bytes))
}

/// Refuses pipes and devices, since opening one can wait for ever.
pub fn size_of_file(path: &Path) -> Result<u64, Problem> {
    let metadata = fs::metadata(path).map_err(|error| Problem::unreadable(path, error))?;
    if metadata.is_file() { Ok(metadata.len()) } else { Err(Problem::new(path, "it is not a file")) }
}

fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_unless_marked(bytes).decode(bytes);
    // The mark that DOS put at the end of a file.
    let text = text.trim_end_matches('\u{1a}');
    // CRLF can stay, as white space before a line's end.
    if text.trim_end().contains('\n') { text.to_owned() } else { text.replace('\r', "\n") }
}

fn encoding_unless_marked(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0, 1..=255, ..] => UTF_16BE,
        [1..=255, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ if is_shift_jis(bytes) => SHIFT_JIS,
        _ => WINDOWS_1252,
    }
}

/// A title is too short for a statistical detector. Western text is seldom valid Shift-JIS, and when it is, each
/// accent turns into a kanji or a narrow kana that is stuck in a Latin word, or a narrow kana alone.
fn is_shift_jis(bytes: &[u8]) -> bool {
    let Some(text) = SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes) else {
        return false;
    };
    let around = || [' '].into_iter().chain(text.chars()).chain([' ']);
    around().zip(around().skip(1)).zip(around().skip(2)).any(|((before, letter), after)| {
        let in_latin_word = before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
        match letter {
            '\u{2000}'..='\u{30ff}' | '\u{ff01}'..='\u{ff5e}' => true,
            '\u{4e00}'..='\u{9fff}' => !in_latin_word,
            '\u{ff61}'..='\u{ff9f}' => !in_latin_word && !after.is_ascii(),
            _ => false,
        }
    })
}
