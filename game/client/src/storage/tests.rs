use hecatia_assets::{HALLWAYS, ROOMS, ROUTE, STORY, WORDS, WORLD_FILES};
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::record::Keys;
use crate::saves::Records;
use crate::settings::Settings;
use crate::songs::Kept;
use crate::{home, testing};
use hecatia_sim::content::Story;
use hecatia_sim::hallway::HallwayPatterns;
use hecatia_sim::journey::parse_route;
use hecatia_worldgen::{GeneratorData, WorldParams, generate};

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for saved in [
        b"123\r\n#.#\r\n".to_vec(),
        b"123\r#.#".to_vec(),
        b"\xef\xbb\xbf123 \t\n#.#\n\n\n".to_vec(),
        utf16("\u{feff}123\r\n#.#", u16::to_le_bytes),
        utf16("\u{feff}123\n#.#", u16::to_be_bytes),
        utf16("123\n#.#", u16::to_le_bytes),
        utf16("123\n#.#", u16::to_be_bytes),
    ] {
        let room = |text: &str| Room::parse(text, &content().unwrap()).unwrap();
        assert_eq!(room(&decode(&saved)), room("123\n#.#"), "{saved:?}");
    }
}

/// Some of its characters changed, dropped or swollen to a great number, or a line of it doubled.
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

proptest! {
    #![proptest_config(testing::seeded(2000))]

    /// The parsers that have no such test beside them. What is taken for a world's recipes must also make a world.
    #[test]
    fn no_parser_panics_and_each_fault_is_within_the_file(which in 0..12_usize, edits in prop::collection::vec(any::<(Index, u8, char)>(), 1..4)) {
        let (usual, mut lines) = (recipes().unwrap(), usize::MAX);
        let mut mangled = |text| {
            let text = mangled(text, &edits);
            lines = text.lines().count();
            text
        };
        let fault = match which {
            0 => Story::parse(&mangled(STORY.text)).err(),
            1 => Catalogue::parse(&mangled(WORDS.text)).err(),
            2 => HallwayPatterns::parse(&mangled(HALLWAYS.text)).err(),
            3 => Settings::parse_leniently(&mangled(include_str!("../../tests/cases/settings-1.toml"))).1.pop(),
            4 => home::parse_kept::<Records>(&mangled(include_str!("../../tests/cases/records-1.json"))).err(),
            5 => home::parse_kept::<Kept>(&mangled(include_str!("../../tests/cases/songs-1.json"))).err(),
            6 => Keys::parse(&mangled(hecatia_assets::TEMPLE_KEYS.text)).err(),
            7 => {
                let rooms = ROOMS.map(|(name, text)| (name, builtin_room(text).unwrap()));
                parse_route(&mangled(ROUTE.text), 0, &usual.book, &rooms, &usual.content).err()
            }
            _ => {
                let (mut texts, text) = (WORLD_FILES.map(|file| file.text), mangled(WORLD_FILES[which - 8].text));
                texts[which - 8] = &text;
                let recipes = GeneratorData::parse(texts, content().unwrap(), HallwayPatterns::parse(HALLWAYS.text).unwrap(), Vec::new());
                let made = recipes.map(|recipes| generate(WorldParams { seed: edits[0].1.into(), ..WorldParams::default() }, &recipes));
                made.err().filter(|it| it.0 as usize == which - 8).map(|it| it.1)
            }
        };
        prop_assert!(fault.as_ref().is_none_or(|fault| (1..=lines + 1).contains(&fault.line)), "{fault:?}");
    }
}
