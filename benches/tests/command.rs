//! The benchmark's command line. Nothing here asserts how long anything takes.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

fn bench(arguments: &str, folder: &Path) -> std::process::Output {
    cargo_bin_cmd!("hecatia-bench").args(arguments.split(' ')).current_dir(folder).output().unwrap()
}

fn json(arguments: &str, folder: &Path) -> Value {
    let output = bench(&format!("{arguments} --json"), folder);
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn here() -> &'static Path {
    Path::new(".")
}

#[test]
fn one_scene_gives_the_promised_fields_on_a_device_and_without_one() {
    for flag in ["", " --cpu-only"] {
        let report = json(&format!("--scene sprites --count 500 --frames 8{flag}"), here());
        assert_eq!([&report["draw_calls"], &report["instances"]], [1, 500]);
        assert_eq!(report["backend"] == "noop", !flag.is_empty());
        assert!(!report["adapter"].as_str().unwrap().is_empty());
        for times in [&report["cpu_ms"], &report["frame_ms"]] {
            let [p50, p99] = ["p50", "p99"].map(|rank| times[rank].as_f64().unwrap());
            assert!(0.0 < p50 && p50 <= p99, "{report}");
        }
    }
}

#[test]
fn with_no_scene_it_runs_them_all_and_what_is_still_costs_no_upload() {
    let folder = TempDir::new().unwrap();
    let results = json("--cpu-only --count 1000 --frames 3 --chart chart.svg", folder.path());
    let runs = results["runs"].as_array().unwrap();
    let names: Vec<_> = runs.iter().map(|run| run["scene"].as_str().unwrap()).collect();
    assert_eq!(
        names,
        [
            "sprites",
            "cut-out",
            "static",
            "tall-walls",
            "tilemap",
            "text",
            "particles",
            "room",
            "build",
            "stage",
            "large",
            "rotated",
            "world",
            "pages",
            "batches"
        ]
    );
    assert!(runs.iter().all(|run| run["instances"].as_u64() >= Some(900)), "{results}");
    assert_eq!([0, 1, 2].map(|scene| &runs[scene]["uploaded_bytes"]), [20_032, 18_032, 32]);
    assert!(fs::read_to_string(folder.path().join("chart.svg")).unwrap().contains("tall-walls"));
}

#[test]
fn the_stage_takes_three_calls_however_many_puppets_stand_on_it() {
    let [few, many] =
        [3, 300].map(|count| json(&format!("--scene stage --cpu-only --count {count} --frames 3"), here()));
    assert_eq!([&few["draw_calls"], &many["draw_calls"]], [3, 3]);
    assert_eq!(many["instances"].as_u64(), few["instances"].as_u64().map(|parts| parts * 100));
}

#[test]
fn a_huge_tilemap_draws_no_more_than_a_small_one() {
    let instances = |side: u32| {
        json(&format!("--scene tilemap --cpu-only --count {} --frames 60", side * side), here())["instances"]
            .as_f64()
            .unwrap()
    };
    assert!(instances(2048) < instances(256) * 1.05);
}

#[test]
fn a_saved_run_is_compared_with_its_like_and_no_other() {
    let folder = TempDir::new().unwrap();
    let run = "--scene sprites --cpu-only --frames 5 --rounds 2 --count";
    json(&format!("{run} 100 --save saved.json"), folder.path());
    let change =
        |count| json(&format!("{run} {count} --compare saved.json"), folder.path())["changes"][0].take();
    assert!(change(100)["cpu_ms"]["verdict"].is_string());
    assert_eq!(change(200)["unlike"], "saved with a count of 100");
}

#[test]
fn results_saved_in_format_1_still_open() {
    let saved: Value = serde_json::from_str(include_str!("format-1.json")).unwrap();
    let report = json(
        "--scene sprites --cpu-only --count 100 --frames 5 --rounds 1 --compare tests/format-1.json",
        here(),
    );
    assert_eq!(report["changes"][0]["cpu_ms"]["before"], saved["cpu_ms"]["p50"]);
}

#[test]
fn a_saved_file_may_be_utf_16_and_its_escapes_never_reach_the_terminal() {
    let folder = TempDir::new().unwrap();
    let mut saved: Value = serde_json::from_str(include_str!("format-1.json")).unwrap();
    saved["adapter"] = "\u{1b}[2J\u{9b}".into();
    let bytes: Vec<u8> = format!("\u{feff}{saved}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("saved.json"), bytes).unwrap();
    for form in ["", " --json"] {
        let run = "--scene sprites --cpu-only --count 100 --frames 5 --rounds 1 --compare saved.json";
        let text = String::from_utf8(bench(&format!("{run}{form}"), folder.path()).stdout).unwrap();
        assert!(
            text.contains("saved on \\u001b[2J\\u009b") && !text.contains(['\u{1b}', '\u{9b}']),
            "{text}"
        );
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("cut.json"), "{\n\"format\": 1,").unwrap();
    for (arguments, status, cause) in [
        ("--scene sprites --count 99999999999 --cpu-only", 1, "the limit for sprites"),
        ("--count 99999999999 --cpu-only", 1, "the limit for sprites"),
        ("--scene sprites --adapter abacus", 1, "no adapter matches"),
        ("--save absent/saved.json", 2, "no folder absent"),
        ("--chart chart.png", 2, ".svg"),
        ("--scene room --find-60fps", 2, "nothing to search for"),
        ("--compare cut.json", 1, "cut.json: EOF while parsing a value at line 2"),
        ("--frames 0", 2, "--frames"),
        ("--scene attic", 2, "possible values: sprites"),
    ] {
        let output = bench(arguments, folder.path());
        assert!(
            output.status.code() == Some(status) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
