//! The client's own parsers, given broken files. `HECATIA_FUZZ_CASES` makes the test longer.

use hecatia_save::JsonFile;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::KeyScript;
use crate::profile::settings::SettingsText;
use crate::profile::songs::SongPreferences;
use crate::words::Words;

/// Returns `text` with some characters changed or dropped, a number made huge, or a stretch doubled.
fn mangled(text: &str, edits: &[(Index, u8, char)]) -> String {
    let mut text: Vec<char> = text.chars().collect();
    for &(place, kind, character) in edits {
        let at = place.index(text.len());
        let digit = (at..text.len()).find(|&at| text[at].is_ascii_digit()).unwrap_or(at);
        match kind % 6 {
            0 => text[at] = character,
            1 => text[at] = text[usize::from(kind) * 97 % text.len()],
            2 => _ = text.drain(at..(at + usize::from(kind / 16)).min(text.len() - 1)),
            3 => _ = text.splice(digit..digit, vec!['9'; usize::from(kind / 20)]),
            4 => text[digit] = '0',
            _ => _ = text.splice(at..at, Vec::from_iter(text[at..].iter().copied().take(kind.into()))),
        }
    }
    text.into_iter().collect()
}

fn cases() -> u32 {
    std::env::var("HECATIA_FUZZ_CASES").map_or(700, |cases| cases.parse().unwrap())
}

proptest! {
    #![proptest_config(crate::testing::seeded(cases()))]

    #[test]
    fn no_parser_panics_and_each_fault_is_within_the_file(which in 0..4_usize, edits in prop::collection::vec(any::<(Index, u8, char)>(), 1..4)) {
        let samples = [
            hecatia_assets::WORDS.text,
            include_str!("../../tests/cases/settings-1.toml"),
            include_str!("../../tests/cases/songs-1.json"),
            hecatia_assets::TEMPLE_KEYS.text,
        ];
        let text = mangled(samples[which], &edits);
        let fault = match which {
            0 => Words::parse(&text).err(),
            1 => {
                let mut found = SettingsText::parse(&text);
                let edited = found.edited(&Default::default()).unwrap();
                prop_assert_eq!(crate::profile::settings::Settings::parse(&edited), Ok(Default::default()));
                found.faults.pop()
            }
            2 => SongPreferences::parse(&text).err(),
            _ => KeyScript::parse(&text).err(),
        };
        prop_assert!(fault.as_ref().is_none_or(|fault| (1..=text.lines().count() + 1).contains(&fault.line)), "{fault:?}");
    }
}
