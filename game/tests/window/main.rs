//! Plays the real window with real key events, under Xvfb.
#![cfg(target_os = "linux")]

mod desk;

use std::fs::{self, File};
use std::sync::Mutex;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use desk::{Desk, Running, start, wait_for};
use serde_json::Value;

const ROOM: &str = "###########\n#.1.......#\n#.2.......#\n#.3.......#\n###########\n";
/// Slow, so that a busy machine still presses each key on the beat that it means to.
const BEAT_MS: f64 = 750.0;

/// Each draws in software on every core, so they take turns.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

fn practise(desk: &Desk) -> Running {
    fs::write(desk.path("room"), ROOM).unwrap();
    let mut command = desk.command(env!("CARGO_BIN_EXE_hecatia"));
    command.args(["play", "--room", "room", "--bpm", "80", "--trace", "trace"]);
    let game = start(command.stderr(File::create(desk.path("stderr")).unwrap()));
    heard_at(desk, 0);
    desk.xdotool("search --name Hecatia windowfocus --sync");
    game
}

fn traced(desk: &Desk, event: &str) -> Vec<Value> {
    let text = fs::read_to_string(desk.path("trace")).unwrap_or_default();
    let whole_lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    whole_lines
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|line| line["event"] == event)
        .collect()
}

/// Waits for the trace to reach `beat`, and gives its time.
fn heard_at(desk: &Desk, beat: usize) -> f64 {
    wait_for("a beat", || traced(desk, "beat").get(beat)?["unix_ms"].as_f64())
}

fn sleep_until_beat(desk: &Desk, beat: usize) {
    let due = UNIX_EPOCH + Duration::from_secs_f64((heard_at(desk, beat - 1) + BEAT_MS) / 1000.0);
    std::thread::sleep(due.duration_since(SystemTime::now()).unwrap_or_default());
}

fn hold_z_c_and_right_for_four_beats(desk: &Desk) {
    let first = traced(desk, "beat").len() + 2;
    desk.xdotool("keydown z keydown c");
    sleep_until_beat(desk, first);
    desk.xdotool("keydown Right");
    sleep_until_beat(desk, first + 4);
    desk.xdotool("keyup Right keyup z keyup c");
    heard_at(desk, first + 6);

    let steps = traced(desk, "step");
    let of = |body: &str| -> Vec<_> {
        let hers = steps.iter().filter(|step| step["body"] == body);
        hers.map(|step| ["beat", "x", "y"].map(|field| step[field].as_u64().unwrap() as usize)).collect()
    };
    let four_along = |y| (0..4).map(|step| [first + step, 3 + step, y]).collect::<Vec<_>>();
    assert_eq!([of("hell"), of("earth"), of("moon")], [four_along(1), vec![], four_along(3)]);
}

fn quit(desk: &Desk, mut game: Running) -> String {
    desk.xdotool("key Escape Up Return");
    assert!(wait_for("the game to quit", || game.0.try_wait().unwrap()).success());
    fs::read_to_string(desk.path("stderr")).unwrap()
}

#[test]
fn with_a_sound_card_a_chord_held_four_beats_moves_four_tiles_to_a_click() {
    let _turn = ONE_AT_A_TIME.lock();
    let desk = Desk::with_sound();
    let mut recorder = desk.command("parec");
    recorder.args([
        "-d",
        "out.monitor",
        "--raw",
        "--format=s16le",
        "--rate=48000",
        "--channels=1",
        "--latency-msec=50",
    ]);
    let _recorder = start(recorder.stdout(File::create(desk.path("sound")).unwrap()));
    let game = practise(&desk);
    hold_z_c_and_right_for_four_beats(&desk);
    assert!(!quit(&desk, game).contains("silent"));

    let bytes = fs::read(desk.path("sound")).unwrap();
    let is_loud = |(_, sample): &(usize, &[u8])| i16::from_le_bytes([sample[0], sample[1]]) > 3000;
    let mut clicks: Vec<usize> =
        bytes.chunks_exact(2).enumerate().filter(is_loud).map(|(at, _)| at).collect();
    clicks.dedup_by(|later, first| *later - *first < 4800);
    // An underrun on a busy machine stretches a beat, so not every gap need be exact.
    let exact =
        clicks.windows(2).filter(|pair| (pair[1] - pair[0]).abs_diff(BEAT_MS as usize * 48) <= 2).count();
    assert!(exact >= 4 && clicks.len() <= traced(&desk, "beat").len() + 1, "{clicks:?}");
}

#[test]
fn with_no_sound_card_it_says_so_once_and_plays_the_same() {
    let _turn = ONE_AT_A_TIME.lock();
    let desk = Desk::without_sound();
    let game = practise(&desk);
    hold_z_c_and_right_for_four_beats(&desk);
    for size in ["333 777", "1 1", "900 400"] {
        desk.xdotool(&format!("search --name Hecatia windowsize {size}"));
        heard_at(&desk, traced(&desk, "beat").len() + 1);
    }
    assert_eq!(quit(&desk, game).matches("silent clock").count(), 1);
}
