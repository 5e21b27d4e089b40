//! The reference simfiles, as they are and as other programs would save them.

use std::collections::BTreeMap;
use std::fs;

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};
use hecatia_songs::{Origin, Song};
use serde::Deserialize;

use crate::support::{case, read};

#[derive(Deserialize)]
struct Expected {
    title: String,
    beats: BTreeMap<usize, f64>,
}

#[derive(Deserialize)]
struct ExpectedInTheWild {
    title: Option<String>,
    bpm: Option<f64>,
    #[serde(default)]
    beats: BTreeMap<usize, f64>,
    /// Only plain audio has it.
    within: Option<f64>,
}

#[test]
fn each_song_from_the_wild_gives_its_title_tempo_and_beats() {
    let cases: BTreeMap<String, ExpectedInTheWild> =
        serde_json::from_slice(&fs::read(case("in-the-wild/expected.json")).unwrap()).unwrap();
    assert_eq!(cases.len(), 14);
    for (name, expected) in cases {
        let song = Song::read(&case("in-the-wild").join(&name), &[]).unwrap();
        assert!(song.audio.is_some() && !song.charts[0].notes.is_empty(), "{name}");
        assert_eq!(song.origin == Origin::Simfile, expected.within.is_none(), "{name}");
        assert!(expected.title.is_none_or(|title| title == song.title()), "{name}");
        assert!(expected.bpm.is_none_or(|bpm| (bpm - song.timing.bpm.0).abs() < 0.05), "{name}");
        for (beat, second) in expected.beats {
            assert!(
                (song.timing.beats[beat].0 - second).abs() < expected.within.unwrap_or(0.001),
                "{name}, beat {beat}"
            );
        }
        let has_a_mistake = ["zero-bpm", "bad-stop-entry", "offset-junk"].contains(&&*name);
        assert_eq!(song.warnings.len(), usize::from(has_a_mistake), "{name}");
    }
}

#[test]
fn a_dwi_and_a_beatmap_read_the_same_however_they_are_saved() {
    for (folder, name) in [("dwi-only", "song.dwi"), ("osu-folder", "map.osu")] {
        let text =
            fs::read_to_string(case("in-the-wild").join(folder).join(name)).unwrap().replace("\r\n", "\n");
        let original = read(name, &text).unwrap();
        // A beatmap's comments take a whole line.
        for (way, bytes) in
            ways_to_save(&text).into_iter().filter(|(way, _)| (name, *way) != ("map.osu", "comments"))
        {
            let song = read(name, bytes).unwrap_or_else(|problem| panic!("{way}: {problem}"));
            assert_eq!(
                (&song.details, &song.timing, &song.charts),
                (&original.details, &original.timing, &original.charts),
                "{name}, {way}"
            );
        }
    }
}

fn ways_to_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    let crlf = text.replace('\n', "\r\n");
    vec![
        ("LF", text.into()),
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("a byte-order mark", marked.clone().into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("Windows-1252", WINDOWS_1252.encode(&crlf).0.into()),
        ("no semicolons", text.replace(';', "").into()),
        ("one line of tags", text.replace(";\n#", ";#").into()),
        ("indents and trailing space", text.replace('\n', " \t\n  ").into()),
        ("blank lines", format!("\n\n{}", text.replace('\n', "\n\n")).into()),
        ("comments", text.replace('\n', " // #BPMS:0=1, 2;\n").into()),
        ("no last line end", text.trim_end().into()),
        ("DOS's end mark", format!("{text}\u{1a}").into()),
    ]
}

#[test]
fn each_case_gives_its_beats_within_a_millisecond_however_it_is_saved() {
    let cases: BTreeMap<String, Expected> =
        serde_json::from_slice(&fs::read(case("expected.json")).unwrap()).unwrap();
    assert_eq!(cases.len(), 5);
    for (name, expected) in cases {
        let original = fs::read_to_string(case(&name)).unwrap();
        let mut ways = ways_to_save(&original.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
        ways.push(("as it is", original.into()));
        for (way, bytes) in ways {
            let song = read(&name, bytes).unwrap_or_else(|problem| panic!("{way}: {problem}"));
            assert_eq!((song.title(), song.timing.beats.len()), (&*expected.title, 32), "{name}, {way}");
            for (&beat, second) in &expected.beats {
                assert!((song.timing.beats[beat].0 - second).abs() < 0.001, "{name}, {way}, beat {beat}");
            }
        }
    }
}

#[test]
fn utf_16_with_no_mark_is_refused_by_name() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "#TITLE:A;\r\n#BPMS:0=120;\r\n".encode_utf16().flat_map(order).collect();
        let problem = read("a.sm", bytes).unwrap_err().to_string();
        assert!(problem.contains("a.sm") && problem.contains("UTF-16 with no byte-order mark"), "{problem}");
    }
}

#[test]
fn titles_survive_the_encodings_before_unicode() {
    // The second byte of ソ, 表 and 能 is a backslash.
    let japanese = [
        "桜",
        "紅蓮華",
        "千本桜",
        "夜に駆ける",
        "ソーラン節",
        "表裏",
        "可能",
        "ﾊﾋﾟﾈｽ",
        "恋☆Love",
        "東方",
        "凛",
        "Ａ",
        "華爛漫 -Flowers-",
        "MAX～300～",
        "Love☆Shine",
        "月光Remix",
    ];
    let western = [
        "Café",
        "Pokémon",
        "Über",
        "Déjà vu",
        "Señorita",
        "Don’t Stop",
        "Ça plane",
        "Mötley Crüe",
        "Naïve",
        "Coração",
        "Blå",
        "A – B",
        "Élan",
        "Voilà",
        "Caffè",
        "À la",
        "©2004",
        "Größe",
        "Wait…",
    ];
    let titles = japanese
        .map(|title| (title, SHIFT_JIS))
        .into_iter()
        .chain(western.map(|title| (title, WINDOWS_1252)));
    let misread = titles.filter_map(|(title, encoding)| {
        let song = read("a.sm", encoding.encode(&format!("#TITLE:{title};\r\n#BPMS:0=120;\r\n")).0).unwrap();
        (song.title() != title).then(|| format!("{title} as {}", song.title()))
    });
    assert_eq!(misread.collect::<Vec<_>>(), [""; 0]);
}
