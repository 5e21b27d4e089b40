//! The stroke rules, and that play does not depend on the frame rate.

use proptest::prelude::*;

use super::lane::PendingStep;
use super::*;
use crate::room::{Outcome, RoomEvent};
use crate::session::{ActivePlace, Session};
use crate::testing::{Keys, builtin_room, files, keys, play, seeded};
use crate::units::Direction::{self, Down, Left, Right, Up};
use crate::units::{Beats, Body, EightWayDirection, Micros, SteeringOrder, Ticks, Tile, Trio};

const OPEN: &str =
    "............ .1.......... ............ .2.......... ............ .3.......... ............";

fn facings(session: &Session) -> [Direction; 3] {
    session.room().bodies.0.each_ref().map(|body| body.facing)
}

fn columns(session: &Session) -> [i32; 3] {
    session.room().bodies.0.each_ref().map(|body| body.tile.x)
}

/// One figure of a dance, and how badly it is played.
#[derive(Clone, Debug)]
struct Figure {
    bodies: Vec<Body>,
    direction: Direction,
    rest_beats: i64,
    /// 0 is a tap.
    beats: i64,
    /// In thousandths of a beat.
    errors: [i64; 2],
    /// How long after the first each key goes down, and comes up, in microseconds.
    spreads: [[i64; 4]; 2],
}

fn figure() -> impl Strategy<Value = Figure> {
    let spread = (prop::array::uniform4(0..=55_000i64), 0..4usize).prop_map(|(mut delays, first)| {
        delays[first] = 0;
        delays
    });
    let bodies = prop::sample::subsequence(&Body::ALL[..], 1..=3);
    let errors = prop::array::uniform2(prop_oneof![-399..=399i64, Just(-399), Just(399)]);
    (
        bodies,
        prop::sample::select(&Direction::ALL[..]),
        0..3i64,
        0..5i64,
        errors,
        prop::array::uniform2(spread),
    )
        .prop_map(|(bodies, direction, rest_beats, beats, errors, spreads)| Figure {
            bodies,
            direction,
            rest_beats,
            beats,
            errors,
            spreads,
        })
}

/// Returns the key events of `dance`, and where it should take each body. A figure that would need a hold or a
/// rest of under 110 ms is left out.
fn perform(dance: &[Figure], grid: BeatGrid) -> (Vec<(Micros, Control, bool)>, Trio<Tile>) {
    let at = |beat: i64, error: i64| (beat * 1000 + error) * 60_000_000 / grid.milli_bpm();
    let mut events = Vec::new();
    let mut intended = Trio::<Tile>::default();
    let mut beat = 1;
    let mut last_up = i64::MIN / 2;
    for figure in dance {
        let controls: Vec<_> = figure
            .bodies
            .iter()
            .map(|&body| Control::Body(body))
            .chain([Control::Direction(figure.direction)])
            .collect();
        let [downs, ups] = figure.spreads.map(|delays| {
            let delays = &delays[..controls.len()];
            delays.iter().map(|delay| delay - delays.iter().min().unwrap()).collect::<Vec<_>>()
        });
        let first_beat = beat + figure.rest_beats;
        let start = at(first_beat, figure.errors[0]);
        let earliest_end = start + downs.iter().max().unwrap() + 110_000;
        let end =
            if figure.beats == 0 { earliest_end } else { at(first_beat + figure.beats, figure.errors[1]) };
        if start < last_up + 110_000 || end < earliest_end {
            continue;
        }
        for (index, &control) in controls.iter().enumerate() {
            events.extend([
                (Micros(start + downs[index]), control, true),
                (Micros(end + ups[index]), control, false),
            ]);
        }
        for &body in &figure.bodies {
            intended[body] = intended[body] + figure.direction.offset() * figure.beats.max(1) as i32;
        }
        beat = first_beat + figure.beats.max(1);
        last_up = end + ups.iter().max().unwrap();
    }
    events.sort_by_key(|event| event.0);
    (events, intended)
}

fn mashing() -> impl Strategy<Value = String> {
    let key = prop::sample::select(
        &["Z", "X", "C", "V", "Up", "Down", "Left", "Right", "Strafe", "Turn", "Pause"][..],
    );
    prop::collection::vec((prop_oneof![0..100i64, 0..600i64], key, any::<bool>()), 0..120).prop_map(
        |events| {
            let mut time = 0;
            let word = |(gap, key, is_down)| {
                time += gap;
                format!("{time}{}{key} ", if is_down { '+' } else { '-' })
            };
            events.into_iter().map(word).collect()
        },
    )
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_dance_played_under_four_tenths_of_a_beat_off_ends_on_the_intended_tiles(
        dance in prop::collection::vec(figure(), 1..16),
        milli_bpm in 60_000..200_000u32,
    ) {
        let grid = BeatGrid::from_milli_bpm(milli_bpm);
        let (events, intended) = perform(&dance, grid);
        let mut reader = StrokeReader::new(grid);
        let mut reached = Trio::<Tile>::default();
        let obey = &mut |body: Body, order| {
            if let SteeringOrder::Step(step) = order {
                reached[body] = reached[body] + step.style.heading.offset();
            }
        };
        for (time, control, is_down) in events {
            reader.key(time, control, is_down, obey);
        }
        reader.advance(grid.time_of(Beats(200).ticks()), obey);
        prop_assert_eq!(reached, intended);
    }

    #[test]
    fn a_tick_and_its_time_agree(tick in -1000..10_000_000i64, milli_bpm in 20_000..=400_000u32) {
        let grid = BeatGrid::from_milli_bpm(milli_bpm);
        let time = grid.time_of(Ticks(tick));
        prop_assert_eq!((grid.tick_at(time - Micros(1)), grid.tick_at(time)), (Ticks(tick - 1), Ticks(tick)));
    }
}

/// Returns everything that happened, and the state that it left.
fn at_frame_rate(seed: u64, mut keys: Keys, fps: i64, stalls: bool) -> (Session, String) {
    let mut session = builtin_room("temple", seed);
    let end = Micros::from_millis(50_000);
    let frames = (0..50 * fps).map(|frame| Micros(frame * 1_000_000 / fps));
    for now in frames.filter(|now| !stalls || now.0 % 1_700_000 > 300_000).chain([end]) {
        keys.play_until(now, &mut session);
    }
    let state = format!("{:?}", session.room());
    (session, state)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_keys_give_the_same_game_at_any_frame_rate_and_across_stalls(short in mashing(), seed in 0..9u64) {
        let run = |fps, stalls| at_frame_rate(seed, keys(&short), fps, stalls);
        let (session, at_60) = run(60, false);
        for (fps, stalls) in [(30, false), (240, false), (60, true)] {
            prop_assert!(run(fps, stalls).1 == at_60, "{fps} frames a second, stalling: {stalls}");
        }

        let mut tiles = session.room().room.starts.unwrap();
        let mut used = Trio([Beats(-1); 3]);
        for &event in &session.room().events {
            if let RoomEvent::Stepped { body, from, to, beat } = event {
                prop_assert!(from == tiles[body] && from.steps_to(to) == 1 && !tiles.0.contains(&to));
                tiles[body] = to;
                prop_assert!(std::mem::replace(&mut used[body], beat) < beat, "two steps in a beat");
            }
        }
    }
}

#[test]
fn the_script_wins_the_first_room_alike_at_any_frame_rate_and_across_stalls() {
    let shorten = |line: &str| {
        let [time, change, key] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        Some(format!(
            "{time}{}{} ",
            if change == "down" { '+' } else { '-' },
            key.strip_prefix("Key").or(key.strip_prefix("Arrow"))?
        ))
    };
    let script: String = files().text("rooms/temple.keys").unwrap().lines().filter_map(shorten).collect();
    let run = |fps, stalls| at_frame_rate(0, keys(&script), fps, stalls);
    let (session, at_60) = run(60, false);
    assert!(matches!(session.room().outcome, Some((Outcome::Won, _))));
    assert!(
        [(30, false), (240, false), (60, true)].into_iter().all(|(fps, stalls)| run(fps, stalls).1 == at_60)
    );
}

#[test]
fn she_leans_at_once_and_steps_when_no_open_window_can_change_it() {
    let at = |millis| play(OPEN, "500+Z 1000+Right", millis);
    let ActivePlace::Room(active) = at(1000).place else { unreachable!() };
    assert_eq!(
        active.reader.intent(Body::Hell),
        Some(PendingStep { style: EightWayDirection::from(Right).into(), since: Micros::from_millis(1000) })
    );
    assert_eq!([1080, 1081, 1749, 1750].map(|millis| columns(&at(millis))[0]), [1, 2, 2, 3]);
}

#[test]
fn a_release_just_before_the_half_beat_keeps_the_step_uncertain_for_the_whole_chord() {
    let short = "900+Z 910+X 1000+Right 1740-Z 1800-X";
    assert_eq!(columns(&play(OPEN, short, 4000)), [2, 2, 1]);
}

#[test]
fn an_overlap_moves_nothing_under_forty_milliseconds_and_one_tile_from_there() {
    for (lifted, column) in [(2039, 1), (2040, 2)] {
        let session = play(OPEN, &format!("500+Right 2000+X {lifted}-Right 2500-X"), 4000);
        assert_eq!(columns(&session)[1], column);
    }
}

#[test]
fn at_first_a_direction_turns_all_three_and_moves_nobody() {
    let session = play(OPEN, "1000+Left 1200-Left", 3000);
    assert_eq!((facings(&session), columns(&session)), ([Left; 3], [1; 3]));
}

#[test]
fn an_early_arrow_does_not_spoil_a_turrets_aim() {
    let parked = "900+Z 1000+Right 1100-Right 1200-Z 1900+Up";
    assert_eq!(facings(&play(OPEN, parked, 1950))[0], Up);
    assert_eq!(facings(&play(OPEN, &format!("{parked} 2000+C 2100-C 2200-Up"), 4000)), [Right, Down, Up]);
}

#[test]
fn an_arrow_that_brushes_a_lifting_body_key_turns_her() {
    let session = play(OPEN, "500+Z 1000+Right 1500-Right 1510+Up 1560-Z 1700-Up", 4000);
    assert_eq!(
        (session.room().bodies[Body::Hell].tile, facings(&session)),
        (Tile::new(2, 1), [Up, Down, Down])
    );
}

#[test]
fn a_turn_outlasts_a_step_that_was_still_waiting() {
    let session = play(OPEN, "500+Z 770+Right 820-Right 950+Right 1000-Right 1050-Z 1150+Up 1200-Up", 4000);
    assert_eq!((columns(&session)[0], facings(&session)), (3, [Up, Down, Down]));
}

#[test]
fn a_hold_begun_in_a_used_beat_still_moves_a_tile_for_each_beat() {
    assert_eq!(columns(&play(OPEN, "500+Z 800+Right 900-Right 1100+Right 2500-Right", 5000))[0], 5);
}

#[test]
fn the_key_for_all_three_and_a_bodys_own_key_each_keep_her_moving() {
    assert_eq!(columns(&play(OPEN, "900+V 950+X 1000+Right 2000-V 3000-Right", 5000)), [3, 5, 3]);
}
