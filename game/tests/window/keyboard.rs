//! Keys, the focus and the window.

use serde_json::json;

use crate::desk::{Desk, wait_for};
use crate::practice::{BRISK_BPM, PracticeMenu};

/// Less than a thread that spins would get, even of a busy machine.
pub const IDLE_CORES: f64 = 0.1;

/// Hell walks until `leave` pauses the game, and the keys come up where it cannot see them.
fn nothing_sticks(desk: &Desk, game: &PracticeMenu, leave: impl Fn(), come_back: impl Fn()) {
    desk.xdotool("keydown z keydown Right");
    game.wait_for_steps(2);
    leave();
    game.expect("showing", "pause");
    game.expect("down", json!([]));
    desk.xdotool("keyup z keyup Right");
    come_back();
    game.window("windowfocus --sync");
    desk.xdotool("key Escape");
    game.expect_count_in();
    game.let_beats_pass(1);
    game.expect_stillness();

    let hell = game.paths()[0].clone();
    desk.xdotool("keydown c key Right keyup c");
    game.expect_paths([&hell, "", "→"]);
}

#[test]
fn losing_the_focus_with_keys_down_pauses_and_releases_them() {
    let desk = Desk::without_sound();
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    // Window 0 is none at all.
    nothing_sticks(&desk, &game, || desk.xdotool("windowfocus 0"), || {});
    game.quit();
}

#[test]
fn a_minimised_window_pauses_rests_and_comes_back() {
    let desk = Desk::without_sound();
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    // There is no window manager, and this is what one does to minimise.
    let minimise = || {
        game.window("windowunmap --sync");
        game.expect("hidden", true);
        let cores = game.cores_used(|_| true);
        assert!(cores < IDLE_CORES, "{cores}");
    };
    let restore = || {
        game.window("windowmap --sync");
        game.expect("hidden", false);
    };
    nothing_sticks(&desk, &game, minimise, restore);
    game.quit();
}

#[test]
fn a_game_that_was_frozen_wakes_paused() {
    let desk = Desk::without_sound();
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    game.expect("showing", "play");
    game.freeze_for(3);
    game.expect("showing", "pause");
    game.quit_by("Up Return");
}

#[test]
fn keys_are_bound_by_place_and_labelled_by_layout_before_any_is_pressed() {
    let desk = Desk::without_sound();
    desk.run("setxkbmap", "de");
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    game.expect("keys", json!(["Y", "X", "C"]));
    assert_eq!(game.traced("state")[0]["keys"][0], "Y");
    for (layout, label) in [("fr", "W"), ("ru", "Z"), ("de", "Y")] {
        desk.run("setxkbmap", layout);
        game.expect("keys", json!([label, "X", "C"]));
    }
    // X11's number for the key that is Z in the US.
    desk.xdotool("keydown 52 key Right keyup 52");
    game.expect_paths(["→", "", ""]);
}

#[test]
fn the_shop_a_meal_and_a_bomb_are_worked_by_real_keys() {
    let desk = Desk::without_sound();
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    desk.xdotool("key space");
    game.expect("showing", "bomb");
    desk.xdotool("key z key c key space");
    game.expect("bombs", 1);
    game.expect_count_in();
    game.quit();

    let game = PracticeMenu::play(&desk, BRISK_BPM, &[]);
    desk.xdotool("key q");
    game.expect("showing", "pack");
    desk.xdotool("key Down key Return");
    game.expect("bombs", 4);
    desk.xdotool("key Escape");
    game.expect("showing", "play");
    desk.xdotool("key Right");
    wait_for("the hallway", || game.traced("place").get(1).cloned());
    desk.xdotool("keydown x key e keyup x");
    let meal = wait_for("a meal", || game.traced("fate").first().cloned());
    assert!(meal["body"] == "earth" && meal["what"] == "ate", "{meal}");
    game.quit_by("Escape Up Return Down Return");
}
