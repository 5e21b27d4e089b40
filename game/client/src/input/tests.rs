use hecatia_engine::input::{EventKind, Family, Key, PadId, PadInfo, PadKind};
use hecatia_sim::room::{FoeState, Outcome, RoomEvent};
use hecatia_sim::units::Direction::{Down, Left, Right, Up};
use hecatia_sim::units::{Beats, Body, Direction, Micros, Tile};
use proptest::prelude::*;

use super::*;
use crate::profile::settings::Settings;

use crate::demo::Demo;
use crate::testing::{PAD, assets, game, keys, press_pads, seeded, tap, tiles};
use crate::{Game, music};

const OPEN: &str =
    "............ .1.......... ............ .2.......... ............ .3.......... ............";
const START: [(i32, i32); 3] = [(1, 1), (1, 3), (1, 5)];

fn with(settings: &str, rows: &str) -> Game {
    game(rows, 120).with_settings(Settings::parse(settings).unwrap())
}

/// The game at 8 s.
fn play_with(settings: &str, rows: &str, short: &str) -> Game {
    let mut game = with(settings, rows);
    keys(short).play_until(Micros::from_millis(8000), &mut game);
    game
}

fn on_pad(kind: PadKind, settings: &str, rows: &str, short: &str) -> Game {
    let mut game = with(settings, rows);
    game.plug(PAD, PadInfo::new("Pad", "model", kind));
    press_pads(&mut game, short);
    game.advance(Micros::from_millis(8000));
    game
}

fn columns(game: &Game) -> [i32; 3] {
    tiles(game).map(|tile| tile.0)
}

fn facings(game: &Game) -> [Direction; 3] {
    game.sim().bodies.0.each_ref().map(|body| body.facing)
}

#[test]
fn a_gamepad_plays_chords_with_its_d_pad_or_its_stick() {
    for right in ["Right", "LeftStickRight"] {
        let short = format!("1220+LeftShoulder 1260+RightTrigger 1280+{right} 3100-{right}");
        assert_eq!(columns(&on_pad(PadKind::Gamepad(Family::Xbox), "", OPEN, &short)), [5, 1, 5]);
    }
}

#[test]
fn latched_a_key_selects_her_alone_and_more_before_the_next_move_add_to_her() {
    let go = |at: i64| format!("{at}+Right {}-Right", at + 100);
    for (short, expected) in [
        (go(1000), [2, 2, 2]),
        (format!("500+X 600-X {} {}", go(1000), go(2000)), [1, 3, 1]),
        (format!("500+X 600-X 700+C 800-C {}", go(1000)), [1, 2, 2]),
        (format!("500+X 600-X {} 1500+Z 1600-Z {}", go(1000), go(2000)), [2, 2, 1]),
        (format!("500+X 600-X 700+V 800-V {}", go(1000)), [2, 2, 2]),
        ("500+Z 600-Z 1000+Right 2500-Right".to_owned(), [4, 1, 1]),
    ] {
        assert_eq!(columns(&play_with("scheme = 'latched'", OPEN, &short)), expected, "{short}");
    }
}

#[test]
fn latched_turning_lasts_one_direction_and_strafing_until_it_is_pressed_again() {
    let turned = play_with("scheme = 'latched'", OPEN, "100+Z 200-Z 500+B 600-B 1000+Left 2000-Left");
    assert_eq!((tiles(&turned), facings(&turned)), (START, [Left, Down, Down]));
    let strafe = "500+ShiftLeft 600-ShiftLeft 1000+Right 1100-Right 2000+Right 2100-Right";
    let strafed = play_with("scheme = 'latched'", OPEN, strafe);
    assert_eq!((columns(&strafed), facings(&strafed)), ([3; 3], [Down; 3]));
    let off = format!("{strafe} 2500+ShiftLeft 2600-ShiftLeft 3000+Right 3100-Right");
    assert_eq!(facings(&play_with("scheme = 'latched'", OPEN, &off)), [Right; 3]);
}

#[test]
fn the_strafe_key_keeps_her_aim_and_the_turn_key_her_place() {
    let strafed = play_with("", OPEN, "500+ShiftLeft 900+Z 1000+Right 1950-ShiftLeft 2000-Right");
    assert_eq!((columns(&strafed), facings(&strafed)), ([3, 1, 1], [Down; 3]));
    // However ragged the chord is, going down or coming up.
    let turned = play_with("", OPEN, "1000+X 1010+Up 1050+B 2000-B 2050-Up 2060-X");
    assert_eq!((tiles(&turned), facings(&turned)), (START, [Down, Up, Down]));
}

#[test]
fn in_a_cleared_room_the_strafe_key_dashes_and_a_line_stays_together() {
    let mut game = with("", "123......... *...........");
    game.sim_mut().stones[0].hp = 0;
    keys("500+ShiftLeft 900+V 1000+Right 2500-Right").play_until(Micros::from_millis(4000), &mut game);
    assert_eq!(columns(&game), [6, 7, 8]);
}

#[test]
fn direct_each_body_has_her_own_keys_and_can_go_her_own_way() {
    let short = "1000+D 1000+T 1000+Down 1100-T 1100-Down 2000-D 3000+Numpad6 3100-Numpad6";
    assert_eq!(tiles(&play_with("scheme = 'direct'", OPEN, short)), [(3, 1), (1, 2), (2, 6)]);
}

#[test]
fn one_players_key_never_dates_anothers() {
    let game = play_with("scheme = 'direct'", OPEN, "1240+D 1260+H 2000-D 2000-H");
    assert_eq!(columns(&game), [3, 2, 1]);
}

#[test]
fn a_diagonal_needs_its_option_and_two_arrows_in_one_moment() {
    for (settings, short, hell) in [
        ("diagonals = true", "900+Z 1000+Right 1070+Up 1500-Right 1560-Up", (2, 0)),
        ("diagonals = false", "900+Z 1000+Right 1030+Up 1500-Right 1560-Up", (1, 0)),
        ("diagonals = true", "500+Z 1000+Right 1500+Up 2000-Right 2010-Up", (2, 0)),
        ("diagonals = true", "500+Z 1000+Right 1030+Left 1500-Right 1500-Left", (0, 1)),
        // At the wall she slides along it.
        ("diagonals = true", "500+Z 1000+Right 1030+Up 2500-Right 2500-Up", (4, 0)),
    ] {
        assert_eq!(tiles(&play_with(settings, OPEN, short))[0], hell, "{short}");
    }
    let squeezed =
        play_with("diagonals = true", "1#2 #.3", "500+Z 1000+Right 1030+Down 1500-Right 1500-Down");
    assert_eq!(tiles(&squeezed)[0], (0, 0));
}

#[test]
fn half_steps_go_half_a_tile_on_each_half_beat() {
    for (lifted, tile, half) in [(1100, 1, 1), (1500, 2, 0), (1750, 2, 1), (3000, 5, 0)] {
        let game = play_with("half-steps = true", OPEN, &format!("500+Z 1000+Right {lifted}-Right"));
        let spot = game.sim().bodies[Body::Hell].spot();
        assert_eq!((spot.tile().x, spot.half().x), (tile, half), "{lifted}");
    }
    let line = play_with("half-steps = true", "123...#", "500+V 1000+Right 7000-Right");
    assert_eq!(columns(&line), [3, 4, 5]);
}

#[test]
fn astride_two_rows_she_is_stopped_by_a_wall_in_either() {
    let game =
        play_with("half-steps = true", "1...2 ..#.3", "500+Z 1000+Down 1100-Down 2000+Right 5000-Right");
    assert_eq!(
        game.sim().bodies[Body::Hell].spot().tiles().collect::<Vec<_>>(),
        [Tile::new(1, 0), Tile::new(1, 1)]
    );
}

#[test]
fn free_mode_counts_from_the_key_and_takes_every_tap() {
    let taps = "500+Z 800+Right 850-Right 950+Right 1000-Right 1100+Right 1150-Right";
    let across_the_half_beat = "500+Z 1240+Right 1760-Right";
    for (short, bound, free) in [(taps, 3, 4), (across_the_half_beat, 3, 2)] {
        let column = |settings| columns(&play_with(settings, OPEN, short))[0];
        assert_eq!((column(""), column("free-mode = true")), (bound, free), "{short}");
    }
}

#[test]
fn a_mat_plays_as_a_dance_pad_from_its_first_press_one_step_however_long_she_rests() {
    let short = "1000+Right 3000+Down 3100-Down 5000-Right";
    let game = on_pad(PadKind::Mat, "", OPEN, short);
    assert_eq!((game.state().scheme(), tiles(&game)), (Scheme::DancePad, [(2, 2), (2, 4), (2, 6)]));
    assert_eq!(columns(&on_pad(PadKind::Mat, "hold-to-walk = true", OPEN, "1000+Right 3000-Right")), [5; 3]);
}

#[test]
fn on_a_mat_corners_select_and_select_cycles_and_start_holds_the_world() {
    let selects =
        |times: i64| (0..times).map(|n| format!("{0}+Select {0}-Select ", 100 * n + 100)).collect::<String>();
    for (choosing, expected) in [
        ("100+UpLeft".to_owned(), [2, 1, 1]),
        ("100+UpLeft 200+UpRight".to_owned(), [2, 1, 2]),
        (selects(1), [2, 1, 1]),
        (selects(2), [1, 2, 1]),
        (selects(3), [1, 1, 2]),
        (selects(4), [2, 2, 2]),
        ("100+Start 200+Left 300+Up".to_owned(), [1, 2, 1]),
    ] {
        let game = on_pad(PadKind::Mat, "", OPEN, &format!("{choosing} 4000+Right"));
        assert_eq!(tiles(&game), [0, 1, 2].map(|body| (expected[body], START[body].1)), "{choosing}");
    }
    assert_eq!(on_pad(PadKind::Mat, "", OPEN, "1000+Start").sim().now, Beats(2).ticks());
}

#[test]
fn a_foot_that_rests_on_an_arrow_through_the_count_in_is_no_step() {
    assert_eq!(tiles(&on_pad(PadKind::Mat, "", OPEN, "100+Start 200-Start 300+Start 400+Right")), START);
}

#[test]
fn a_dancers_bodies_aim_themselves_and_are_warned_twice_as_long_at_a_gentler_tempo() {
    let room = "*.1..#2 .....#3 s....#.";
    for (settings, facing, warning, bpm) in [("", Down, 4, 180.0), ("scheme = 'dance-pad'", Left, 8, 124.0)] {
        let mut game = with(&format!("tempo-percent = 150\n{settings}"), room);
        game.advance(Micros::from_millis(4000));
        let warned = FoeState::Warning { until: Beats(8 + warning) };
        assert_eq!((facings(&game)[0], game.sim().foes[0].state), (facing, warned));
        assert_eq!(
            music::wanted_tempo(&game, hecatia_engine::music::Tempo::from_bpm(120.0).unwrap()).bpm(),
            bpm
        );
    }
}

#[test]
fn every_device_steers_the_same_trio_until_co_op_is_chosen() {
    let mut game = with("", OPEN);
    game.plug(PAD, PadInfo::new("Mat", "mat", PadKind::Mat));
    game.plug(PadId::new(1), PadInfo::new("Pad", "pad", PadKind::Gamepad(Family::PlayStation)));
    press_pads(
        &mut game,
        "1000+Right 1100-Right 1900+1:RightShoulder 2000+1:Right 2100-1:Right 2200-1:RightShoulder",
    );
    keys("2900+C 3000+Right 3500-Right 3600-C").play_until(Micros::from_millis(4000), &mut game);
    assert_eq!((columns(&game), game.state().scheme()), ([2, 3, 3], Scheme::Chord));

    tap(&mut game, "Escape Down Down Down Down Enter Down Enter W");
    press_pads(
        &mut game,
        "5000+Up 5100-Up 5200+1:LeftStickUp 5210+1:LeftStickLeft 5300-1:LeftStickUp 5300-1:LeftStickLeft",
    );
    tap(&mut game, "Escape Escape");
    assert_eq!(Body::ALL.map(|body| game.state().body_key(body).to_string()), ["WASD", "↑←↓→", "L↑"]);
    press_pads(&mut game, "9000+Right 9000+1:Right 10500-Right 10500-1:Right");
    keys("11000+A 11000+Left 11100-A 11100-Left").play_until(Micros::from_millis(12_000), &mut game);
    assert_eq!(columns(&game), [1, 4, 6]);

    // A pad that comes back under another id gets its seat back.
    game.handle(game.run.session.now, EventKind::Disconnected(PadId::new(1)));
    game.plug(PadId::new(2), PadInfo::new("Pad", "pad", PadKind::Gamepad(Family::PlayStation)));
    press_pads(&mut game, "12500+2:South 16000+2:Left 16100-2:Left");
    game.advance(Micros::from_millis(17_000));
    assert_eq!(columns(&game), [1, 4, 5]);
}

#[test]
fn the_hud_names_the_button_as_it_is_printed() {
    let named = |game: &Game| Body::ALL.map(|body| game.state().body_key(body).to_string());
    let mut german = with("", OPEN);
    german
        .input
        .devices
        .relabel_bound(|key| if key == Key::KeyZ { "Y" } else { hecatia_engine::input::us_label(key) });
    assert_eq!(named(&german), ["Y", "X", "C"]);
    for (family, expected) in [(Family::Xbox, ["LB", "RB", "RT"]), (Family::PlayStation, ["L1", "R1", "R2"])]
    {
        assert_eq!(named(&on_pad(PadKind::Gamepad(family), "", OPEN, "0+South")), expected);
    }
}

fn mashing() -> impl Strategy<Value = String> {
    let names =
        ["Z", "X", "C", "V", "N", "B", "ShiftLeft", "Up", "Down", "Left", "Right", "W", "D", "F", "G"];
    let events = (prop_oneof![0..90i64, 0..500i64], prop::sample::select(names.to_vec()), any::<bool>());
    prop::collection::vec(events, 0..100).prop_map(move |events| {
        let mut time = 0;
        let word = |(gap, key, is_down)| {
            time += gap;
            format!("{time}{}{key} ", if is_down { '+' } else { '-' })
        };
        events.into_iter().map(word).collect::<String>() + &names.map(|key| format!("50000-{key}")).join(" ")
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn in_any_scheme_with_any_options_nothing_sticks_and_no_two_bodies_meet(
        short in mashing(),
        scheme in prop::sample::select(Scheme::VARIANTS),
        [diagonals, half_steps, free_mode, hold_to_walk] in any::<[bool; 4]>(),
    ) {
        let settings = Settings { scheme, diagonals, half_steps, free_mode, hold_to_walk, ..Settings::default() };
        let begin = || (game("....... .123.#. ...I... .......", 120).with_settings(settings.clone()), keys(&short));
        let (mut game, mut script) = begin();
        for frame in 0..=1040 {
            script.play_until(Micros::from_millis(frame * 50), &mut game);
            let [a, b, c] = game.sim().bodies.0.each_ref().map(|body| body.spot());
            prop_assert!(!a.overlaps(b) && !b.overlaps(c) && !c.overlaps(a));
            prop_assert!([a, b, c].iter().flat_map(|spot| spot.tiles()).all(|it| game.sim().room.ground(it).is_firm()));
        }
        let (mut at_once, mut script) = begin();
        script.play_until(game.run.session.now, &mut at_once);
        prop_assert_eq!(&at_once.sim().events, &game.sim().events);

        game.sim_mut().events.clear();
        game.advance(Micros::from_millis(60_000));
        let is_moving = |it: &RoomEvent| matches!(it, RoomEvent::Stepped { .. } | RoomEvent::Bumped { .. });
        prop_assert!(!game.sim().events.iter().any(is_moving));
    }

    #[test]
    fn no_run_of_rebinding_leaves_a_conflict_or_an_action_with_no_key(
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>()), 0..30),
    ) {
let usual = Bindings::keyboard();
let actions = Action::all().collect::<Vec<_>>();
        let keys: Vec<_> = usual.keys().chain([Key::KeyQ, Key::Space]).map(DeviceButton::Key).collect();
        let mut bindings = usual.clone();
        for (action, key) in changes.iter().map(|(action, key)| (*action.get(&actions), *key.get(&keys))) {
            if bindings.conflict(action, key).is_none_or(|conflict| conflict.can_swap) {
                bindings = bindings.rebound(action, key);
                prop_assert_eq!(bindings.inputs(action).next(), Some(key));
            }
        }
        prop_assert!(bindings.clash().is_none() && actions.iter().all(|&it| bindings.inputs(it).next().is_some()));

        let settings = Settings { keyboard: crate::input::CustomBindings::between(&usual, &bindings), ..Settings::default() };
        let reread = Settings::parse(&settings.to_text().unwrap()).unwrap();
        prop_assert_eq!(usual.with_choices(&reread.keyboard.0), bindings);
    }
}

/// Plays the first room for 50 s, and returns the game and a description of its whole state.
fn at_frame_rate(mut game: Game, mut script: crate::KeyScript, fps: i64, stalls: bool) -> (Game, String) {
    let frames = (0..50 * fps).map(|frame| Micros(frame * 1_000_000 / fps));
    for now in
        frames.filter(|now| !stalls || now.0 % 1_700_000 > 300_000).chain([Micros::from_millis(50_000)])
    {
        script.play_until(now, &mut game);
    }
    let state = format!("{:?}", game.sim());
    (game, state)
}

const OTHER_FRAME_RATES: [(i64, bool); 3] = [(30, false), (240, false), (60, true)];

#[test]
fn the_script_wins_the_first_room_alike_at_any_frame_rate_and_across_stalls() {
    let run = |(fps, stalls)| {
        let (game, script) = Demo::temple(&assets(), 0).unwrap();
        at_frame_rate(game, script, fps, stalls)
    };
    let (game, at_60) = run((60, false));
    assert!(matches!(game.sim().outcome, Some((Outcome::Won, _))));
    assert!(OTHER_FRAME_RATES.into_iter().all(|rate| run(rate).1 == at_60));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_keys_give_the_same_game_at_any_frame_rate_and_across_stalls(
        events in prop::collection::vec((prop_oneof![0..100i64, 0..600i64], 0..11_usize, any::<bool>()), 0..120),
        seed in 0..9u64,
    ) {
        let names = ["Z", "X", "C", "V", "Up", "Down", "Left", "Right", "ShiftLeft", "B", "Escape"];
        let mut time = 0;
        let mut short = String::new();
        for (gap, key, is_down) in events {
            time += gap;
            short += &format!("{time}{}{} ", if is_down { '+' } else { '-' }, names[key]);
        }
        let run = |(fps, stalls)| at_frame_rate(Demo::temple(&assets(), seed).unwrap().0, keys(&short), fps, stalls).1;
        let at_60 = run((60, false));
        for rate in OTHER_FRAME_RATES {
            prop_assert!(run(rate) == at_60, "{rate:?}");
        }
    }
}

/// Presses each of `names` for 60 ms, one a beat from beat 1.
fn drumming(names: &[&str]) -> String {
    (1..)
        .zip(names)
        .map(|(beat, name)| format!("{}+{name} {}-{name} ", beat * 500, beat * 500 + 60))
        .collect()
}

/// Twelve accents, a round and all three.
fn up_to_a_trinity([hell, earth, moon, all]: [&str; 4]) -> String {
    drumming(&[[hell; 12].as_slice(), &[hell, earth, moon, all]].concat())
}

#[test]
fn every_scheme_drums_and_calls_the_trinity_without_moving() {
    let on_keys = ["chord", "latched", "direct", "dance-pad"].map(|scheme| {
        play_with(&format!("scheme = '{scheme}'"), OPEN, &up_to_a_trinity(["Z", "X", "C", "V"]))
    });
    let gamepad = up_to_a_trinity(["LeftShoulder", "RightShoulder", "RightTrigger", "LeftTrigger"]);
    let corners = up_to_a_trinity(["UpLeft", "DownLeft", "UpRight", "DownRight"]);
    let on_pads = [
        on_pad(PadKind::Gamepad(Family::Xbox), "", OPEN, &gamepad),
        on_pad(PadKind::Mat, "", OPEN, &corners),
    ];
    for (index, game) in on_keys.iter().chain(&on_pads).enumerate() {
        assert_eq!((game.sim().party.groove.tally.trinities, tiles(game)), (1, START), "{index}");
    }
}

#[test]
fn in_co_op_each_player_drums_on_her_own_body() {
    let mut game = with("", OPEN);
    game.plug(PAD, PadInfo::new("Pad", "model", PadKind::Gamepad(Family::Xbox)));
    let seat = |device, cluster| CoOpSeat { device, cluster: DirectionButtonGroup(cluster) };
    let seats = [seat(Device::Keyboard, 0), seat(Device::Keyboard, 2), seat(Device::Pad(PAD), 0)];
    game.input.steering.seats = Some(hecatia_sim::units::Trio(seats));
    keys(&drumming(&[["Z"; 12].as_slice(), &["Z", "X"]].concat()))
        .play_until(Micros::from_millis(7400), &mut game);
    press_pads(&mut game, "7500+LeftShoulder 7560-LeftShoulder 7930+RightTrigger");
    keys("8000+Z 8070+X").play_until(Micros::from_millis(8100), &mut game);
    assert_eq!(game.sim().party.groove.tally.trinities, 1);
}

#[test]
fn latched_drumming_leaves_only_the_last_body_selected_and_selecting_costs_a_stroke_nothing() {
    let short = drumming(&["Z", "X", "Z"]) + "1800+C 1850-C 2000+Right 2100-Right";
    let game = play_with("scheme = 'latched'", OPEN, &short);
    assert_eq!((columns(&game), game.sim().party.groove.tally.counts), ([1, 1, 2], 4));
}

#[test]
fn a_dancer_accents_by_stepping_toward_her_target_and_calls_the_trinity_by_a_jump_on_a_bar_line() {
    let rows = "1....*......* 2............ 3............";
    let toward =
        on_pad(PadKind::Mat, "", rows, "500+Right 600-Right 1110+Right 1200-Right 1500+Down 1600-Down");
    let tally = toward.sim().party.groove.tally;
    assert_eq!((tally.counts, tally.accents), (3, 1));

    for (steps, trinities) in [(14, 0), (15, 1)] {
        let at = (steps + 1) * 500;
        let walk = drumming(&["Right", "Left"].repeat(8)[..steps]);
        let game = on_pad(PadKind::Mat, "", OPEN, &format!("{walk} {at}+Up {}+Right", at + 20));
        assert_eq!(game.sim().party.groove.tally.trinities, trinities, "{steps}");
    }
}

#[test]
fn tapping_on_the_beat_breaks_a_row_of_stones_far_sooner_than_late_taps_or_mashing() {
    let beats = |period: i64, late: i64| {
        let mut game = game("1.*** 2#### 3####|barren", 120);
        let taps: String = (1..40_000 / period)
            .map(|tap| format!("{}+Z {}-Z ", tap * period + late, tap * period + late + 50))
            .collect();
        keys(&format!("10+Right 60-Right {taps}")).play_until(Micros::from_millis(40_000), &mut game);
        game.sim().outcome.unwrap().1.0
    };
    let [on_time, late, mashing, none] = [beats(500, 0), beats(500, 220), beats(125, 0), beats(40_000, 0)];
    assert!(
        on_time * 10 <= late * 6 && late <= none && mashing * 10 >= on_time * 13,
        "{on_time} {late} {mashing} {none}"
    );
}
