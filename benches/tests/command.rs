//! The benchmark's command line. Nothing here asserts how long anything takes.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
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
            "tiled",
            "text",
            "ttf-text",
            "particles",
            "room",
            "build",
            "spell-card",
            "stage",
            "shapes",
            "monitor",
            "large",
            "rotated",
            "world",
            "pages",
            "batches",
            "bullets"
        ]
    );
    assert!(runs.iter().all(|run| run["instances"].as_u64() >= Some(900)), "{results}");
    assert_eq!([0, 1, 2].map(|scene| &runs[scene]["uploaded_bytes"]), [16_000, 16_000, 64]);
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
    let change = |count| {
        json(&format!("{run} {count} --compare saved.json --threshold 1e9"), folder.path())["changes"][0]
            .take()
    };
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
        ("--compare cut.json cut.json --frames 9", 2, "without a run"),
        ("--scene room --threads 2", 2, "several threads"),
        ("--threshold 5", 2, "--compare"),
        ("--compare cut.json --threshold lots", 2, "a percentage"),
        ("peers --engines unity", 2, "possible values: macroquad, raylib, bevy"),
        ("peers --scenes room", 2, "possible values: sprites, large, rotated, world"),
        ("launch --game ./absent", 1, "absent: cannot run it"),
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

/// Returns a run of format 2 in which every time is steadily 1 ms.
fn steady_run() -> Value {
    let mut run = json("--scene sprites --cpu-only --count 100 --frames 5", here());
    for times in ["cpu_ms", "frame_ms", "gpu_ms"] {
        run[times] =
            json!({"p50": 1, "p99": 1, "worst": 1, "mean": 1, "spread": [1, 1], "p99_spread": [1, 1]});
    }
    run
}

/// Returns the exit status and all that is printed.
fn compare(before: &Value, after: &Value, flags: &str) -> (Option<i32>, String) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.json"), before.to_string()).unwrap();
    fs::write(folder.path().join("b.json"), after.to_string()).unwrap();
    let output = bench(format!("--compare a.json b.json {flags}").trim(), folder.path());
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_saved_run_says_where_it_came_from() {
    let run = steady_run();
    assert_eq!(run["format"], 2);
    assert_eq!(run["version"], env!("CARGO_PKG_VERSION"));
    for (field, part) in [
        ("commit", ""),
        ("date", "T"),
        ("processor", " × "),
        ("system", std::env::consts::ARCH),
        ("compiler", "rustc"),
        ("profile", "opt-level"),
    ] {
        assert!(
            run[field].as_str().is_some_and(|text| !text.is_empty() && text.contains(part)),
            "{field}: {run}"
        );
    }
}

#[test]
fn each_measure_fails_a_comparison_when_it_is_past_the_threshold_and_only_then() {
    let before = steady_run();
    let mut cases = vec![
        ("peak memory".to_owned(), vec!["/peak_memory_bytes".to_owned()]),
        ("bytes sent".to_owned(), vec!["/uploaded_bytes".to_owned()]),
    ];
    for (title, times) in [("CPU", "cpu_ms"), ("frame", "frame_ms"), ("GPU", "gpu_ms")] {
        for (rank, spread) in [("p50", "spread"), ("p99", "p99_spread")] {
            let fields = [rank, &format!("{spread}/0"), &format!("{spread}/1")]
                .map(|field| format!("/{times}/{field}"));
            cases.push((format!("{title} {rank}"), fields.into()));
        }
    }
    for (title, fields) in cases {
        let mut after = before.clone();
        for field in fields {
            let number = after.pointer_mut(&field).unwrap();
            *number = (number.as_u64().unwrap() * 2).into();
        }
        let (status, said) = compare(&before, &after, "");
        assert!(
            status == Some(1) && said.ends_with(&format!("worse by more than 50%: sprites: {title}\n")),
            "{said}"
        );
        assert_eq!(compare(&before, &after, "--threshold 150").0, Some(0), "{title}");
        assert_eq!(compare(&after, &before, "--threshold 0").0, Some(0), "{title} got better");
    }
}

#[test]
fn another_machine_is_shown_beside_this_one_and_fails_nothing() {
    let before = steady_run();
    for field in ["adapter", "processor", "profile"] {
        let mut after = before.clone();
        after[field] = "an abacus".into();
        after["cpu_ms"]["p50"] = 9.into();
        after["cpu_ms"]["spread"] = json!([9, 9]);
        let (status, said) = compare(&before, &after, "--threshold 10");
        assert!(
            status == Some(0)
                && ["an abacus", "9.00 ms", "+800%", "is not judged"].iter().all(|it| said.contains(it)),
            "{said}"
        );
    }
}

#[test]
fn two_searches_are_compared_by_their_counts() {
    let run = steady_run();
    let search = |count: u32| {
        let mut run = run.clone();
        run["count"] = count.into();
        run["counts_at_60fps"] = json!([count - 100, count + 100]);
        run
    };
    let (status, said) = compare(&search(9000), &search(4000), "");
    assert!(status == Some(1) && said.ends_with("sprites: most at 60 a second\n"), "{said}");
    let (status, said) = compare(&search(4000), &search(9000), "--json");
    let change = serde_json::from_str::<Value>(&said).unwrap()["changes"][0].take();
    assert_eq!((status, &change["count_at_60fps"]["verdict"]), (Some(0), &json!("faster")));
    assert!(compare(&search(4000), &run, "").1.contains("saved as a search"));
}

#[test]
fn a_picture_of_any_scene_can_be_saved() {
    let folder = TempDir::new().unwrap();
    let output = bench("picture --scene rotated --count 50 --frame 2 a.png", folder.path());
    assert!(output.status.success(), "{output:?}");
    let picture =
        hecatia_engine::draw::Image::from_png(&fs::read(folder.path().join("a.png")).unwrap()).unwrap();
    assert!(picture.pixels().iter().filter(|pixel| pixel.r > 0).count() > 50 * 100);
}

#[test]
fn threads_fill_the_same_sprites() {
    let [one, three] = ["", " --threads 3"]
        .map(|flag| json(&format!("--scene sprites --cpu-only --count 5000 --frames 3{flag}"), here()));
    assert_eq!([&one["threads"], &three["threads"]], [&Value::Null, &json!(3)]);
    assert_eq!([&one["instances"], &one["uploaded_bytes"]], [&three["instances"], &three["uploaded_bytes"]]);
    assert!(three["batch_ms"]["p50"].as_f64().unwrap() > 0.0);
}
