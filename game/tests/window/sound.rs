//! With a sound server, without one, and with one that dies.

use std::fs::{self, File};

use crate::desk::{Desk, Running, start, wait_for};
use crate::keyboard::IDLE_CORES;
use crate::practice::{BRISK_BPM, PracticeMenu, SLOW_BPM};

fn record(desk: &Desk) -> Running {
    let mut recorder = desk.command("parec");
    recorder
        .args("-d out.monitor --raw --format=s16le --rate=48000 --channels=1 --latency-msec=50".split(' '));
    start(recorder.stdout(File::create(desk.path("sound")).unwrap()))
}

/// The sample where each recorded click starts.
fn clicks(desk: &Desk) -> Vec<usize> {
    let bytes = fs::read(desk.path("sound")).unwrap();
    let is_loud = |(_, sample): &(usize, &[u8])| i16::from_le_bytes([sample[0], sample[1]]) > 3000;
    let mut clicks: Vec<usize> =
        bytes.chunks_exact(2).enumerate().filter(is_loud).map(|(at, _)| at).collect();
    clicks.dedup_by(|later, first| *later - *first < 4800);
    clicks
}

/// An underrun on a busy machine stretches a beat, so tests wait for enough of these.
fn wait_for_exact_beats(desk: &Desk, game: &PracticeMenu, count: usize) {
    let is_exact = |pair: &&[usize]| (pair[1] - pair[0]).abs_diff(game.beat_ms as usize * 48) <= 2;
    wait_for("clicks a beat apart", || {
        (clicks(desk).windows(2).filter(is_exact).count() >= count).then_some(())
    });
}

fn hold_z_c_and_right_for_four_beats(desk: &Desk, game: &PracticeMenu) {
    let first = game.traced("beat").len() + 2;
    desk.xdotool("keydown z keydown c");
    game.sleep_until_beat(first);
    desk.xdotool("keydown Right");
    game.sleep_until_beat(first + 4);
    desk.xdotool("keyup Right keyup z keyup c");
    game.heard_at(first + 6);

    assert_eq!(game.paths(), ["→→→→", "", "→→→→"]);
    let beats: Vec<_> =
        game.traced("step").iter().map(|step| step["beat"].as_u64().unwrap() as usize).collect();
    assert_eq!(beats, [0, 0, 1, 1, 2, 2, 3, 3].map(|step| first + step));
}

#[test]
fn with_a_sound_card_a_chord_held_four_beats_moves_four_tiles_to_a_click() {
    let desk = Desk::with_sound();
    let _recorder = record(&desk);
    let game = PracticeMenu::begin(&desk, SLOW_BPM);
    hold_z_c_and_right_for_four_beats(&desk, &game);
    wait_for_exact_beats(&desk, &game, 4);
    assert!(clicks(&desk).len() <= game.traced("beat").len() + 1);
    assert!(!game.quit().contains("silent"));
}

#[test]
fn with_no_sound_card_it_says_so_once_and_plays_the_same() {
    let desk = Desk::without_sound();
    let game = PracticeMenu::begin(&desk, SLOW_BPM);
    hold_z_c_and_right_for_four_beats(&desk, &game);
    for size in ["333 777", "1 1", "900 400"] {
        game.window(&format!("windowsize {size}"));
        game.let_beats_pass(2);
    }
    assert_eq!(game.quit().matches("silent clock").count(), 1);
}

#[test]
fn when_the_sound_server_dies_the_game_waits_idly_and_counts_in_when_it_is_back() {
    let desk = Desk::with_sound();
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    game.expect("sound", true);
    game.let_beats_pass(2);
    desk.kill_sound_server();
    game.expect("showing", "sound-lost");
    // A thread without a name has its parent's, so all but these belong to the sound.
    let cores = game.cores_used(|name| !name.starts_with("hecatia") && !name.starts_with("llvmpipe"));
    assert!(cores < IDLE_CORES, "{cores}");
    game.expect("showing", "sound-lost");

    desk.start_sound_server();
    let _recorder = record(&desk);
    game.expect_count_in();
    wait_for_exact_beats(&desk, &game, 2);
    desk.xdotool("keydown x key Right keyup x");
    game.expect_paths(["", "→", ""]);
    game.quit();
}
