//! Saves and replays, as the real game writes and continues them.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::desk::{Desk, wait_for};
use crate::practice::PracticeMenu;

/// Nothing here has to be timed.
const HASTY_BPM: u32 = 300;

fn put_in_slot(desk: &Desk, slot: usize, sample: &str) {
    fs::create_dir_all(desk.path("saves")).unwrap();
    fs::copy(format!("save/tests/samples/{sample}"), desk.path(&format!("saves/slot-{slot}.save"))).unwrap();
}

fn describe(desk: &Desk, file: &Path) -> Option<Value> {
    serde_json::from_slice(&desk.hecatia().args(["replay", "--json"]).arg(file).output().unwrap().stdout).ok()
}

fn replay(desk: &Desk) -> Option<Value> {
    describe(desk, &fs::read_dir(desk.path("replays")).ok()?.next()?.unwrap().path())
}

#[test]
fn a_signal_saves_as_quitting_does_and_a_kill_leaves_a_replay_that_plays() {
    for signal in ["INT", "TERM", "HUP", "KILL"] {
        let desk = Desk::without_sound();
        for slot in 1..=3 {
            put_in_slot(&desk, slot, "release-1/pilgrimage.save");
        }
        let game = PracticeMenu::play(&desk, HASTY_BPM, &["--seed", "5"]);
        desk.xdotool("key Right");
        let written =
            wait_for("some of the replay", || replay(&desk)?["beats"].as_i64().filter(|&beats| beats >= 16));
        game.let_beats_pass(2);
        let is_caught = signal != "KILL";
        assert_eq!(game.end_by_signal(signal), is_caught);
        let replay = replay(&desk).unwrap();
        assert!(
            replay["whole"] == is_caught && replay["beats"].as_i64() >= Some(written),
            "{signal}: {replay}"
        );
        let save = describe(&desk, &desk.path("saves/slot-4.save")).unwrap();
        assert!(!is_caught || replay["beats"].as_i64() > Some(written) && save["world"] == replay["world"]);
    }
}

#[test]
fn a_campaign_of_release_1_is_continued_in_time_at_another_tempo_and_saved_as_format_2() {
    let desk = Desk::without_sound();
    put_in_slot(&desk, 1, "release-1/campaign-latched.save");
    let slot = desk.path("saves/slot-1.save");
    let before = describe(&desk, &slot).unwrap();
    let game = PracticeMenu::play(&desk, HASTY_BPM, &["--title"]);
    game.let_beats_pass(30);
    desk.xdotool("key Return Return");
    game.expect_count_in();
    game.let_beats_pass(4);
    let began = game.traced("state").iter().find(|state| state["showing"] == "count-in").unwrap()["beat"]
        .as_i64()
        .unwrap();
    assert!(game.end_by_signal("TERM"));
    let heard = fs::read_to_string(desk.path("trace")).unwrap().matches("unix_ms").count() as i64 - began;

    let after = describe(&desk, &slot).unwrap();
    assert!(before["format"] == 1 && after["format"] == 2 && after["world"] == before["world"]);
    let played = replay(&desk).unwrap()["beats"].as_i64().unwrap() - before["beats"].as_i64().unwrap();
    assert!(
        (3..=heard).contains(&played) && began >= 30,
        "{played} beats were played in {heard}, from {began}"
    );
}
