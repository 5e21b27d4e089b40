//! A room goes to Tiled with the game's real pictures, and its map works wherever a room file does.

use std::fs;
use std::path::Path;
use std::process::Command;

use assert_cmd::cargo::cargo_bin_cmd;
use hecatia_engine::draw::Image;
use hecatia_engine::uvec2;
use tempfile::TempDir;

/// Runs `hecatia` in `folder`, and returns all that it said.
fn hecatia(folder: &Path, arguments: &str, status: i32) -> String {
    let output = cargo_bin_cmd!("hecatia").args(arguments.split(' ')).current_dir(folder).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// Returns the share of the room's pixels that Tiled draws as the game does, to within 16 of 255.
fn likeness(folder: &Path, map: &str) -> f32 {
    hecatia(folder, &format!("shot room --room {map} -o game.png"), 0);
    let mut rasterizer = Command::new("tmxrasterizer");
    rasterizer
        .args(["--no-smoothing", map, "tiled.png"])
        .current_dir(folder)
        .env("QT_QPA_PLATFORM", "offscreen");
    assert!(rasterizer.output().expect("Tiled is installed, as by `tools/set-up test`").status.success());
    let [game, tiled] =
        ["game.png", "tiled.png"].map(|it| Image::from_png(&fs::read(folder.join(it)).unwrap()).unwrap());
    // The game writes a hint over the first row or the last.
    let pixels = Vec::from_iter((16..176).flat_map(|y| (0..400).map(move |x| uvec2(x, y))));
    let alike = pixels.iter().filter(|&&at| {
        let (ours, theirs) = (game.pixel(at * 3 + 1), tiled.pixel(at));
        ours.r.abs_diff(theirs.r).max(ours.g.abs_diff(theirs.g)).max(ours.b.abs_diff(theirs.b)) <= 16
    });
    alike.count() as f32 / pixels.len() as f32
}

#[test]
fn an_exported_room_looks_and_plays_as_in_the_game_and_no_file_is_lost() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/rooms");
    for name in ["temple.room", "temple.keys"] {
        fs::copy(assets.join(name), folder.join(name)).unwrap();
    }
    fs::write(folder.join("a-things.tsx"), "hers").unwrap();
    hecatia(folder, "export --room temple.room --format tiled -o temple.room", 2);
    hecatia(folder, "export --room temple.room --format tiled -o a.tmx", 0);
    let play = |room| hecatia(folder, &format!("sim --room {room} --keys temple.keys --json"), 0);
    assert_eq!(play("a.tmx"), play("temple.room"));
    assert!(hecatia(folder, "check a.tmx", 0).contains("can be won"));
    assert!(likeness(folder, "a.tmx") > 0.9);

    // A copy of the first map keeps its tilesets when another room takes the name.
    let first = fs::read(folder.join("a.tmx")).unwrap();
    fs::write(folder.join("copy.tmx"), &first).unwrap();
    hecatia(folder, "export --seed 43 --id 3 --format tiled -o a.tmx", 0);
    assert!(likeness(folder, "a.tmx") > 0.85);
    assert_eq!(play("copy.tmx"), play("temple.room"));
    assert_eq!(fs::read(folder.join("a.tmx.bak")).unwrap(), first);
    assert_eq!(fs::read_to_string(folder.join("a-things.tsx")).unwrap(), "hers");
}

#[test]
fn a_room_that_cannot_be_won_is_said_to_be_so() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("keys"), "").unwrap();
    fs::write(folder.path().join("shut"), "#######\n#123#*#\n#######").unwrap();
    fs::write(folder.path().join("empty"), "123").unwrap();
    let why = "shut: this room cannot be won: Hell cannot reach the stone at column 6, row 2";
    assert!(hecatia(folder.path(), "check shut", 1).contains(why));
    assert!(hecatia(folder.path(), "sim --room shut --keys keys", 0).contains(why));
    assert!(hecatia(folder.path(), "check empty", 1).contains("it has no stone"));
}
