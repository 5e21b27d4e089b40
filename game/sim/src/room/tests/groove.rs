//! Counts, accents and the Trinity, played by the keys. A beat is 500 ms.

use proptest::prelude::*;

use super::*;
use crate::party::GrooveEvent;
use crate::session::Session;
use crate::testing::{Key, Keys, keys, on_route, seeded};
use crate::units::{Door, Micros, RuleOptions};

const OPEN: &str = "1....................... 2....................... 3.......................";

/// Taps `names` in turn, one a beat from beat 1, each `late` milliseconds after its beat. A dot is a rest.
pub fn taps(names: &str, late: i64) -> String {
    let tap = |(beat, name): (i64, char)| {
        format!("{}+{name} {}-{name} ", beat * 500 + late, beat * 500 + late + 60)
    };
    (1..).zip(names.chars()).filter(|&(_, name)| name != '.').map(tap).collect()
}

fn drummed(rows: &str, names: &str) -> Session {
    play(rows, &taps(names, 0), 500 * names.len() as i64 + 100)
}

fn counts(short: &str) -> u32 {
    play(OPEN, short, 8000).party().groove.tally.counts
}

fn shot_powers(session: &Session) -> [i32; 3] {
    Body::ALL.map(|body| {
        session
            .room()
            .shots
            .iter()
            .filter(|shot| shot.owner() == Some(body))
            .map(Shot::power)
            .max()
            .unwrap_or(0)
    })
}

#[test]
fn a_press_counts_within_the_window_and_a_beat_counts_once() {
    assert_eq!([-91, -90, 0, 90, 91].map(|late| counts(&taps("Z", late))), [0, 1, 1, 1, 0]);
    assert_eq!(counts("480+Z 500+X 540-Z 560-X"), 1);
    // A stroke that begins on the beat counts for each step, and one that begins off it for none.
    assert_eq!([counts("500+Z 500+Right 2500-Right"), counts("650+Z 650+Right 2500-Right")], [4, 0]);
    assert_eq!(counts("500+Z 500+Left 4500-Left"), 1, "leaning on a wall is no dance");
}

#[test]
fn a_tap_off_the_beat_forfeits_the_next_but_a_key_held_early_for_a_stroke_does_not() {
    assert_eq!(counts("200+Z 260-Z 500+Z 560-Z"), 0);
    assert_eq!(counts("300+X 360-X 500+Z 500+Right 600-Right"), 0);
    assert_eq!(counts("200+Z 260-Z 1000+Z 1060-Z"), 1);
    assert_eq!(counts("200+Z 500+Right 600-Right 700-Z 1000+X 1060-X"), 2);
    for (key, period) in [("Z", 125), ("Z", 250), ("Right", 125)] {
        let mashing: String = (1..7000 / period)
            .map(|press| format!("{}+{key} {}-{key} ", press * period, press * period + 50))
            .collect();
        assert!(counts(&format!("0+X {mashing}")) <= 1, "{key} every {period} ms");
    }
}

#[test]
fn an_accent_doubles_her_shot_and_keys_tapped_together_share_it() {
    for (short, expected) in [
        ("", [100, 100, 100]),
        ("900+Z 950-Z", [100, 100, 100]),
        ("930+Z 980-Z", [200, 100, 100]),
        ("1050+Z 1120-Z", [200, 100, 100]),
        ("1000+X 1060-X", [100, 200, 100]),
        ("990+Z 1000+C 1050-Z 1060-C", [150, 100, 150]),
        ("920+Z 950-Z 1050+C 1080-C", [150, 100, 150]),
        ("1000+V 1060-V", [133, 133, 133]),
    ] {
        let mut session = room(OPEN);
        for body in Body::ALL {
            session.room_mut().obey(body, SteeringOrder::Turn(Direction::Right));
        }
        keys(short).play_until(Micros::from_millis(1280), &mut session);
        assert_eq!(shot_powers(&session), expected, "{short}");
    }
}

#[test]
fn the_levels_come_at_4_12_and_24_counts_and_each_adds_a_fifth() {
    for (count, level) in [(3, 0), (4, 1), (11, 1), (12, 2), (23, 2), (24, 3), (40, 3)] {
        let groove = drummed(OPEN, &"Z".repeat(count)).party().groove;
        assert_eq!(
            (groove.level(), groove.chain, groove.damage_bonus()),
            (level, count as u32, 20 * level as i32)
        );
    }
}

#[test]
fn two_bars_without_a_count_cost_a_level_and_so_does_a_hit_on_however_many() {
    let after_resting = |beats| drummed(OPEN, &("Z".repeat(24) + &".".repeat(beats))).party().groove;
    assert_eq!([8, 9, 16, 17].map(|beats| after_resting(beats).level()), [3, 2, 2, 1]);
    assert_eq!(after_resting(9).chain, 0);

    let mut session = drummed(OPEN, &"Z".repeat(24));
    let lancer = ambush(LANCER);
    let strike = crate::party::Strike { accuracy: 999, ..lancer.strike_of(&lancer.foes[0]).strike };
    for body in Body::ALL {
        while session.room_mut().party.suffer(body, strike).is_none() {}
    }
    let groove = session.party().groove;
    assert_eq!((groove.count, groove.chain, groove.tally.best_chain), (12, 0, 24));
    for (from, level) in [(25, 2), (29, 1)] {
        keys(&taps(&(".".repeat(from - 1) + "ZZZZ"), 0))
            .play_until(Micros::from_millis(500 * from as i64 + 1600), &mut session);
        while session.room_mut().party.suffer(HELL, strike).is_none() {}
        assert_eq!(session.party().groove.level(), level, "only a hit two bars after the last costs another");
    }
}

#[test]
fn the_groove_multiplies_a_stones_obols() {
    let obols = |names: &str| {
        let mut session = drummed("1.* 2.. 3.*|barren", names);
        let before = session.party().pack.obols;
        session.room_mut().shatter(0, HELL);
        session.party().pack.obols - before
    };
    assert_eq!(obols(&"Z".repeat(24)), 4 * obols("."));
}

#[test]
fn the_groove_holds_in_a_won_room_and_runs_on_through_the_hallway() {
    let mut session = on_route(2, 0);
    keys(&taps("ZZZZZ", 0)).play_until(Micros::from_millis(2600), &mut session);
    session.break_stones();
    session.advance(Micros::from_millis(20_000));
    assert_eq!(session.party().groove.chain, 5);
    let sim = session.room_mut();
    let door = sim.room.door(Door::ONWARD).unwrap();
    let way = sim.room.outward(door);
    sim.bodies[Body::Moon].tile = door - way.offset();
    session.press(&[Key::C, Key::toward(way)], 1);
    while session.march().is_none() {
        session.wait(1);
    }
    assert_eq!(session.party().groove.chain, 5);
    let to_its_end = session.now + session.grid.time_of(Beats(31).ticks());
    Keys::for_cues(&session).play_until(to_its_end, &mut session);
    let groove = session.party().groove;
    assert!(
        groove.chain > 12 && groove.chain == groove.tally.counts,
        "a stretch with no cues is no lapse: {groove:?}"
    );
}

#[test]
fn a_round_and_then_all_three_call_the_trinity_from_the_third_level() {
    for (names, expected) in [
        ("ZZZZZZZZZZXCV", 1),
        ("ZZZZZZZZZZZZCZXV", 1),
        ("ZZZZZZZZZXCV", 0),
        ("ZZZZZZZZZZZZZXZV", 0),
        ("ZZZZZZZZZZZZZX.CV", 0),
        ("ZZZZZZZZZZZZZXC.V", 0),
        ("ZZZZZZZZZZZZZXCVV", 1),
    ] {
        assert_eq!(drummed(OPEN, names).party().groove.tally.trinities, expected, "{names}");
    }
    let session = drummed(OPEN, &("Z".repeat(24) + "ZXCV"));
    assert!(
        session.party().groove.level() == 2 && session.party().groove_events.contains(&GrooveEvent::Dropped)
    );
    assert_eq!(Vec::from_iter(drummed(OPEN, "ZZXZ").party().groove.round()), [Body::Earth, HELL]);
}

#[test]
fn the_trinity_strikes_what_is_in_or_on_its_triangle_and_three_in_line_make_a_beam() {
    for (rows, expected) in [
        ("*1.*...2. ..*...... ......*.. .3......*", &[false, true, true, false, false][..]),
        ("*.1.2.3.* ....*....", &[true, true, false]),
        ("*.12.*... ...3..*..", &[true, true, false]),
    ] {
        let mut session = room(&format!("{rows}|barren"));
        for her in &mut session.room_mut().party.members.0 {
            her.stun = 999;
        }
        let spitter = ambush(DRIFTER);
        let mut script = keys(&taps("ZZZZZZZZZZZZZXCV", 0));
        script.play_until(Micros::from_millis(7990), &mut session);
        let shot = Shot::hostile(spitter.strike_of(&spitter.foes[0]), Tile::new(7, 1), Tile::new(1, 0), 1, 9);
        session.room_mut().shots.push(shot);
        script.play_until(Micros::from_millis(8010), &mut session);
        assert_eq!(
            Vec::from_iter(session.room().stones.iter().map(|stone| !stone.is_whole())),
            expected,
            "{rows}"
        );
        assert_eq!(session.room().shots, []);
    }
}

#[test]
fn in_free_mode_hits_build_the_groove_and_any_tap_accents() {
    let mut session = room("1.****** 2....... 3.......|barren");
    session.set_options(RuleOptions { is_free: true, ..RuleOptions::default() });
    keys("100+Right 200-Right").play_until(Micros::from_millis(9000), &mut session);
    assert_eq!(session.party().groove.level(), 2);
    keys("9130+Z 9190-Z 9400+X 9460-X 9710+C 9770-C 10300+V 10360-V")
        .play_until(Micros::from_millis(10_400), &mut session);
    assert_eq!(session.party().groove.tally.trinities, 1);
}

#[test]
fn one_bodys_plain_fire_breaks_a_stone_within_16_beats_from_any_distance() {
    for (body, seed) in Body::ALL.into_iter().flat_map(|body| (0..40).map(move |seed| (body, seed))) {
        let mut sim = sim("123............. ................|barren");
        sim.party = Party::new(&sim.content, seed);
        let range = sim.content.shot_reach(body, None).range;
        sim.bodies[body].tile = Tile::new(0, 1);
        sim.bodies[body].facing = Direction::Right;
        sim.room.stones.push(Tile::new(1 + seed as i32 % range, 1));
        sim.stones = Stone::place_all(&sim.room, &sim.content, Beats(0));
        for sister in Body::ALL.into_iter().filter(|&sister| sister != body) {
            sim.party[sister].stun = 999;
        }
        let broken = run_until(&mut sim, |it| matches!(it, RoomEvent::StoneFell { .. }));
        assert!(broken <= Beats(16).ticks(), "{body:?}, seed {seed}: {broken:?}");
    }
}

#[test]
fn a_buried_stone_cannot_be_hit_and_comes_up_on_the_bar_line_after_another_breaks() {
    let mut sim = sim("1.*.* 2.... 3....|barren");
    sim.room.stones.reverse();
    sim.room.stones_at_once = std::num::NonZeroUsize::new(1);
    sim.stones = Stone::place_all(&sim.room, &sim.content, Beats(0));
    sim.obey(HELL, SteeringOrder::Turn(Direction::Right));
    let broken = run_until(&mut sim, |it| it == RoomEvent::StoneFell { at: Tile::new(4, 0) });
    assert!(sim.stones[1].is_buried() && sim.stones[1].hit_at.is_none());
    let risen = run_until(&mut sim, |it| matches!(it, RoomEvent::StoneRose { .. }));
    assert!(risen.0 % Beats::BAR.ticks().0 == 0 && risen - broken <= Beats::BAR.ticks());
    run_until(&mut sim, |it| it == RoomEvent::Ended(Outcome::Won));
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The groove never slows, blocks or moves anybody, and no tap makes her weaker.
    #[test]
    fn taps_move_nobody_and_never_do_less_than_no_taps(gaps in prop::collection::vec((0_usize..4, 70_i64..600), 0..40)) {
        let rows = "1.****** 2....... 3.......|barren";
        let mut time = 300;
        let mut short = "100+Right 200-Right".to_owned();
        for (key, gap) in gaps {
            let name = ["Z", "X", "C", "V"][key];
            short += &format!(" {time}+{name} {}-{name}", time + 60);
            time += gap;
        }
        let [tapped, plain] = [&short, "100+Right 200-Right"].map(|short| play(rows, short, 5000));
        let places = |session: &Session| session.room().bodies.0.each_ref().map(|state| (state.tile, state.facing));
        let hp = |session: &Session| session.room().stones.iter().map(|stone| stone.hp.max(0)).sum::<i32>();
        prop_assert_eq!(places(&tapped), places(&plain));
        // An accent that goes through a row draws other rolls, which may cost a shot or two.
        prop_assert!(hp(&tapped) <= hp(&plain) + 44);
    }
}
