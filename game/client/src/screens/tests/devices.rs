//! Pads that come, go, are learned and are rebound while screens are open.

use hecatia_engine::input::PadId;

use super::*;
use crate::outbox::WindowRequest;
use crate::screens::options::calibration::CalibrationScreen;
use crate::screens::options::controls::co_op::CoOpSetupScreen;

const SECOND: PadId = PadId::new(1);

pub fn stranger() -> PadInfo {
    PadInfo::new("Stranger", "1234:5678", PadKind::Unknown)
}

pub fn gamepad() -> PadInfo {
    PadInfo::new("Pad", "pad", PadKind::Gamepad(Family::Xbox))
}

/// `+3` closes button 3 and `-3` opens it, 100 ms apart. `&3` closes it along with the one before.
pub fn step(game: &mut Game, pad: PadId, short: &str) {
    for (change, number) in short.split(' ').map(|word| word.split_at(1)) {
        let contact = format!("button {number}").parse().unwrap();
        let is_down = change != "-";
        let at = game.run.session.now + Micros::from_millis(if change == "&" { 2 } else { 100 });
        game.handle(at, EventKind::Contact { pad, contact, is_down });
    }
}

pub fn tap_pad(game: &mut Game, names: &str) {
    for name in names.split(' ') {
        let at = game.run.session.now.0 / 1000 + 100;
        press_pads(game, &format!("{at}+{name} {}-{name}", at + 50));
    }
}

pub const ONE_AT_A_TIME: &str = "+1 -1 +2 -2 +3 -3 +4 -4 +5 -5 +6 -6";

#[test]
fn a_mat_is_learned_however_the_feet_overlap() {
    for steps in [
        ONE_AT_A_TIME,
        // Each foot lands before the other lifts.
        "+1 +2 -1 +3 -2 +4 -3 +5 -4 +6 -5 -6",
        // She stands on a centre panel for a while.
        "+9 +1 -1 +2 -2 -9 +3 -3 +4 -4 +5 -5 +6 -6",
        // An arrow closes two contacts.
        "+7 &1 -7 -1 +8 &2 -2 -8 +3 -3 +4 -4 +5 -5 +6 -6",
    ] {
        let mut game = play(ROOM, "", 1000);
        game.plug(PAD, stranger());
        step(&mut game, PAD, steps);
        let wanted = (1..).map(|number| format!("button {number}").parse().unwrap());
        let layout = game.profile.settings.pads.get("1234:5678").map(|pad| pad.layout.clone());
        assert_eq!(layout, Some(wanted.zip(crate::input::Pad::LEARNED).collect()), "{steps}");
    }
}

#[test]
fn a_gamepad_alone_can_back_out_of_setting_up_a_mat() {
    let mut game = play(ROOM, "", 1000);
    game.plug(PAD, gamepad());
    tap_pad(&mut game, "Start Down Down Down Down South Up Up Up South");
    assert!(game.screens.top_is::<MatSetupScreen>());
    step(&mut game, PAD, "+305");
    tap_pad(&mut game, "East");
    assert_eq!((shows::<ControlsMenu>(&game), game.profile.settings.pads.len()), (true, 0));
}

#[test]
fn either_of_two_unknown_mats_of_one_model_teaches_both() {
    for taught in [PAD, SECOND] {
        let mut game = title();
        game.plug(PAD, stranger());
        game.plug(SECOND, stranger());
        game.outbox.requests.clear();
        step(&mut game, taught, ONE_AT_A_TIME);
        assert!(shows::<TitleMenu>(&game));
        assert_eq!(game.outbox.requests, [PAD, SECOND].map(WindowRequest::Layout));
    }
}

#[test]
fn a_learned_pad_that_is_marked_as_a_gamepad_is_read_as_one() {
    let mut game = title();
    game.plug(PAD, stranger());
    step(&mut game, PAD, ONE_AT_A_TIME);
    game.outbox.requests.clear();
    tap_pad(&mut game, "Left Left Left Start Down Start Start Down Right");
    assert!(!game.input.devices.is_mat(Device::Pad(PAD)));
    assert_eq!(game.outbox.requests, [WindowRequest::Layout(PAD)]);
}

#[test]
fn an_unknown_pad_does_not_break_into_the_controller_test_or_a_calibration() {
    for keys in [format!("{TO_CONTROLS} Up Up Enter"), format!("{TO_RHYTHM} Down Down Enter")] {
        let mut game = play(ROOM, "", 1000);
        tap(&mut game, &keys);
        game.plug(PAD, stranger());
        step(&mut game, PAD, "+1 -1");
        assert!(game.screens.top_is::<ControllerTestScreen>() || game.screens.top_is::<CalibrationScreen>());
    }
}

#[test]
fn a_mat_with_no_corners_cannot_swap_away_an_arrow_or_its_menu() {
    for taken in ["Down", "Start", "Select"] {
        let mut game = title();
        game.plug(PAD, stranger());
        step(&mut game, PAD, ONE_AT_A_TIME);
        let before = game.profile.settings.clone();
        tap_pad(&mut game, &format!("Left Left Left Start Down Start Start Down Down Start {taken} {taken}"));
        let Some(rebinding) = game.screens.top::<RebindScreen>() else { panic!("{taken} was swapped") };
        assert!(rebinding.conflict.is_some_and(|(_, it)| !it.can_swap) && game.profile.settings == before);
    }
}

#[test]
fn a_stick_pushed_askew_moves_the_cursor_and_changes_no_option() {
    let mut game = play(ROOM, "", 1000);
    game.plug(PAD, gamepad());
    tap_pad(&mut game, "Start Down Down");
    press_pads(&mut game, "2000+LeftStickDown 2020+LeftStickRight 2100-LeftStickDown 2100-LeftStickRight");
    assert_eq!(game.profile.settings.scheme, Scheme::Chord);
    tap_pad(&mut game, "LeftStickRight");
    assert_eq!(game.profile.settings.scheme, Scheme::Latched);
}

#[test]
fn a_pad_that_goes_while_seats_are_taken_loses_its_seat_and_afterwards_always_pauses() {
    let mut game = play(ROOM, "", 1000);
    game.plug(PAD, gamepad());
    tap(&mut game, &format!("{TO_CONTROLS} Down Enter W"));
    tap_pad(&mut game, "Up");
    send(&mut game, EventKind::Disconnected(PAD));
    assert!(game.screens.top::<CoOpSetupScreen>().is_some_and(|it| it.seats.len() == 1));

    game.plug(PAD, gamepad());
    tap_pad(&mut game, "Up Up");
    tap(&mut game, "Escape");
    // A loose plug goes twice, with no press between.
    for _ in 0..2 {
        tap(&mut game, "Escape");
        assert!(game.screens.is_empty());
        send(&mut game, EventKind::Disconnected(PAD));
        assert!(shows::<PauseMenu>(&game));
        game.plug(PAD, gamepad());
    }
}

#[test]
fn the_dancers_allowances_go_with_the_mat() {
    let mut game = play(ROOM, "", 1000);
    game.plug(PAD, PadInfo::new("Mat", "mat", PadKind::Mat));
    tap_pad(&mut game, "Right");
    send(&mut game, EventKind::Disconnected(PAD));
    assert_eq!((game.state().scheme(), game.run.session.options().is_assisted), (Scheme::Chord, false));
}

#[test]
fn a_pad_does_not_play_a_minimised_game() {
    let mut game = play(ROOM, "", 1000);
    game.plug(PAD, gamepad());
    send(&mut game, EventKind::Hidden);
    tap_pad(&mut game, "Up South");
    assert!(
        !game.run.is_at_title && !game.outbox.wants_quit && shows::<PauseMenu>(&game) && game.input.is_hidden
    );
    send(&mut game, EventKind::Shown);
    tap_pad(&mut game, "South");
    assert!(game.screens.is_empty());
}

#[test]
fn on_wayland_a_pad_does_not_play_a_game_that_has_lost_the_focus() {
    for is_on_wayland in [false, true] {
        let mut game = play(ROOM, "", 1000);
        game.input.hides_untold = is_on_wayland;
        game.plug(PAD, gamepad());
        send(&mut game, EventKind::FocusLost);
        tap_pad(&mut game, "South");
        assert_eq!(shows::<PauseMenu>(&game), is_on_wayland);
    }
}

#[test]
fn pads_that_are_there_at_the_start_do_not_hide_a_warning() {
    let mut game = title();
    let warning = "Your settings are damaged, and were set aside";
    game.notify(warning);
    for number in 0..5 {
        game.plug(PadId::new(number), PadInfo::new(format!("Mat {number}"), "mat", PadKind::Mat));
    }
    let shown: Vec<_> = game.outbox.notices.iter().map(|notice| notice.text.as_str()).collect();
    assert_eq!(shown, [warning, "Mat 3 is connected", "Mat 4 is connected"]);
}

#[test]
fn a_device_that_was_declined_takes_neither_the_hud_nor_the_rumble_and_may_go() {
    let mut game = play(ROOM, "", 1000);
    game.plug(PAD, gamepad());
    game.plug(SECOND, stranger());
    tap_pad(&mut game, "East");
    send(&mut game, EventKind::Pressed(Button::Pad(SECOND, "axis 2+".parse().unwrap())));
    assert_eq!(game.state().body_key(Body::Hell).to_string(), "LB");
    assert!(game.state().rumbling_pads().eq([PAD]));
    send(&mut game, EventKind::Disconnected(SECOND));
    assert!(game.screens.is_empty());
}
