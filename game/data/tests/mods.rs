//! Mods of both formats, laid over the built-in files.

use std::fs;
use std::path::{Path, PathBuf};

use hecatia_data::{FileError, Files, GameData, WorldSource, read_room};
use hecatia_sim::content::Stat;
use hecatia_sim::units::Body;
use hecatia_worldgen::WorldParams;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

type Mod<'a> = &'a [(&'a str, &'a str)];

/// Writes the mods as the folders `0`, `1` and so on, and loads them in that order.
fn load(mods: &[Mod]) -> Result<GameData, FileError> {
    let root = TempDir::new().unwrap();
    let mut folders = Vec::new();
    for (number, files) in mods.iter().enumerate() {
        folders.push(root.path().join(number.to_string()));
        for (name, text) in *files {
            fs::create_dir_all(folders[number].join(name).parent().unwrap()).unwrap();
            fs::write(folders[number].join(name), text).unwrap();
        }
    }
    let data = GameData::load(Files::read(&folders)?)?;
    data.world(WorldSource::Route(0)).map(|_| data)
}

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

fn built_in(name: &str) -> &'static str {
    str::from_utf8(hecatia_assets::file(name).unwrap()).unwrap()
}

fn release_1(name: &str) -> String {
    fs::read_to_string(case("../../release-1").join(name)).unwrap()
}

#[test]
fn two_mods_each_change_their_own_fields_and_add_and_remove_entries_by_name() {
    let one: Mod = &[
        (
            "content/items.ron",
            r#"(format: 2, items: [(name: "food", price: 16), (name: "pearl", remove: true)])"#,
        ),
        (
            "content/cast.ron",
            r#"(format: 2, bodies: (moon: (class: (stats: {"stun": 99}))), stone: (hp: 5))"#,
        ),
    ];
    let other: Mod = &[(
        "content/items.ron",
        "// Mine.\n(format: 2, items: [\n(name: \"food\", title: \"Pie\" // Better.\n), (name: \"moonrock\", title: \"Moon Rock\", price: 9, kind: Loot, about: \"\"),\n])",
    )];
    let usual = load(&[]).unwrap().content;
    let content = load(&[one, other]).unwrap().content;
    let food = content.item(content.item_named("food").unwrap());
    assert_eq!((food.price, &*food.title, &food.kind), (16, "Pie", &usual.items.items[0].kind));
    assert!(content.item_named("pearl").is_err() && content.item_named("moonrock").is_ok());
    assert_eq!(content.items.items.len(), usual.items.items.len());
    let stats = &content.cast.bodies[Body::Moon].class.stats;
    assert_eq!(
        (stats.get(Stat::Stun), stats.get(Stat::Darkness), content.cast.stone.hp),
        (Some(99), Some(50), 5)
    );
    assert!(content.cast.foes == usual.cast.foes && content.cast.stone.brood == usual.cast.stone.brood);
}

#[test]
fn a_themes_foe_is_changed_by_her_kind_and_a_bosss_attacks_replace_her_card() {
    let cast = r#"(format: 2, foes: [(name: "okina", attacks: [(shape: Rows, blow: (damage: 1, acc: 1))])])"#;
    let world = r#"(format: 2, foes: [(kind: "knight", remove: true)])"#;
    let data = load(&[&[("content/cast.ron", cast), ("content/world.ron", world)]]).unwrap();
    let okina = data.content.foe(data.content.foe_named("okina").unwrap());
    assert!(okina.card.is_none() && okina.attacks.len() == 1);
    let world = data.files.text("content/world.ron").unwrap();
    assert!(!world.contains("\"knight\"") && world.contains("\"bat\""));
}

#[test]
fn a_copy_of_every_built_in_file_changes_nothing() {
    let texts: Vec<_> = hecatia_assets::texts().filter(|(name, _)| !name.ends_with(".keys")).collect();
    let copy = load(&[&Vec::from_iter(texts.iter().map(|(name, text)| (name.as_str(), *text)))]).unwrap();
    let usual = load(&[]).unwrap();
    assert!(copy.content.cast == usual.content.cast && copy.content.items == usual.content.items);
    assert!(
        copy.content.effects == usual.content.effects
            && copy.content.rules == usual.content.rules
            && copy.story == usual.story
    );
    for source in [WorldSource::Route(3), WorldSource::Generated(WorldParams::default())] {
        assert!(copy.world(source).unwrap() == usual.world(source).unwrap());
    }
}

#[test]
fn scenes_prefabs_sounds_and_rooms_are_added_and_replaced_by_name() {
    let data = load(&[&[
        ("content/story.txt", "format 2\nscene opening\nchen glad: Mew.\nspeaker chen Chen\nremove scene ending\ncredit One\ncredit Two"),
        ("content/prefabs.txt", "format 2\nprefab pond for any\n==\n==\nremove prefab delivery"),
        ("content/route.ron", r#"(format: 2, stops: [(title: "A", place: Start), (title: "B", place: Room("mine"))])"#),
        ("rooms/mine.room", "123.*.X"),
        ("music/effects.part", "effect coin steps=8\n  fx-mine 1\ninstrument fx-mine\n  sine"),
    ]])
    .unwrap();
    let usual = load(&[]).unwrap();
    let story = &data.story;
    assert_eq!((&*story.scene("opening").unwrap().lines[0].words, story.scene("ending")), ("Mew.", None));
    assert!(story.scenes.len() + 1 == usual.story.scenes.len() && story.credits == ["One", "Two"]);
    let has_prefab = |name: &str| data.generator.prefabs.iter().any(|prefab| prefab.name == name);
    assert!(
        has_prefab("pond")
            && !has_prefab("delivery")
            && data.generator.prefabs.len() == usual.generator.prefabs.len()
    );
    assert_eq!(data.world(WorldSource::Route(0)).unwrap().rooms.len(), 2);
    let effects = data.files.text("music/effects.part").unwrap();
    assert!(
        effects.matches("\neffect ").count() == built_in("music/effects.part").matches("\neffect ").count()
    );
    assert!(effects.find("instrument fx-mine").unwrap() < effects.find("  fx-mine 1").unwrap());
}

#[test]
fn a_mistake_is_reported_at_its_line_in_the_mod_that_has_it() {
    let first: Mod = &[("content/items.ron", "(format: 2, items: [(name: \"food\", price: 16)])")];
    for (name, text, line, cause) in [
        ("content/items.ron", "(format: 2,\nitems: [(name: \"food\",\nprice: 0)])", 3, "from 1 to 999"),
        (
            "content/items.ron",
            "(format: 2,\nitems: [(name: \"food\",\nprise: 1)])",
            3,
            "the nearest is `price`",
        ),
        (
            "content/items.ron",
            "(format: 2,\nitems: [\n(name: \"fod\", price: 1)])",
            3,
            "missing field named `title`",
        ),
        (
            "content/items.ron",
            "(format: 2,\nitems: [\n(name: \"perl\", remove: true)])",
            3,
            "the nearest is `pearl`",
        ),
        (
            "content/items.ron",
            "(format: 2,\nitems: [(name: \"key\"),\n(name: \"key\")])",
            3,
            "a second `key`",
        ),
        ("content/items.ron", "(format: 2,\nitems: [\n(price: 1)])", 3, "no name"),
        ("content/items.ron", "(format: 2,\n\nchest: [Give(\"bmob\")])", 3, "the nearest is `bomb`"),
        ("content/items.ron", "(format: 2,\n\nkit: [,])", 3, ""),
        ("content/items.ron", "(\nformat: 3)", 2, "formats 1 to 2, not 3"),
        ("content/cast.ron", "(format: 2, foes: [(name: \"drifter\",\n\nwarning: 1)])", 3, "from 2 to 16"),
        (
            "content/cast.ron",
            "(format: 2, foes: [(name: \"sunflower\",\n\nwarning: 3)])",
            3,
            "a warning of 4 beats",
        ),
        ("content/story.txt", "format 2\nscene opening\njnuko calm: Hello", 3, "the nearest is `junko`"),
        ("content/story.txt", "format 2\nscene one\nscene one", 3, "a second scene"),
        ("content/hallways.txt", "format 2\n\npattern 1 mine ^....... ........ ........", 3, "first bar"),
        ("content/hallways.txt", "format 2\n\npatern 1 mine", 3, "expected `pattern"),
    ] {
        let error = load(&[first, &[(name, text)]]).err().unwrap();
        assert!(
            Path::new(&error.path).ends_with(format!("1/{name}"))
                && error.line == Some(line)
                && error.cause.contains(cause),
            "{text}: {error}"
        );
    }
}

#[test]
fn a_misspelt_file_and_two_whole_files_of_one_name_are_refused() {
    let cast = release_1("content/cast.ron");
    let whole: Mod = &[("content/cast.ron", &cast)];
    for (mods, cause) in [
        (&[&[("content/itmes.ron", "(format: 2)")][..]][..], "the nearest is `content/items.ron`"),
        (&[&[("rooms/garden1.room", "123")]], "the nearest is `rooms/garden-1.room`"),
        (&[&[("notes.txt", "")]], "it has no files"),
        (&[whole, whole], "make one of them format 2"),
    ] {
        let error = load(mods).err().unwrap();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn the_samples_of_both_formats_open_and_can_be_used_together() {
    let data = GameData::load(Files::read(&[case("mod-2"), case("mod-1")]).unwrap()).unwrap();
    assert_eq!(data.files.mod_names(), ["mod-2", "mod-1"]);
    assert!(data.content.foe_named("wisp").is_ok() && data.world(WorldSource::Route(0)).is_ok());
    for name in ["mod-1", "mod-2"] {
        let data = GameData::load(Files::read(&[case(name)]).unwrap()).unwrap();
        assert!(
            data.world(WorldSource::Route(0)).is_ok()
                && data.world(WorldSource::Generated(WorldParams::default())).is_ok()
        );
    }
}

#[test]
fn a_mod_of_format_1_lies_over_release_1_and_one_that_has_no_rules_does_not() {
    let cast = release_1("content/cast.ron").replace("hp: 70", "hp: 71");
    let room = release_1("rooms/garden-1.room");
    for (files, is_over_release_1) in [
        (&[("content/cast.ron", &*cast)][..], true),
        (&[("rooms/garden-1.room", &*room)], true),
        (&[("rooms/garden-1.room", &*room), ("mod.ron", "(format: 2)")], false),
        (&[("content/words.po", "")], false),
    ] {
        let data = load(&[files]).unwrap();
        let name = "content/world.ron";
        assert_eq!(
            data.files.text(name).unwrap(),
            if is_over_release_1 { release_1(name) } else { built_in(name).to_owned() }
        );
    }
    let error = load(&[&[("content/cast.ron", &cast.replace("hp: 60", "hp: 0"))]]).err().unwrap();
    assert_eq!(error.line, cast.lines().position(|line| line.contains("hp: 60")).map(|index| index + 1));
}

#[test]
fn a_sprite_that_a_mods_sheet_lacks_is_still_cut_from_the_built_in_one() {
    let index = built_in("baked/index.ron");
    let own = index.lines().find(|line| line.contains("\"okina/idle\"")).unwrap().replace("top: ", "top: 1");
    let files =
        load(&[&[("baked/bosses.png", "mine"), ("baked/index.ron", &format!("[{own}]"))]]).unwrap().files;
    let merged = files.text("baked/index.ron").unwrap();
    let sheet = |sprite: &str| {
        let entry = merged.lines().find(|line| line.contains(&format!("\"{sprite}\""))).unwrap();
        files.bytes(&format!("baked/{}", entry.split('"').nth(3).unwrap())).unwrap()
    };
    assert!(merged.contains(&own) && merged.matches("(name:").count() == index.matches("(name:").count());
    assert!(
        sheet("okina/idle") == b"mine"
            && Some(sheet("okina/warn")) == hecatia_assets::file("baked/bosses.png")
    );
}

#[test]
fn text_saved_as_windows_1252_keeps_its_accents() {
    let files = Files::read(&[case("cp1252")]).unwrap();
    assert!(files.text("content/world.ron").unwrap().contains("l'Enfer brûlé"));
    assert!(files.text("content/words.po").unwrap().contains("set it off   ·   Costs"));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_and_unmarked_utf_16_is_refused_by_name() {
    let content = load(&[]).unwrap().content;
    let folder = TempDir::new().unwrap();
    let read = |bytes: &[u8]| {
        fs::write(folder.path().join("a.room"), bytes).unwrap();
        read_room(&folder.path().join("a.room"), &content)
    };
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let clean = read(b"123\n#.#").unwrap();
    for saved in [
        b"123\r\n#.#\r\n".to_vec(),
        b"123\r#.#".to_vec(),
        b"\xef\xbb\xbf123 \t\n#.#\n\n\n".to_vec(),
        utf16("\u{feff}123\r\n#.#", u16::to_le_bytes),
        utf16("\u{feff}123\n#.#", u16::to_be_bytes),
    ] {
        assert_eq!(read(&saved).unwrap(), clean, "{saved:?}");
    }
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert!(
            read(&utf16("123\n#.#", bytes)).unwrap_err().cause.contains("UTF-16 with no byte-order mark")
        );
    }
}

/// Changes, drops or repeats some characters, or swells a number.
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
    #![proptest_config(ProptestConfig {
        cases: std::env::var("HECATIA_FUZZ_CASES").map_or(600, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// What loads must also make a world, or say why not.
    #[test]
    fn no_mod_makes_a_parser_panic_and_each_error_is_within_its_file(which: Index, is_old: bool, edits in prop::collection::vec(any::<(Index, u8, char)>(), 1..4)) {
        let names: Vec<_> = hecatia_assets::paths().filter(|name| name.starts_with("content/") && name.matches('/').count() == 1 && !name.ends_with(".po")).collect();
        let name = which.get(&names);
        let is_old = is_old && case("../../release-1").join(name).exists();
        let text = mangled(&if is_old { release_1(name) } else { built_in(name).to_owned() }, &edits);
        let params = WorldParams { seed: edits[0].1.into(), ..WorldParams::default() };
        if let Err(error) = load(&[&[(name, &text)]]).and_then(|data| data.world(WorldSource::Generated(params))) {
            let lines = text.replace('\r', "\n").lines().count() + 1;
            prop_assert!(!error.path.ends_with(name) || !Path::new(&error.path).is_absolute() || error.line.is_none_or(|line| (1..=lines).contains(&line)), "{error}");
        }
    }
}
