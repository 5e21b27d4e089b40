//! The commands that scripts rely on, run as a script would run them.

use std::fs;
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use hecatia_engine::draw::Image;
use hecatia_engine::uvec2;
use serde_json::Value;
use tempfile::TempDir;

/// Runs `hecatia` with no display, in a folder that holds `files`.
fn hecatia(arguments: &str, files: &[(&str, &str)], environment: &[(&str, &str)]) -> (Output, TempDir) {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut command = cargo_bin_cmd!("hecatia");
    command.args(arguments.split_whitespace()).current_dir(&folder).envs(environment.iter().copied());
    (command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap(), folder)
}

fn assert_fails((output, _): (Output, TempDir), status: i32, message: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(status) && said.contains(message) && output.stdout.is_empty(),
        "{output:?}"
    );
}

#[test]
fn every_stroke_case_passes_through_sim() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("cases/strokes.json")).unwrap();
    assert_eq!(cases.len(), 22);
    for case in cases {
        let lines =
            |field: &str| serde_json::from_value::<Vec<String>>(case[field].clone()).unwrap().join("\n");
        let arguments = format!("sim --room r --keys k --bpm {} --json", case["bpm"]);
        let (output, _) = hecatia(&arguments, &[("r", &lines("room")), ("k", &lines("keys"))], &[]);
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        for (body, fields) in case["expect"].as_object().unwrap() {
            for (field, expected) in fields.as_object().unwrap() {
                assert_eq!(&result["bodies"][body][field], expected, "{}: {body} {field}", case["name"]);
            }
        }
    }
}

#[test]
fn sim_plays_by_the_settings_that_it_is_given_and_not_the_players() {
    let files = [
        ("r", "1..\n2..\n3.."),
        ("k", "500 down ArrowRight\n600 up ArrowRight"),
        ("settings.toml", "scheme = 'latched'"),
    ];
    for (flag, column) in [("", 0), ("--settings settings.toml", 1)] {
        let (output, _) =
            hecatia(&format!("sim --room r --keys k --json {flag}"), &files, &[("HECATIA_HOME", ".")]);
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["bodies"]["moon"]["x"], column);
    }
}

#[test]
fn a_broken_file_gets_its_name_line_and_cause() {
    let huge = "#".repeat(70_000);
    let files = [
        ("good", "123"),
        ("none", ""),
        ("é.room", "123\n.?."),
        ("k", "0 down KeyZ\n5 dawn KeyZ"),
        ("huge", &huge),
    ];
    for (arguments, message) in [
        ("sim --room é.room --keys none", "é.room:2: column 2: `?` is not a tile"),
        ("play --room é.room --bpm 120", "é.room:2: column 2"),
        ("sim --room good --keys k --json", "k:2: expected `down` or `up`, found `dawn`"),
        ("sim --room absent --keys none", "absent: cannot read it"),
        ("sim --room huge --keys none", "huge: it is over the limit of 64 KiB"),
        ("shot start -o absent/start.png", "absent/start.png: cannot write it"),
    ] {
        assert_fails(hecatia(arguments, &files, &[]), 1, message);
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    for (arguments, message) in [
        ("dance", "dance"),
        ("sim --room r", "--keys"),
        ("play --bpm 0", "from 20 to 400"),
        ("play --bpm NaN", "from 20 to 400"),
        ("shot room", "--output"),
        ("shot attic -o a.png", "possible values: title"),
        ("shot hallway --theme attic -o a.png", "possible values: castle, caves"),
        ("shot hallway --camera NaN -o a.png", "from 0 to 4392"),
        ("shot room --only far -o a.png", "for a side view"),
        ("shot room --beat 3 -o a.png", "for a place in a world"),
        ("world --rooms 37 --json", "from 2 to 36"),
        ("world --rooms -1 --json", "from 2 to 36"),
        ("world --theme attic --json", "warrens, wasteland, weald, mixed"),
        ("world --campaign --rooms 5 --json", "cannot be used with"),
        ("music waltz -o a.wav", "possible values: title"),
        ("music camp -o a.wav --cue clang=1", "`clang` is not an effect"),
        ("shot hallway --only sky -o a.png", "possible values: backdrop, far, near, front, floor"),
        ("shot start-room --only front -o a.png", "has no front layer"),
        ("shot camp --camera 3000 -o a.png", "wall ends at 1200"),
        ("shot hallway --beat 31.6 --frames 4 --only far -o a.png", "this moment is not in one"),
    ] {
        assert_fails(hecatia(arguments, &[], &[]), 2, message);
    }
}

fn json(arguments: &str) -> Value {
    serde_json::from_slice(&hecatia(arguments, &[], &[]).0.stdout).unwrap()
}

#[test]
fn a_world_is_printed_the_same_each_time_and_has_the_same_monsters_at_every_skill() {
    let [easy, again, hard] =
        ["easy", "easy", "hard"].map(|it| json(&format!("world --seed 7 --rooms 20 --skill {it} --json")));
    let monsters = |world: &Value| {
        Vec::from_iter(world["rooms"].as_array().unwrap().iter().map(|room| room["monsters"].clone()))
    };
    assert!(easy == again && monsters(&easy) == monsters(&hard) && monsters(&easy).len() == 20);
    for (part, fields) in [
        (&easy, "format seed name grid start exit rooms links"),
        (&easy["rooms"][1], "id cell shape type theme quest keys stones food monsters"),
        (&easy["rooms"][1]["monsters"][0], "kind skills"),
        (&easy["links"][0], "from to kind sides one_way no_return lock cycle"),
    ] {
        assert!(fields.split(' ').all(|field| part.get(field).is_some()), "{part}");
    }
}

#[test]
fn a_wad_with_our_pictures_and_its_demo_are_written_and_wrong_flags_are_refused() {
    let export = |flags: &str| hecatia(&format!("export --rooms 2 {flags}"), &[], &[]);
    let (output, folder) = export("--format doom2 -o a.wad --demo a.lmp");
    assert!(output.stdout.starts_with(b"MAP01  "), "{output:?}");
    let wad = fs::read(folder.path().join("a.wad")).unwrap();
    for lump in ["RSKY1", "CWILV00", "WALL53_1", "W64B_2"] {
        assert!(wad.rchunks(16).take(64).any(|entry| entry[8..].starts_with(lump.as_bytes())), "{lump}");
    }
    assert_eq!(fs::read(folder.path().join("a.lmp")).unwrap()[0], 109);
    assert_fails(export("--format quake -o a.map --demo a.lmp"), 2, "not for --format quake");
    assert_fails(export("--format edge -o a.wad --music own"), 2, "cannot play Opus");
    assert_fails(export("--format doom -o missing/a.wad"), 1, "a.wad");
}

#[test]
fn a_world_is_drawn() {
    let (_, folder) = hecatia("world --seed 7 --rooms 5 --png map.png", &[], &[]);
    let map = Image::from_png(&fs::read(folder.path().join("map.png")).unwrap()).unwrap();
    let colors: std::collections::BTreeSet<_> = map.pixels().iter().map(|it| (it.r, it.g, it.b)).collect();
    assert!(map.size().x >= 800 && colors.len() > 100);
}

#[test]
fn the_pieces_are_listed_and_one_is_rendered_past_its_loop() {
    let pieces = json("music --json")["pieces"].as_array().unwrap().clone();
    assert!(pieces.len() >= 13);
    for piece in &pieces {
        assert!(
            (100.0..=160.0).contains(&piece["bpm"].as_f64().unwrap())
                && piece["seconds"].as_u64() >= Some(60),
            "{piece}"
        );
    }
    let (_, folder) = hecatia("music title -o title.wav", &[], &[]);
    let mut wav = hound::WavReader::open(folder.path().join("title.wav")).unwrap();
    assert!(u64::from(wav.duration() / 48_000) > pieces[0]["seconds"].as_u64().unwrap());
    assert!(wav.samples::<i16>().any(|sample| sample.unwrap() > 8000));
}

#[test]
fn every_listed_scene_is_a_different_full_size_picture() {
    let listed = String::from_utf8(hecatia("shot --list", &[], &[]).0.stdout).unwrap();
    assert!(listed.lines().any(|scene| scene == "room"));
    let mut pictures = Vec::new();
    for scene in listed.lines() {
        let (output, folder) = hecatia(&format!("shot {scene} -o shot.png"), &[], &[]);
        assert!(output.status.success(), "{output:?}");
        let picture = Image::from_png(&fs::read(folder.path().join("shot.png")).unwrap()).unwrap();
        assert!(picture.size() == uvec2(1200, 720) && !pictures.contains(&picture), "{scene}");
        pictures.push(picture);
    }
}

#[test]
fn each_layer_of_a_hallway_is_shot_alone_and_moves_at_its_own_speed() {
    let shot = |layer: &str, camera: u32| {
        let (output, folder) =
            hecatia(&format!("shot hallway --only {layer} --camera {camera} -o a.png"), &[], &[]);
        assert!(output.status.success(), "{output:?}");
        Image::from_png(&fs::read(folder.path().join("a.png")).unwrap()).unwrap()
    };
    // The floor's row 525 is at a scale of 1.2.
    for (layer, row, moved) in
        [("backdrop", 200, 0), ("far", 300, 30), ("near", 380, 65), ("front", 440, 100), ("floor", 525, 120)]
    {
        let (before, after) = (shot(layer, 1500), shot(layer, 1600));
        let difference = |shift: &u32| -> u32 {
            let at = |x| before.pixel(uvec2(x + shift, row)).b.abs_diff(after.pixel(uvec2(x, row)).b);
            (0..1000).map(|x| u32::from(at(x))).sum()
        };
        assert_eq!((0..150).min_by_key(difference), Some(moved), "{layer}");
        assert!(
            (0..1200).all(|x| after.pixel(uvec2(x, 650)) == after.pixel(uvec2(0, 650))),
            "{layer} has a HUD"
        );
    }
}

#[cfg(target_os = "linux")]
mod on_a_bare_machine {
    use super::*;

    const BARE: [(&str, &str); 4] = [
        ("VK_DRIVER_FILES", "none"),
        ("VK_ICD_FILENAMES", "none"),
        ("__EGL_VENDOR_LIBRARY_FILENAMES", "none"),
        ("ALSA_CONFIG_PATH", "/dev/null"),
    ];

    #[test]
    fn no_display_or_gpu_gets_a_sentence_on_what_to_install() {
        assert_fails(hecatia("", &[], &[]), 1, "install xvfb");
        assert_fails(hecatia("shot room -o room.png", &[], &BARE), 1, "mesa-vulkan-drivers");
    }

    #[test]
    fn the_doctor_advises_on_each_thing_that_is_missing() {
        let (output, _) = hecatia("doctor --json", &[], &BARE);
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        for part in ["gpu", "display", "audio"] {
            assert!(
                report[part]["ok"] == false && report[part]["advice"].as_str().unwrap().contains("nstall"),
                "{report}"
            );
        }
    }
}

#[test]
fn a_bots_run_is_counted_and_recorded_and_the_replay_verifies_unless_it_is_cut_short() {
    let (output, folder) =
        hecatia("autoplay --seed 4 --rooms 5 --runs 2 --record run.replay --json", &[], &[]);
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(["runs", "won", "lost", "stuck"].map(|field| result[field].as_u64().unwrap()), [2, 2, 0, 0]);
    let verify =
        |name: &str| hecatia(&format!("replay {} --verify", folder.path().join(name).display()), &[], &[]);
    assert!(
        ["run.replay", "run-5.replay"]
            .iter()
            .all(|name| verify(name).0.stdout.ends_with(b"The run is won.\n"))
    );
    let whole = fs::read(folder.path().join("run.replay")).unwrap();
    fs::write(folder.path().join("cut.replay"), &whole[..whole.len() - 9]).unwrap();
    assert_fails(verify("cut.replay"), 1, "cut short");
}

#[test]
fn a_wrong_size_or_theme_is_answered_with_the_allowed_ones() {
    assert_fails(hecatia("world --rooms 37", &[], &[]), 2, "from 2 to 36");
    assert_fails(hecatia("world --theme moon", &[], &[]), 2, "castle, caves, hamlet");
}

#[test]
fn song_gives_a_simfiles_beats_with_a_warning_if_its_audio_is_missing_and_refuses_a_tempo_that_it_cannot_read()
 {
    let notes = "#NOTES:dance-single::Easy:1::\n0000\n0000\n0000\n1000\n;";
    let song = |tags: &str| {
        hecatia(
            "song a.sm --json",
            &[("a.sm", &format!("#TITLE:A;\n{tags}\n{notes}"))],
            &[("HECATIA_HOME", ".")],
        )
    };
    let (output, _) = song("#MUSIC:gone.ogg;#OFFSET:-0.25;#BPMS:0=120,2=60;");
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&result["title"], &result["bpm"]), (&"A".into(), &120.0.into()));
    assert_eq!(result["beats"].as_array().unwrap()[..4], [0.25, 0.75, 1.25, 2.25]);
    let chart = &result["charts"][0];
    assert_eq!(
        (&chart["kind"], &chart["difficulty"], &chart["meter"]),
        (&"dance-single".into(), &"Easy".into(), &1.into())
    );
    assert_eq!(chart["notes"], serde_json::json!([{"at": 2.25, "lane": 0, "kind": "tap"}]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("gone.ogg"));
    assert_fails(song("#BPMS:0=fast;"), 1, "a.sm:2: ");
}

#[test]
fn integrate_writes_a_desktop_entry_an_icon_completions_and_manual_pages() {
    let (_, folder) = hecatia("integrate --into share --exec /a/100%/hecatia", &[], &[]);
    let has = |name: &str, words: &str| {
        String::from_utf8_lossy(&fs::read(folder.path().join("share").join(name)).unwrap()).contains(words)
    };
    assert!(
        has("applications/hecatia.desktop", "Exec=\"/a/100%%/hecatia\"")
            && has("icons/hicolor/256x256/apps/hecatia.png", "PNG")
    );
    assert!(
        has("bash-completion/completions/hecatia", "--campaign")
            && has("man/man6/hecatia-autoplay.6", "runs")
    );
}

#[test]
fn integrate_keeps_any_name_on_one_line_or_refuses_it() {
    let folder = TempDir::new().unwrap();
    let integrate = |name: &str| {
        cargo_bin_cmd!("hecatia")
            .args(["integrate", "--exec", name, "--into"])
            .arg(folder.path())
            .output()
            .unwrap()
    };
    assert!(integrate("/a\nHidden=true\r\t").status.success());
    let entry = fs::read_to_string(folder.path().join("applications/hecatia.desktop")).unwrap();
    assert!(entry.lines().any(|line| line == r#"Exec="/a\nHidden=true\r\t""#), "{entry}");
    assert_fails(
        (integrate("/a\u{1b}"), TempDir::new().unwrap()),
        1,
        r"/a\u001b: a desktop entry cannot hold",
    );
}

#[test]
fn replay_says_how_a_run_stands_even_if_it_is_cut_short() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/save/tests/samples");
    let replay = |name: &str, flag: &str| {
        cargo_bin_cmd!("hecatia").arg("replay").arg(format!("{samples}/{name}")).arg(flag).output().unwrap()
    };
    let read = |name: &str| serde_json::from_slice::<Value>(&replay(name, "--json").stdout).unwrap();
    for (folder, format) in [("release-1", 1), ("format-2", 2)] {
        let expected: Value =
            serde_json::from_slice(&fs::read(format!("{samples}/{folder}/expected.json")).unwrap()).unwrap();
        for name in ["expedition-won.replay", "expedition-lost.replay", "expedition-song.save"] {
            let result = read(&format!("{folder}/{name}"));
            assert!(result["format"] == format && result["whole"] == true, "{result}");
            for field in ["world", "beats", "outcome", "obols", "stones_left"] {
                assert_eq!(result[field], expected[name][field], "{folder}/{name}: {field}");
            }
        }
    }
    let cut = "release-1/ctrl-c.replay";
    assert!(
        replay(cut, "--json").status.success()
            && read(cut)["whole"] == false
            && read(cut)["beats"].as_u64() > Some(0)
    );
    assert_fails(
        (replay(cut, "--verify"), TempDir::new().unwrap()),
        1,
        "ctrl-c.replay: it is cut short after beat",
    );
}

#[test]
fn each_of_a_careers_first_ten_runs_opens_something_won_or_lost() {
    let (output, _) =
        hecatia("autoplay --career --runs 10 --rooms 4 --skill hard --player human --json", &[], &[]);
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let career = report["career"].as_array().unwrap();
    assert_eq!(career.len(), 10);
    assert!(career.iter().all(|run| run["won"].is_boolean() && run["unlocked"][0].is_string()), "{career:?}");
}
