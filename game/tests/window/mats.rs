//! Mock dance mats. Those with two axes are read through gilrs, and the rest through evdev.

use serde_json::json;

use crate::desk::{Desk, wait_for};
use crate::mocks::{Mocks, Pad, TWO_AXES, numbered, pause};
use crate::practice::{BRISK_BPM, PracticeMenu};

const IMPACT: (u16, u16) = (0x6677, 0x8811);
const L_TEK: (u16, u16) = (0x03eb, 0x8041);

/// Does `act`, and checks that all three bodies take that one step.
fn expect_step(game: &PracticeMenu, arrow: char, act: impl FnOnce()) {
    let wanted = game.paths().map(|path| format!("{path}{arrow}"));
    act();
    game.expect_paths(wanted.each_ref().map(String::as_str));
}

/// The buttons are those of left, down, up and right.
fn dance_a_round(game: &PracticeMenu, mat: &Pad, buttons: [u16; 4]) {
    for (arrow, number) in "←↓↑→".chars().zip(buttons) {
        expect_step(game, arrow, || mat.tap(numbered(number)));
    }
}

#[test]
fn known_mats_play_from_their_first_step_though_plugged_in_all_at_once() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let impact = mocks.plug_mat("Positive Gaming Impact USB pad", IMPACT, 10, TWO_AXES);
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    dance_a_round(&game, &impact, [1, 2, 3, 4]);
    game.expect("scheme", "dance-pad");

    let l_tek = mocks.plug_mat("L-TEK Dance Pad PRO", L_TEK, 12, &[]);
    let red_octane = mocks.plug_mat("RedOctane USB Pad", (0x1430, 0x8888), 12, &[]);
    let d_force = mocks.plug_mat("USB DancePad ", (0x0079, 0x0011), 10, TWO_AXES);
    let ems = mocks.plug_mat("HID 0b43:0003", (0x0b43, 0x0003), 32, TWO_AXES);
    let xbox_buttons = [0x130, 0x131, 0x133, 0x134, 0x13a, 0x13b, 0x2c0, 0x2c1, 0x2c2, 0x2c3];
    let honey_bee = mocks.plug("Honey Bee Xbox360 dancepad", (0x12ab, 0x0004), &xbox_buttons, TWO_AXES);
    wait_for("seven mats", || game.traced("state").last()?["pads"].get(6).map(drop));
    dance_a_round(&game, &l_tek, [1, 4, 3, 2]);
    dance_a_round(&game, &red_octane, [1, 2, 3, 4]);
    dance_a_round(&game, &d_force, [3, 2, 1, 4]);
    dance_a_round(&game, &ems, [16, 15, 13, 14]);
    dance_a_round(&game, &ems, [32, 31, 29, 30]);
    dance_a_round(&game, &honey_bee, [17, 20, 19, 18]);

    // The Impact's left corner selects Hell alone.
    let [hell, earth, moon] = game.paths();
    impact.tap(numbered(7));
    impact.tap(numbered(4));
    game.expect_paths([&format!("{hell}→"), &earth, &moon]);
}

#[test]
fn a_bouncing_contact_is_one_step() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let impact = mocks.plug_mat("Impact", IMPACT, 10, TWO_AXES);
    let l_tek = mocks.plug_mat("L-Tek", L_TEK, 12, &[]);
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    game.let_beats_pass(1);
    let bounces = [
        (250, true),
        (246, false),
        (243, true),
        (130, false),
        (115, true),
        (9, false),
        (4, true),
        (0, false),
    ];
    for (mat, right) in [(impact, 4), (l_tek, 2)] {
        expect_step(&game, '→', || mat.changes(numbered(right), &bounces));
        game.expect_stillness();
    }
}

#[test]
fn a_mat_pulled_out_in_mid_step_pauses_and_the_same_arrow_works_when_it_is_back() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let mat = mocks.plug_mat("L-Tek", L_TEK, 12, &[]);
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    let (right, start) = (numbered(2), numbered(12));
    expect_step(&game, '→', || mat.button(right, true));
    mat.unplug();
    game.expect("showing", "pause");
    game.expect("down", json!([]));
    game.expect("pads", json!([]));

    mat.replug();
    game.expect("pads", json!([{"name": "L-Tek", "kind": "mat"}]));
    mat.tap(start);
    game.expect_count_in();
    expect_step(&game, '→', || mat.tap(right));
    game.expect_stillness();
}

#[test]
fn an_unknown_mat_is_learned_by_stepping_and_remembered() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    game.let_beats_pass(1);
    let mat = mocks.plug_mat("Stranger", (0x1234, 0x5678), 12, &[]);
    let twin = mocks.plug_mat("Its twin", (0x1234, 0x5678), 12, &[]);
    wait_for("two mats", || game.traced("state").last()?["pads"].get(1).map(drop));
    game.expect("asks", "left");
    pause();
    // From a centre panel to left, down, up, right, Select and Start. Each foot lands before the other lifts.
    let panels = [6, 3, 8, 1, 11, 2].map(numbered);
    mat.button(numbered(5), true);
    pause();
    mat.button(panels[0], true);
    for pair in panels.windows(2) {
        pause();
        mat.button(pair[1], true);
        mat.button(pair[0], false);
    }
    mat.button(panels[5], false);
    game.expect_count_in();
    dance_a_round(&game, &mat, [6, 3, 8, 1]);
    dance_a_round(&game, &twin, [6, 3, 8, 1]);
    game.quit();

    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    dance_a_round(&game, &mat, [6, 3, 8, 1]);
    assert!(game.traced("state").iter().all(|state| state["showing"] == "play"));
}

#[test]
fn a_mat_with_arrows_on_axes_is_learned_and_opposite_arrows_are_both() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    game.let_beats_pass(1);
    let mat = mocks.plug_mat("Cheap mat", (0x1234, 0x0001), 10, TWO_AXES);
    game.expect("asks", "left");
    pause();
    [(0, 0), (1, 255), (1, 0), (0, 255)].into_iter().for_each(|(axis, end)| mat.flick(axis, end, 127));
    [9, 10].into_iter().for_each(|number| mat.tap(numbered(number)));
    game.expect_count_in();

    for (axis, first, second, both) in [(0, '←', '→', ["Left", "Right"]), (1, '↑', '↓', ["Up", "Down"])]
    {
        expect_step(&game, first, || mat.axis(axis, 0));
        expect_step(&game, second, || mat.axis(axis, 128));
        game.expect("down", json!(both));
        // The first foot never left, so it takes no new step when the second does.
        mat.axis(axis, 0);
        game.expect_stillness();
        mat.axis(axis, 127);
        game.expect("down", json!([]));
    }
}

/// Steps on each arrow once it is asked for.
fn teach_arrows(game: &PracticeMenu, step: impl Fn(usize)) {
    for (index, arrow) in ["left", "down", "up", "right"].into_iter().enumerate() {
        game.expect("asks", arrow);
        pause();
        step(index);
    }
    game.expect("asks", "select");
}

#[test]
fn a_four_panel_pad_goes_from_a_first_start_through_the_set_up_and_the_menus() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let pad = mocks.plug_mat("FSR pad", (0x16c0, 0x0487), 32, TWO_AXES);
    let game = PracticeMenu::play(&desk, BRISK_BPM, &[]);
    let arrows @ [left, down, up, right] = [2, 4, 1, 3].map(numbered);
    let (confirm, back) = ([left, right], [up, down]);
    let jump_to = |jump, showing: &str| {
        pad.jump(jump);
        game.expect("showing", showing);
    };
    game.expect("asks", json!(null));
    pad.tap(up);
    teach_arrows(&game, |index| pad.tap(arrows[index]));
    pad.jump(confirm);
    game.expect("pads", json!([{"name": "FSR pad", "kind": "mat"}]));
    game.expect("asks", json!(null));

    // The dancer's menu, the pack, and the pause menu, whose last row quits.
    game.expect("showing", "play");
    jump_to(back, "menu");
    pad.tap(down);
    pad.tap(down);
    game.expect("showing", "pack");
    jump_to(back, "play");
    jump_to(back, "menu");
    pad.tap(right);
    game.expect("showing", "pause");
    pad.tap(up);
    jump_to(confirm, "menu");
    pad.tap(up);
    jump_to(confirm, "title");
    jump_to(confirm, "menu");
    jump_to(back, "title");
    pad.jump(back);
    pad.jump(confirm);
    game.expect_end();

    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    dance_a_round(&game, &pad, [2, 4, 1, 3]);
}

#[test]
fn an_adapter_with_a_hat_and_buttons_keeps_opposite_arrows() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    game.let_beats_pass(1);
    let mat = mocks.plug_mat("Adapter", (0x1234, 0x0002), 16, &[(16, -1, 1), (17, -1, 1)]);
    let arrows = [16, 15, 13, 14].map(numbered);
    teach_arrows(&game, |index| {
        let (axis, end) = [(16, -1), (17, 1), (17, -1), (16, 1)][index];
        mat.button(arrows[index], true);
        mat.axis(axis, end);
        pause();
        mat.button(arrows[index], false);
        mat.axis(axis, 0);
    });
    mat.tap(numbered(9));
    game.expect("asks", "start");
    mat.tap(numbered(10));
    game.expect_count_in();
    expect_step(&game, '←', || mat.button(arrows[0], true));
    expect_step(&game, '→', || mat.button(arrows[3], true));
    game.expect("down", json!(["Left", "Right"]));
}

#[test]
fn a_pad_that_is_a_keyboard_too_is_seen_and_its_keys_are_not_its_buttons() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let buttons: Vec<_> = (1..128).chain((1..=12).map(numbered)).collect();
    let pad = mocks.plug("Two in one", (0x2341, 0x8037), &buttons, TWO_AXES);
    pad.unmark();
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    game.expect("pads", json!([{"name": "Two in one", "kind": "unknown"}]));
    pad.tap(numbered(1));
    teach_arrows(&game, |index| {
        pad.tap(30 + index as u16);
        pad.tap(numbered(1 + index as u16));
    });
    pad.jump([1, 4].map(numbered));
    game.expect_count_in();
    dance_a_round(&game, &pad, [1, 2, 3, 4]);
}

#[test]
fn a_mat_that_sends_only_keys_is_set_up_from_the_controls_menu() {
    let desk = Desk::without_sound();
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    desk.xdotool("key Escape Down Down Down Down Return Up Up Up Return");
    let keys = ["j", "k", "i", "l"];
    teach_arrows(&game, |index| desk.xdotool(&format!("key {}", keys[index])));
    desk.xdotool("key u o");
    game.expect("pads", json!([{"name": "Keyboard mat", "kind": "mat"}]));
    desk.xdotool("key u u");
    game.expect_count_in();
    for (arrow, key) in "←↓↑→".chars().zip(keys) {
        expect_step(&game, arrow, || desk.xdotool(&format!("key {key}")));
    }
    game.expect("scheme", "dance-pad");
}

#[test]
fn a_red_octane_under_the_xbox_driver_has_the_honey_bees_arrows_on_old_kernels_and_new() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let common = [0x130, 0x131, 0x132, 0x133, 0x134, 0x135, 0x13a, 0x13b, 0x13d, 0x13e];
    let kernels =
        [("TX6500+ Dance Pad", [0x2c0, 0x2c3, 0x2c2, 0x2c1]), ("TX6500+", [0x222, 0x221, 0x220, 0x223])];
    let mats = kernels.map(|(name, arrows)| {
        (mocks.plug(name, (0x1430, 0x8888), &[&common[..], &arrows].concat(), TWO_AXES), arrows)
    });
    let game = PracticeMenu::begin(&desk, BRISK_BPM);
    for (mat, arrows) in &mats {
        for (arrow, &code) in "←↓↑→".chars().zip(arrows) {
            expect_step(&game, arrow, || mat.tap(code));
        }
        mat.tap(0x130);
        game.expect_stillness();
    }
    mats[0].0.tap(0x13b);
    game.expect("showing", "menu");
}
