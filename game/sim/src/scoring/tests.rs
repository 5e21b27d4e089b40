//! What scores, and what cannot be made to.

use std::sync::Arc;

use super::*;
use crate::content::Content;
use crate::testing::{Key, arriving, content, files, on_route, room, route};
use crate::units::{Beats, Micros, Ticks};

fn parts(session: &Session) -> ScoreParts {
    ScoreParts::of(session).unwrap()
}

/// Plays the route's first fight, with nothing in it that can hurt or be hurt, and wins it after `beats`.
fn fight(beats: i64, mut keys_on: impl FnMut(i64) -> &'static [Key], late: Micros) -> Session {
    let mut session = on_route(2, 0);
    let sim = session.room_mut();
    sim.foes.clear();
    sim.room.brood.clear();
    for stone in &mut sim.stones {
        stone.hp = i32::MAX;
    }
    for beat in 1..=beats {
        session.advance(session.grid.time_of(Beats(beat).ticks()) + late);
        session.hold(keys_on(beat).iter().flat_map(|key| key.controls()));
        session.advance(session.now + Micros::from_millis(60));
        session.hold([]);
    }
    session.break_stones();
    session
}

#[test]
fn a_stone_counts_as_soon_as_it_is_broken_and_only_once() {
    let mut session = on_route(2, 0);
    let before = stones_left(&session);
    let here = session.room().stones.len();
    session.room_mut().stones[0].hp = 0;
    assert_eq!(stones_left(&session), before - 1);
    assert_eq!(parts(&session).stones, ScorePart { count: 1, points: content().rules.score.stone.into() });
    session.break_stones();
    assert_eq!(stones_left(&session), before - here);
}

#[test]
fn a_run_in_which_nothing_was_done_scores_nothing_and_has_no_grade() {
    let session = on_route(0, 0);
    assert!(session.party().pack.obols > 0);
    assert_eq!((parts(&session).total(), parts(&session).grade), (0, None));
}

#[test]
fn playing_in_time_earns_an_s_and_several_times_the_points_of_playing_late() {
    let [in_time, late] = [0, 170].map(|late| parts(&fight(26, |_| &[Key::Z], Micros::from_millis(late))));
    assert_eq!((in_time.grade, late.grade), (Some(Grade::S), Some(Grade::C)));
    assert_eq!((in_time.rhythm.count, in_time.chain.count, late.rhythm.points), (100, 26, 0));
    assert_eq!(in_time.stones.points, 4 * late.stones.points);
    assert!(in_time.total() > 3 * late.total());
}

#[test]
fn stalling_past_par_only_loses_points_whether_by_drumming_or_by_trinities() {
    let round = |beat: i64| [&[Key::Z][..], &[Key::X], &[Key::C], &[Key::V]][beat as usize % 4];
    let par = fight(1, round, Micros(0)).journey.unwrap().fight.unwrap().par.into();
    for keys_on in [round, |_| &[Key::Z][..]] {
        let totals =
            [par, par + 8, 2 * par, 10 * par].map(|beats| parts(&fight(beats, keys_on, Micros(0))).total());
        assert!(totals.is_sorted_by(|sooner, later| sooner > later), "{totals:?}");
    }
    let stalled = fight(10 * par, round, Micros(0));
    let (called, scored) = (stalled.party().groove.tally.trinities, parts(&stalled).trinities.count);
    assert!(called > 10 && scored == stalled.room().stones.len().div_ceil(4) as i64, "{called} {scored}");
}

#[test]
fn a_won_room_scores_no_more_however_long_they_drum_in_it() {
    let mut session = fight(20, |_| &[Key::Z], Micros(0));
    let won = parts(&session);
    for _ in 0..40 {
        session.press(&[Key::Z], 1);
    }
    assert_eq!(parts(&session), won);
}

#[test]
fn rules_with_no_play_score_as_they_did() {
    let mut old = Content::load(files()).unwrap();
    let rules = &mut old.rules.score;
    (rules.clean_run, rules.obol, rules.fall, rules.second_saved, rules.play) = (50, 1, -200, 2, None);
    let mut session = arriving(route(0), 0, Arc::new(old));
    let pearl = session.content.item_named("pearl").unwrap();
    session.place.party_mut().pack.add(pearl);
    session.played = Micros::from_millis(100_900);
    let journey = session.journey.as_mut().unwrap();
    journey.clean_runs = 3;
    journey.falls = 2;
    let lost = parts(&session);
    assert_eq!(
        (lost.all().map(|part| part.points), lost.total()),
        ([0, 0, 0, 0, 0, 0, 150, 155, -400, 0], 0)
    );
    session.journey.as_mut().unwrap().outcome = Some((Outcome::Won, Ticks(0)));
    let won = parts(&session);
    assert_eq!((won.seconds_saved.count, won.total(), won.grade), (12 * 120 - 100, 2680 - 95, None));
}

#[test]
fn a_room_by_itself_has_stones_but_no_score() {
    let session = room("123**");
    assert_eq!((stones_left(&session), ScoreParts::of(&session)), (2, None));
}
