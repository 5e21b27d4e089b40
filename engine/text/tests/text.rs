//! Decoding files, and printing what was in them.

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
use hecatia_text::{NotText, decode, printable};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn any_character_in_utf_8_reads_as_itself() {
    for character in ('\u{20}'..='\u{10ffff}').step_by(7) {
        let text = format!("a{character}");
        assert_eq!(decode(text.as_bytes()), Ok(text));
    }
    assert_eq!(decode("\u{feff}é".as_bytes()).unwrap(), "é");
}

#[test]
fn utf_16_is_read_with_a_mark_and_refused_without_one() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(decode(&utf16("\u{feff}桜 é\r\n", order)).unwrap(), "桜 é\n");
        for text in ["plain\n", "桜 é\n"] {
            assert_eq!(decode(&utf16(text, order)), Err(NotText));
        }
    }
    assert!(NotText.to_string().contains("UTF-16 with no byte-order mark"));
}

#[test]
fn a_line_in_an_older_encoding_is_read_wherever_it_is_in_a_long_file() {
    let filler = "// plain text\n".repeat(5000);
    for (line, encoding) in [
        ("campaign: \"Les Noyaux de l'Enfer brûlé\",", WINDOWS_1252),
        ("msgstr \"Expédition à gré\"\nmsgstr \"{time}  ·  finding the beat…\"", WINDOWS_1252),
        ("msgstr \"Credits…\"", WINDOWS_1252),
        ("#TITLE:千本桜;", SHIFT_JIS),
    ] {
        for text in [format!("{line}\n{filler}"), format!("{filler}{line}"), format!("{line}\n").repeat(200)]
        {
            assert!(decode(&encoding.encode(&text).0).unwrap() == text, "{line}");
        }
    }
}

#[test]
fn every_line_end_becomes_a_line_feed() {
    assert_eq!(decode(b"a\r\nb\rc\nd\x1a").unwrap(), "a\nb\nc\nd");
}

#[test]
fn control_characters_are_escaped_but_for_line_feeds_and_tabs() {
    assert_eq!(printable("\u{1b}[2J\u{9b}\r\té\n"), "\\u001b[2J\\u009b\\u000d\té\n");
}
