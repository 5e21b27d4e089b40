//! Mock gamepads, read through gilrs.

use serde_json::{Value, json};

use crate::desk::{Desk, wait_for};
use crate::mocks::{Mocks, Pad, TWO_AXES, pause};
use crate::practice::{PracticeMenu, SLOW_BPM};

const XBOX: &str = "Microsoft X-Box 360 pad";
const A: u16 = 0x130;
const B: u16 = 0x131;
const START: u16 = 0x13b;
const LB: u16 = 0x136;
const RB: u16 = 0x137;
const STICK_X: u16 = 0;
const STICK_Y: u16 = 1;
const RT: u16 = 5;
const D_PAD_X: u16 = 16;
const D_PAD_Y: u16 = 17;

/// As Linux's driver presents one.
fn plug_xbox_pad(mocks: &Mocks) -> Pad<'_> {
    let buttons = [A, B, 0x133, 0x134, LB, RB, 0x13a, START, 0x13c, 0x13d, 0x13e];
    let axes = &[
        (STICK_X, -32768, 32767),
        (STICK_Y, -32768, 32767),
        (2, 0, 255),
        (3, -32768, 32767),
        (4, -32768, 32767),
        (RT, 0, 255),
        (D_PAD_X, -1, 1),
        (D_PAD_Y, -1, 1),
    ];
    mocks.plug(XBOX, (0x045e, 0x028e), &buttons, axes)
}

#[test]
fn a_gamepad_plugged_in_during_play_steers_by_shoulders_trigger_d_pad_and_stick() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let game = PracticeMenu::begin(&desk, SLOW_BPM);
    game.expect("pads", json!([]));
    let pad = plug_xbox_pad(&mocks);
    game.expect("pads", json!([{"name": XBOX, "kind": "gamepad"}]));

    pad.button(LB, true);
    pad.axis(RT, 150);
    // A finger that eases off has not let go.
    pad.axis(RT, 85);
    pad.flick(D_PAD_X, 1, 0);
    game.expect_paths(["→", "", "→"]);
    game.expect("keys", json!(["LB", "RB", "RT"]));

    pad.button(LB, false);
    pad.axis(RT, 0);
    pad.button(RB, true);
    pad.flick(D_PAD_Y, -1, 0);
    game.expect_paths(["→", "↑", "→"]);

    // Inside the dead zone, then pushed roughly left.
    pad.axis(STICK_Y, 12_000);
    pause();
    pad.flick(STICK_X, -30_000, 900);
    game.expect_paths(["→", "↑←", "→"]);
    game.expect_stillness();
}

#[test]
fn a_gamepad_pulled_out_while_walking_pauses_and_lets_go() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let pad = plug_xbox_pad(&mocks);
    let game = PracticeMenu::begin(&desk, SLOW_BPM);
    pad.button(LB, true);
    pad.axis(STICK_X, 32_767);
    game.wait_for_steps(2);
    pad.unplug();
    game.expect("showing", "pause");
    game.expect("down", json!([]));
    pad.replug();
    game.expect("pads", json!([{"name": XBOX, "kind": "gamepad"}]));
    pad.tap(A);
    game.expect_count_in();
    game.let_beats_pass(1);
    game.expect_stillness();
}

/// What the motor was asked for: when, how strongly and for how many milliseconds.
fn pulses(desk: &Desk) -> Vec<[f64; 3]> {
    let text = std::fs::read_to_string(desk.path("rumble")).unwrap();
    let pulse = |line: &str| {
        let fields: Vec<_> = line.strip_suffix('\n')?.split(' ').map(|it| it.parse().unwrap()).collect();
        fields.try_into().ok()
    };
    text.split_inclusive('\n').filter_map(pulse).collect()
}

#[test]
fn a_gamepad_in_use_rumbles_on_each_beat_until_the_option_is_turned_off() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::with_motors(&mut desk);
    let pad = plug_xbox_pad(&mocks);
    let game = PracticeMenu::begin(&desk, SLOW_BPM);
    game.let_beats_pass(2);
    assert_eq!(pulses(&desk).len(), 0);

    pad.tap(LB);
    let felt = wait_for("nine pulses", || Some(pulses(&desk)).filter(|felt| felt.len() >= 9));
    let beats = felt.iter().map(|[at, ..]| ((at - game.heard_at(0)) / game.beat_ms).round() as usize);
    let beats: Vec<_> = beats.collect();
    // A frame that takes longer than a beat can skip one.
    assert!(beats.is_sorted_by(|a, b| a < b) && beats[8] - beats[0] <= 10, "{beats:?}");
    let (mut errors, mut strengths) = (Vec::new(), [Vec::new(), Vec::new()]);
    for (beat, &[at, strength, length]) in beats.into_iter().zip(&felt) {
        errors.push(at + length / 2.0 - game.heard_at(beat));
        strengths[usize::from(beat % 4 == 0)].push(strength as u16);
    }
    // A busy machine can wake the motor's thread late, but not early.
    errors.sort_by(f64::total_cmp);
    println!("from the beat to the middle of each pulse, in ms: {errors:.1?}");
    assert!(errors[1].abs() < 15.0, "{errors:?}");
    let [others, downbeats] = strengths;
    assert!(!others.contains(&0) && others.iter().max() < downbeats.iter().min(), "{felt:?}");

    let go_down = |rows| (0..rows).for_each(|_| pad.flick(D_PAD_Y, 1, 0));
    pad.tap(START);
    go_down(4);
    pad.tap(A);
    go_down(5);
    [A, B, B].into_iter().for_each(|button| pad.tap(button));
    game.expect_count_in();
    let before = pulses(&desk).len();
    game.let_beats_pass(3);
    assert_eq!(pulses(&desk).len(), before);
}

#[test]
fn doctor_tells_gamepads_mats_and_strangers_apart_and_takes_no_keyboard_or_mouse_for_one() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    plug_xbox_pad(&mocks);
    mocks.plug("Nameless", (0x1234, 1), &(0x130..0x13f).collect::<Vec<_>>(), TWO_AXES);
    mocks.plug_mat("Stranger", (0x1234, 2), 12, TWO_AXES);
    mocks.plug_mat("HID 0b43:0003", (0x0b43, 0x0003), 32, TWO_AXES);
    mocks.plug("Keyboard", (0x1234, 3), &(1..0x124).collect::<Vec<_>>(), TWO_AXES);
    mocks.plug("Mouse", (0x1234, 4), &[0x110, 0x111, 0x120], TWO_AXES);

    let output = desk.hecatia().args(["doctor", "--json"]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let found = report["pads"]["devices"].as_array().unwrap().iter();
    let found: Vec<_> = found.map(|pad| ["name", "kind"].map(|field| pad[field].as_str().unwrap())).collect();
    let wanted = [
        [XBOX, "gamepad"],
        ["Nameless", "gamepad"],
        ["Stranger", "unknown"],
        ["EMS USB2", "mat"],
        ["EMS USB2 (second)", "mat"],
    ];
    assert_eq!(found, wanted);
}

#[test]
fn an_xbox_series_pad_whose_firmware_is_not_listed_steers_moon_by_its_trigger() {
    const GAS: u16 = 9;
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    let stick = |code| (code, 0, 65535);
    let axes =
        vec![stick(0), stick(1), stick(2), stick(5), (GAS, 0, 1023), (10, 0, 1023), (16, -1, 1), (17, -1, 1)];
    let buttons = Vec::from_iter(0x130..0x13f);
    let pad =
        mocks.plug_over_bluetooth("Xbox Wireless Controller", (0x045e, 0x0b13, 0x0523), &buttons, &axes);
    let game = PracticeMenu::begin(&desk, SLOW_BPM);
    pad.axis(GAS, 1000);
    pad.flick(D_PAD_X, 1, 0);
    game.expect_paths(["", "", "→"]);
}

#[test]
fn the_pad_that_steam_names_is_left_to_its_virtual_twin() {
    let mut desk = Desk::without_sound();
    let mocks = Mocks::on(&mut desk);
    desk.variables.push(("SDL_GAMECONTROLLER_IGNORE_DEVICES", "0x054c/0x05c4,0x045e/0x028e"));
    plug_xbox_pad(&mocks);
    mocks.plug("Steam Virtual Gamepad", (0x28de, 0x11ff), &Vec::from_iter(0x130..0x13f), TWO_AXES);
    let game = PracticeMenu::begin(&desk, SLOW_BPM);
    game.expect("pads", json!([{"name": "Steam Virtual Gamepad", "kind": "gamepad"}]));
}
