//! `rules` and `check`, run as a script would run them.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

/// Its exit status, and what it printed on each stream.
fn hecatia(arguments: &str) -> (i32, String, String) {
    let output = cargo_bin_cmd!("hecatia").args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn answer<const N: usize>(question: &str, fields: [&str; N]) -> [f64; N] {
    let answer: Value = serde_json::from_str(&hecatia(&format!("rules {question} --json")).1).unwrap();
    fields.map(|field| answer[field].as_f64().unwrap())
}

fn cases(csv: &str) -> Vec<Vec<f64>> {
    csv.lines().skip(1).map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

const PLAN: [&str; 4] = ["segments", "erq", "food_units", "safe_minimum"];

#[test]
fn the_whole_food_table_comes_out() {
    let cases = cases(include_str!("cases/hunger.csv"));
    assert_eq!(cases.len(), 35);
    for case in cases {
        assert_eq!(answer(&format!("hunger --rooms {}", case[0]), PLAN), case[1..]);
    }
}

#[test]
fn appetite_and_efficiency_are_taken_exactly() {
    assert_eq!(answer("hunger --rooms 13 --appetite 2 --efficiency 0.5", PLAN), [60.0, 375.0, 20.0, 17.0]);
    // Exactly 75%, which is hungry.
    assert_eq!(answer("hunger --rooms 7 --efficiency 1.25", PLAN), [30.0, 75.0, 2.0, 1.0]);
    assert_eq!(answer("hunger --rooms 7 --efficiency 1.250001", ["safe_minimum"]), [0.0]);
}

#[test]
fn every_bar_of_odds_comes_out() {
    let cases = cases(include_str!("cases/hit.csv"));
    assert_eq!(cases.len(), 4);
    for case in cases {
        assert_eq!(
            answer(&format!("hit --acc {} --dodge {}", case[0], case[1]), ["hit", "dodge", "miss"]),
            case[2..]
        );
    }
}

#[test]
fn people_get_a_table_and_a_bar() {
    assert!(
        hecatia("rules hunger --rooms 8")
            .1
            .contains("hungry on segment 24, very hungry on 29 and at Death's Door on 32")
    );
    let bar = format!("[{}{}{}]", "#".repeat(30), "/".repeat(10), ".".repeat(10));
    assert!(hecatia("rules hit --acc 80 --dodge 20").1.starts_with(&bar));
}

#[test]
fn a_number_out_of_range_is_wrong_usage_and_gets_the_range() {
    for (question, range) in [
        ("hunger --rooms 0", "1..=1000"),
        ("hunger --rooms 5 --appetite 0", "0.5 to 2"),
        ("hunger --rooms 5 --efficiency NaN", "0.5 to 2"),
        ("hunger --rooms 5 --efficiency -1", "0.5 to 2"),
        ("hit --acc -5 --dodge 0", "0..=1000"),
    ] {
        let (status, out, said) = hecatia(&format!("rules {question} --json"));
        assert!(status == 2 && out.is_empty() && said.contains(range), "{question}: {said}");
    }
}

#[test]
fn check_passes_the_content_however_it_was_saved_and_names_a_slip_in_it() {
    let (folder, good) = (TempDir::new().unwrap(), hecatia_assets::CONTENT_FILES[2].text);
    let check = || hecatia(&format!("check {}", folder.path().display()));
    assert!(check().2.contains("no files in content"));

    let path = folder.path().join("content/items.ron");
    fs::create_dir(folder.path().join("content")).unwrap();
    let saved = format!("\u{feff}{}", good.replace('\n', "\r\n"));
    fs::write(&path, saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(check().0, 0);

    fs::write(&path, good.replace("\"heal-received\": 25", "\"heal-recieved\": 25")).unwrap();
    let line = good.lines().position(|line| line.contains("\"heal-received\": 25")).unwrap() + 1;
    let wanted = format!(
        "error: {}:{line}: `heal-recieved` is not a stat; the nearest is `heal-received`\n",
        path.display()
    );
    assert_eq!(check(), (1, String::new(), wanted));
}

#[test]
fn check_blames_a_score_that_is_cut_short_and_not_the_effects_after_it() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("music")).unwrap();
    for text in ["", "format 1\ntempo 100"] {
        fs::write(folder.path().join("music/camp.score"), text).unwrap();
        let (status, _, said) = hecatia(&format!("check {}", folder.path().display()));
        assert!(status == 1 && said.contains("camp.score:"), "{said}");
    }
}

#[test]
fn the_sample_mods_are_sound_alone_and_together() {
    for arguments in
        ["check data/tests/cases/mod-1", "check data/tests/cases/mod-2 --assets save/tests/cases/retuned"]
    {
        let (status, _, said) = hecatia(arguments);
        assert_eq!(status, 0, "{said}");
    }
}

/// Returns a mod of one file.
fn mod_with(name: &str, text: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
    folder
}

const EARTH_CROSSES_LAVA: &str = "(format: 2, bodies: (earth: (crosses: Lava)))";

#[test]
fn check_fails_a_mod_that_would_fail_in_play() {
    let garden = hecatia_assets::file("rooms/garden-1.room").map(String::from_utf8_lossy).unwrap();
    for (name, text, cause) in [
        (
            "content/route.ron",
            "(format: 2, piece: \"tempel\")",
            "route.ron:1: `tempel` is not a piece in `music`; the nearest is `temple`",
        ),
        ("rooms/garden-1.room", &garden.replace('>', "#"), "door"),
        ("content/cast.ron", EARTH_CROSSES_LAVA, "cannot reach her plate"),
    ] {
        let folder = mod_with(name, text);
        let (status, _, said) = hecatia(&format!("check {}", folder.path().display()));
        assert!(status == 1 && said.contains(cause), "{name}: {said}");
    }
}

#[test]
fn a_bot_gives_up_on_a_puzzle_that_a_mod_has_broken() {
    let folder = mod_with("content/cast.ron", EARTH_CROSSES_LAVA);
    let (_, printed, _) =
        hecatia(&format!("autoplay --campaign --json --assets {}", folder.path().display()));
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap()["stuck"], 1);
}

#[test]
fn a_mods_control_characters_do_not_reach_the_terminal() {
    let folder = mod_with("content/world.ron", r#"(format: 2, words: (campaign: "A\u{1b}[31m"))"#);
    let (_, printed, _) = hecatia(&format!("world --campaign --assets {}", folder.path().display()));
    let (_, _, said) = hecatia("check A\u{1b}[31m");
    for output in [printed, said] {
        assert!(output.contains(r"A\u001b[31m") && !output.contains('\u{1b}'), "{output:?}");
    }
}

#[test]
fn a_list_past_its_limit_is_refused() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("content")).unwrap();
    let effects: String = (0..251)
        .map(|it| format!("(name: \"e{it}\", title: \"E\", kind: Buff, lasts: Beats(4), changes: {{}}),"))
        .collect();
    let scenes: String = (0..1001).map(|it| format!("scene {it}\n")).collect();
    for (name, text, limit) in [
        ("story.txt", scenes, "at most 1000"),
        (
            "effects.ron",
            hecatia_assets::CONTENT_FILES[1].text.replace(" effects: [", &format!(" effects: [{effects}")),
            "at most 250",
        ),
    ] {
        fs::write(folder.path().join("content").join(name), text).unwrap();
        let said = hecatia(&format!("check {}", folder.path().display())).2;
        assert!(said.contains(name) && said.contains(limit), "{said}");
    }
}

#[test]
fn the_manuals_examples_of_changing_by_name_load() {
    let section = include_str!("../../docs/modding.md")
        .split("\n## ")
        .find(|it| it.starts_with("Changing by name"))
        .unwrap();
    let examples =
        Vec::from_iter(section.split("```ron\n").skip(1).map(|rest| rest.split("```").next().unwrap()));
    assert_eq!(examples.len(), 2);
    for example in examples {
        let folder = mod_with(example.lines().next().unwrap().trim_start_matches("// "), example);
        let (status, _, said) = hecatia(&format!("world --assets {}", folder.path().display()));
        assert_eq!(status, 0, "{said}");
    }
}

#[test]
fn check_names_the_characters_that_no_font_has_and_refuses_a_broken_font() {
    let folder = mod_with("content/words.po", "msgid \"Go!\"\nmsgstr \"Ж 한\"");
    let check = || hecatia(&format!("check {}", folder.path().display()));
    let (status, printed, _) = check();
    assert!(status == 0 && printed.contains("words.po: no font has 한 (U+D55C)."), "{printed}");
    fs::create_dir(folder.path().join("fonts")).unwrap();
    fs::write(folder.path().join("fonts/Korean.ttf"), "<!DOCTYPE html>").unwrap();
    let (status, _, said) = check();
    assert!(status == 1 && said.contains("Korean.ttf: bad font: it is not a TTF"), "{said}");
}
