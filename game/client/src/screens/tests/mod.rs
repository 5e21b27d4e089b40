mod charms;
mod dash;
mod devices;
mod encounters;
mod garden;
mod items;
mod lunacy;
mod mashing;
mod mats;
mod mouse;
mod music;
mod pictures;
mod remarks;
mod results;
mod songs;
mod wardrobe;

use hecatia_engine::input::{Button, Contact, EventKind, Family, PadButton, PadInfo, PadKind};
use hecatia_engine::music::Tempo;
use hecatia_sim::room::Outcome;
use hecatia_sim::session::SessionPhase;
use hecatia_sim::units::{Beats, Body, Micros, Ticks};

use crate::Game;
use crate::demo::Demo;
use crate::input::{Action, Device, InputContext, Scheme};
use crate::profile::settings::Settings;
use crate::screens::lag_correction::LagCorrectionOffer;
use crate::screens::options::calibration::prompts::{CalibrationOffer, CalibrationResultMenu};
use crate::screens::options::controls::ControlsMenu;
use crate::screens::options::controls::buttons::{BindingsMenu, RebindScreen};
use crate::screens::options::controls::controller_test::{ControllerTestScreen, LatchedSchemeOffer};
use crate::screens::options::controls::mat_setup::MatSetupScreen;
use crate::screens::play::pause::PauseMenu;
use crate::screens::title::TitleMenu;
use crate::screens::{Menu, Page};
use crate::soundtrack::CALIBRATION;
use crate::testing::{PAD, assets, game, keys, on_route, play, press_pads, tap, tiles};

const ROOM: &str = "1.......... 2.......... 3..........";
const TO_CONTROLS: &str = "Escape Down Down Down Down Enter";
const TO_RHYTHM: &str = "Escape Up Up Up Up Enter";

fn hell_column(game: &Game) -> i32 {
    tiles(game)[0].0
}

/// Returns whether the top screen is the menu of page `P`.
fn shows<P: Page>(game: &Game) -> bool {
    game.screens.top_is::<Menu<P>>()
}

fn send(game: &mut Game, event: EventKind) {
    game.handle(game.run.session.now + Micros::from_millis(50), event);
}

fn title() -> Game {
    Demo::title(&assets(), 0).unwrap()
}

#[test]
fn a_pause_holds_the_room_and_counts_back_in_at_the_same_place_in_the_bar() {
    let at = |millis| play(ROOM, "1250+Escape 1300-Escape 2000+Z 3000+Right 4000-Right 8600+Escape", millis);
    let paused = at(8000);
    assert_eq!((paused.sim().now, hell_column(&paused)), (Ticks(60), 0));
    assert_eq!(at(9000).run.session.phase, SessionPhase::CountingIn(Ticks(60) + Beats(20).ticks()));
    assert_eq!(at(11_750).sim().now, Ticks(84));
}

#[test]
fn keys_held_through_the_count_in_move_her_when_it_ends() {
    let short = "1000+Escape 1100-Escape 1400+Z 1500+Escape 2100+Right 4000-Right";
    assert_eq!([2900, 6000].map(|millis| hell_column(&play(ROOM, short, millis))), [0, 2]);
}

#[test]
fn a_pause_in_mid_stroke_gives_no_extra_step() {
    let short = "900+Z 1000+Right 1100+Escape 1110-Escape 1200+Escape 1210-Escape 5000-Right";
    assert_eq!(hell_column(&play(ROOM, short, 8000)), 4);
}

#[test]
fn losing_the_focus_the_window_or_a_pad_in_use_pauses() {
    for (event, presses, pauses) in [
        (EventKind::FocusLost, "", true),
        (EventKind::Hidden, "", true),
        (EventKind::Disconnected(PAD), "100+Right 200-Right", true),
        (EventKind::Disconnected(PAD), "100+Start 200-Start", true),
        (EventKind::Disconnected(PAD), "", false),
    ] {
        let mut game = game(ROOM, 120);
        game.plug(PAD, PadInfo::new("Mat", "mat", PadKind::Mat));
        press_pads(&mut game, presses);
        send(&mut game, event);
        assert_eq!(
            (
                shows::<PauseMenu>(&game),
                !game.screens.is_empty(),
                game.run.session.phase == SessionPhase::Paused
            ),
            (pauses, pauses, pauses)
        );
    }
}

#[test]
fn lost_sound_holds_the_room_and_found_sound_counts_in_unless_the_player_has_left() {
    for has_left in [false, true] {
        let mut game = play(ROOM, "", 1000);
        game.lose_sound();
        assert_eq!(game.run.session.phase, SessionPhase::Paused);
        if has_left {
            send(&mut game, EventKind::FocusLost);
        }
        game.find_sound("speakers");
        assert_eq!(matches!(game.run.session.phase, SessionPhase::CountingIn(_)), !has_left);
    }
}

#[test]
fn the_menu_starts_again_and_quits() {
    let moved = "0+Z 500+Right 600-Right 700-Z 1000+Escape";
    let again = play(ROOM, &format!("{moved} 1100+Down 1120-Down 1150+Down 1200-Down 1300+Enter"), 2000);
    assert_eq!((again.screens.len(), again.run.attempt, hell_column(&again)), (0, 1, 0));
    assert!(play(ROOM, &format!("{moved} 1100+Up 1300+Enter"), 2000).outbox.wants_quit);
}

#[test]
fn a_route_that_is_under_way_is_given_up_only_on_purpose() {
    for (presses, attempt, quits) in [
        ("R Enter", 0, false),
        ("Up Enter Enter", 0, false),
        ("R Down Enter", 1, false),
        ("Up Enter Down Enter", 0, true),
    ] {
        let (mut game, _) = on_route(2, 0);
        tap(&mut game, &format!("Escape {presses}"));
        assert_eq!(
            (game.run.attempt, game.run.is_at_title, game.outbox.wants_quit),
            (attempt, false, quits),
            "{presses}"
        );
        assert_eq!(game.screens.is_empty(), attempt == 1, "{presses}");
    }
}

#[test]
fn escape_leaves_a_key_as_it_was() {
    let mut game = game(ROOM, 120);
    tap(&mut game, &format!("{TO_CONTROLS} Enter Down Enter Escape"));
    assert_eq!(
        (game.screens.top::<Menu<BindingsMenu>>().map(|menu| menu.page.device), game.profile.settings),
        (Some(Device::Keyboard), Settings::default())
    );
}

#[test]
fn enter_starts_again_only_once_the_room_is_over() {
    let mut game = play("1 2 3 *", "500+Enter 600-Enter", 30_000);
    assert!(game.run.attempt == 0 && matches!(game.sim().outcome, Some((Outcome::Won, _))));
    tap(&mut game, "Enter");
    assert_eq!((game.run.attempt, game.sim().stones_left()), (1, 1));
}

#[test]
fn a_gamepad_or_a_mat_alone_goes_from_the_title_through_the_options_to_play_and_quits() {
    for (kind, confirm, back, pause) in [
        (PadKind::Gamepad(Family::Xbox), "South", "East", "Start"),
        (PadKind::Mat, "Start", "Select", "Start Right"),
    ] {
        let mut game = title();
        game.plug(PAD, PadInfo::new("Pad", "pad", kind));
        let steps = format!(
            "Left Left Left {confirm} Down Down {confirm} Left Left {back} {back} Right Right Right {confirm} {confirm} {back} {pause} Up {confirm} Down {confirm}"
        );
        let timed = (1..).zip(steps.split(' ')).map(|(at, name)| format!("{at}00+{name} {at}50-{name} "));
        press_pads(&mut game, &timed.collect::<String>());
        assert_eq!(
            (game.profile.settings.tempo_percent.get(), game.run.attempt, game.outbox.wants_quit),
            (90, 1, true)
        );
    }
}

#[test]
fn the_scheme_can_be_switched_in_play() {
    let mut game = game(ROOM, 120);
    tap(&mut game, "Escape Down Down Down Right Escape");
    keys("3000+Right 3100-Right").play_until(Micros::from_millis(4000), &mut game);
    assert_eq!((game.profile.settings.scheme, tiles(&game)), (Scheme::Latched, [(1, 0), (1, 1), (1, 2)]));
}

#[test]
fn a_held_arrow_runs_the_tempo_slider_to_its_end() {
    let mut game = game(ROOM, 120);
    tap(&mut game, TO_RHYTHM);
    let mut script = keys("1000+Left");
    for frame in 100..300 {
        script.play_until(Micros::from_millis(frame * 10), &mut game);
    }
    assert_eq!(crate::music::wanted_tempo(&game, Tempo::from_bpm(120.0).unwrap()).bpm(), 72.0);
}

#[test]
fn the_chord_window_is_eighty_milliseconds_by_the_wall_at_any_tempo() {
    // In song time the second key is 100 ms late and past the half beat, which at 150% takes 67 ms.
    for (bpm, earth) in [(120.0, 1), (180.0, 2)] {
        let mut game = game(ROOM, 120);
        game.hear(Tempo::from_bpm(bpm).unwrap());
        keys("500+Right 1200+Z 1300+X 2000-Right").play_until(Micros::from_millis(4000), &mut game);
        assert_eq!((hell_column(&game), tiles(&game)[1].0), (2, earth));
    }
}

#[test]
fn calibration_is_offered_once_and_can_be_skipped() {
    let mut game = title();
    tap(&mut game, "Right Enter Enter");
    assert!(shows::<CalibrationOffer>(&game));
    tap(&mut game, "Escape");
    assert!(!game.run.is_at_title && !game.outbox.wants_quit && game.screens.is_empty());
    let mut next_time = title().with_settings(game.profile.settings);
    tap(&mut next_time, "Right Enter Enter");
    assert!(!next_time.run.is_at_title && !next_time.outbox.wants_quit && next_time.screens.is_empty());
}

#[test]
fn sixteen_taps_to_each_sense_set_both_offsets_from_wherever_they_were() {
    let mut game =
        title().with_settings(Settings::parse("audio-offset-ms = 100\nvideo-offset-ms = -20").unwrap());
    tap(&mut game, "Right Enter Enter Enter");
    assert_eq!(
        (crate::music::wanted_music(&game, Ticks(0)).piece, crate::music::is_silenced(&game)),
        (CALIBRATION, false)
    );
    game.screens.top_mut().unwrap().music_began(Beats(4));
    game.hear(Tempo::from_bpm(100.0).unwrap());
    for (from, late_millis) in [(4, 840 - 100), (32, 34 + 20)] {
        for beat in (from..).filter(|beat| beat % 4 != 3).take(16) {
            let at = beat as f64 * 500.0 + f64::from(late_millis) * 100.0 / 120.0;
            keys(&format!("{at}+Enter {at}-Enter")).play_until(Micros((at * 1e3) as i64 + 1), &mut game);
        }
        assert_eq!(crate::music::is_silenced(&game), from == 4);
    }
    // A seventeenth tap answers nothing.
    tap(&mut game, "Enter");
    assert!(shows::<CalibrationResultMenu>(&game));
    game.advance(game.run.session.now + Micros::from_millis(2000));
    tap(&mut game, "Enter");
    let offsets = (game.profile.settings.audio_offset_ms.get(), game.profile.settings.video_offset_ms.get());
    assert_eq!((offsets, crate::music::is_calibrating(&game), game.screens.len()), ((840, 34), false, 0));
}

/// A room that is won after a while, whatever the player does.
const SLOW_WIN: &str = "1. .. 23 .. .. .. .. .. .. .. .. .*";

/// Hell steps into the wall on each of fourteen beats, `late` milliseconds late.
fn step_late(game: &mut Game, late: i64) {
    let from = game.run.session.now.0 / 500_000 * 500 + 500;
    for at in (0..14).map(|beat| from + beat * 500) {
        let short = format!("{at}+Z {}+Left {1}-Left {1}-Z", at + late, at + 200);
        keys(&short).play_until(Micros::from_millis(at + 200), game);
        game.offer_correction();
    }
}

fn win(game: &mut Game) {
    game.advance(Micros::from_millis(60_000));
    game.offer_correction();
}

#[test]
fn after_a_room_a_player_who_was_steadily_late_is_offered_the_correction() {
    for (late, offered) in [(60, Some(60)), (5, None)] {
        let mut game = game(SLOW_WIN, 120);
        step_late(&mut game, late);
        assert!(game.screens.is_empty());
        win(&mut game);
        if offered.is_some() {
            // This was meant for the room.
            tap(&mut game, "Enter");
        }
        let millis = game.screens.top::<Menu<LagCorrectionOffer>>().map(|menu| menu.page.millis);
        assert_eq!((millis, game.screens.len()), (offered, offered.iter().len()));
        game.advance(Micros::from_millis(61_000));
        tap(&mut game, "Enter");
        assert_eq!(game.profile.settings.audio_offset_ms.get(), if offered.is_some() { late } else { 0 });
    }
}

#[test]
fn no_correction_is_offered_for_steps_before_the_lag_was_set_or_after_the_room_was_won() {
    let mut game = game(SLOW_WIN, 120);
    step_late(&mut game, 60);
    tap(&mut game, &format!("{TO_RHYTHM} Down Down Down {} Escape Escape", "Right ".repeat(12)));
    win(&mut game);
    assert_eq!((game.profile.settings.audio_offset_ms.get(), game.screens.len()), (60, 0));
    step_late(&mut game, 60);
    assert!(game.screens.is_empty());
}

#[test]
fn a_rebound_key_steers_and_a_taken_one_is_explained_and_then_swapped() {
    let mut game = game(ROOM, 120);
    tap(&mut game, &format!("{TO_CONTROLS} Enter Down Enter J Down Enter C"));
    let Some(RebindScreen { conflict: Some((_, conflict)), .. }) = game.screens.top() else {
        panic!("{:?}", game.screens)
    };
    assert_eq!((conflict.with, conflict.can_swap), (Action::Body(Body::Moon), true));
    tap(&mut game, "C Escape Escape Escape");
    assert_eq!(Body::ALL.map(|body| game.state().body_key(body).to_string()), ["J", "C", "X"]);
    keys("3900+J 3900+Z 3900+X 4000+Right 4100-Right").play_until(Micros::from_millis(5000), &mut game);
    assert_eq!(tiles(&game), [(1, 0), (0, 1), (1, 2)]);
}

#[test]
fn each_model_of_pad_has_its_own_bindings() {
    let mut game = game(ROOM, 120);
    let pad = |model| PadInfo::new("Pad", model, PadKind::Gamepad(Family::Xbox));
    game.plug(PAD, pad("one"));
    tap(&mut game, &format!("{TO_CONTROLS} Enter Right Down Enter"));
    press_pads(&mut game, "1000+RightStickUp");
    for (model, button) in [("one", PadButton::RightStickUp), ("other", PadButton::LeftShoulder)] {
        let mut later =
            title().with_settings(Settings::parse(&game.profile.settings.to_text().unwrap()).unwrap());
        later.plug(PAD, pad(model));
        assert_eq!(
            later.input.action(Button::Pad(PAD, button), InputContext::Shared),
            Some(Action::Body(Body::Hell))
        );
    }
}

#[test]
fn an_unknown_mat_is_learned_by_stepping_on_each_panel_once() {
    let mut game = play(ROOM, "", 1000);
    game.plug(PAD, PadInfo::new("Mystery", "1234:5678", PadKind::Unknown));
    let contact = |name: &str| name.parse::<Contact>().unwrap();
    // The second step on the first panel is a mistake, and is not taken for the second panel.
    for name in ["axis 0-", "axis 0-", "axis 1+", "axis 1-", "axis 0+", "button 296", "button 297"] {
        assert_eq!(game.run.session.phase, SessionPhase::Paused);
        for is_down in [true, false] {
            send(&mut game, EventKind::Contact { pad: PAD, contact: contact(name), is_down });
        }
    }
    let layout = &game.profile.settings.pads["1234:5678"].layout;
    assert!(layout.len() == 6 && layout.contains(&(contact("axis 1+"), PadButton::Down)));
    assert!(game.screens.is_empty() && game.state().scheme() == Scheme::DancePad);
}

#[test]
fn an_unknown_device_that_was_declined_is_not_asked_about_again() {
    let mut game = title();
    let junk = PadInfo::new("Pedals", "1:2", PadKind::Unknown);
    game.plug(PAD, junk.clone());
    assert!(game.screens.top_is::<MatSetupScreen>());
    tap(&mut game, "Escape");
    game.plug(PAD, junk);
    assert!(shows::<TitleMenu>(&game));
}

#[test]
fn the_controller_test_finds_a_blocked_chord_and_then_suggests_the_latched_scheme() {
    for (blocked, is_offered) in [("Right", true), ("", false)] {
        let mut game = game(ROOM, 120);
        tap(&mut game, &format!("{TO_CONTROLS} Up Up Enter"));
        let hold = |game: &mut Game, chord: &str, change: char| {
            let at = game.run.session.now.0 / 1000 + 100;
            let short: String = chord.chars().map(|key| format!("{at}{change}{key} ")).collect();
            keys(&short).play_until(Micros::from_millis(at), game);
        };
        for chord in ["ZX", "XC", "ZC", "ZXC"] {
            hold(&mut game, chord, '+');
            tap(&mut game, &"Up Down Left Right".replace(if chord == "ZXC" { blocked } else { "" }, ""));
            hold(&mut game, chord, '-');
        }
        send(&mut game, EventKind::Bounced { pad: PAD, contact: "button 288".parse().unwrap() });
        assert!(
            game.screens
                .top::<ControllerTestScreen>()
                .is_some_and(|it| it.chord == 4 && it.bounces.len() == 1)
        );
        tap(&mut game, "Escape Escape");
        assert_eq!(
            (shows::<LatchedSchemeOffer>(&game), shows::<ControlsMenu>(&game)),
            (is_offered, !is_offered)
        );
    }
}

#[test]
fn each_assist_does_what_it_says_and_marks_the_run() {
    let after_a_hallway = |settings: &str| {
        let mut game = on_route(8, 0).0.with_settings(Settings::parse(settings).unwrap());
        game.advance(Micros::from_millis(7000));
        let earth = &game.run.session.party()[Body::Earth];
        let journey = game.run.session.journey.as_ref().unwrap();
        let lost: i32 = game.run.session.party().members.0.iter().map(|her| her.max_hp() - her.hp()).sum();
        (lost, earth.hunger.percent() > 0, journey.was_assisted)
    };
    let usual = after_a_hallway("");
    let gentle = after_a_hallway("damage-percent = 25");
    let fed = after_a_hallway("hunger = false");
    assert!(
        matches!(usual, (1.., true, false)) && gentle.0 * 2 < usual.0 && gentle.2,
        "{usual:?} {gentle:?}"
    );
    assert!(matches!(fed, (_, false, true)), "{fed:?}");
    let facing = |settings: &str| {
        let mut game = game("*..1 ...2 ...3", 120).with_settings(Settings::parse(settings).unwrap());
        game.advance(Micros::from_millis(3000));
        game.sim().stones[0].hit_at.is_some()
    };
    assert!(facing("auto-aim = true") && !facing(""));
}
