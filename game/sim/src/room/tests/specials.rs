//! What each theme's foe asks, that her answer works, and the elites.

use super::*;
use crate::content::Stat;
use crate::testing::content;
use crate::units::Direction::{Down, Left, Right, Up};

const EARTH: Body = Body::Earth;
const MOON: Body = Body::Moon;
const FOE: Tile = Tile::new(7, 3);

/// Returns an open room with `name` at [`FOE`], and the bodies on `tiles`. They face down, never fire and never fall.
fn facing_down(name: &str, tiles: [(i32, i32); 3]) -> RoomSim {
    let row = "................. ";
    let mut sim = sim(&format!(
        "123.............. {}.......f......... {}|foe f {name}",
        row.repeat(2),
        row.repeat(6).trim_end()
    ));
    assert_eq!(sim.foes[0].tile, FOE);
    for (body, (x, y)) in Body::ALL.into_iter().zip(tiles) {
        sim.bodies[body] = BodyState::new(Tile::new(x, y), sim.now);
        sim.party[body].stun = 9999;
        sim.party[body].own[Stat::MaxHp as usize] = 9999;
    }
    sim
}

/// Plays until the foe warns, and returns the marked tiles.
fn await_warning(sim: &mut RoomSim) -> TileSet {
    run_until(sim, |it| matches!(it, RoomEvent::Warned { .. }));
    marked(sim)
}

fn marked(sim: &RoomSim) -> TileSet {
    sim.marked_by(&sim.foes[0]).map(|(tile, _)| tile).collect()
}

/// Keeps the foe where she is.
fn pen(sim: &mut RoomSim) {
    sim.foes[0].post = crate::world::FoePlacement::Cage;
}

/// Takes a step, and returns who is threatened in that beat.
fn walk(sim: &mut RoomSim, body: Body, way: Direction) -> Vec<Body> {
    sim.obey(body, step(way, sim.now.beat().0));
    threatened_in(sim, 1)
}

fn threatened_in(sim: &mut RoomSim, beats: i64) -> Vec<Body> {
    sim.events.clear();
    run_for(sim, beats);
    sim.events
        .iter()
        .filter_map(|it| if let RoomEvent::Threatened { body } = *it { Some(body) } else { None })
        .collect()
}

fn is_foiled(sim: &RoomSim) -> bool {
    sim.foes[0].state == FoeState::Roaming && sim.foes[0].character.stun > 0
}

#[test]
fn a_knight_only_leaps_in_an_l_and_forks_two_who_let_her() {
    let mut sim = facing_down("knight", [(3, 7), (5, 7), (15, 1)]);
    let mut was = FOE;
    while sim.foes[0].state == FoeState::Roaming {
        run_for(&mut sim, 1);
        let now = sim.foes[0].tile;
        assert!(now == was || now.is_a_knights_move_from(was), "{was:?} to {now:?}");
        was = now;
    }
    let mut sim = facing_down("knight", [(6, 5), (8, 5), (7, 4)]);
    pen(&mut sim);
    await_warning(&mut sim);
    assert_eq!(threatened_in(&mut sim, 4), [HELL, EARTH]);
}

#[test]
fn a_bat_spares_the_last_to_move_while_she_stays_and_then_dives_at_her() {
    for leaves in [false, true] {
        let mut sim = facing_down("bat", [(3, 7), (7, 6), (12, 7)]);
        pen(&mut sim);
        run_for(&mut sim, 1);
        walk(&mut sim, EARTH, Down);
        let ring = await_warning(&mut sim);
        assert!(ring.len() == 8 && ring.iter().all(|tile| tile.reach_to(sim.bodies[EARTH].tile) == 1));
        assert_eq!(threatened_in(&mut sim, 5), []);
        let dive = if leaves { walk(&mut sim, EARTH, Left) } else { threatened_in(&mut sim, 1) };
        assert_eq!(dive.is_empty(), leaves);
    }
}

#[test]
fn a_scarecrow_is_still_while_she_is_watched_and_her_elite_needs_two_watchers() {
    for (name, watchers, stays) in [
        ("scarecrow", 0, false),
        ("scarecrow", 1, true),
        ("elite-scarecrow", 1, false),
        ("elite-scarecrow", 2, true),
    ] {
        let mut sim = facing_down(name, [(6, 8), (7, 8), (8, 8)]);
        for body in Body::ALL.into_iter().take(watchers) {
            sim.obey(body, SteeringOrder::Turn(Up));
        }
        run_for(&mut sim, 3);
        assert_eq!(sim.foes[0].tile == FOE, stays, "{name} with {watchers}");
    }
    let mut sim = facing_down("scarecrow", [(7, 4), (0, 8), (1, 8)]);
    await_warning(&mut sim);
    sim.obey(HELL, SteeringOrder::Turn(Up));
    assert_eq!(threatened_in(&mut sim, 12), []);
}

#[test]
fn a_gorgons_stare_follows_those_who_face_her_and_spares_one_who_turns_away() {
    let mut sim = facing_down("gorgon", [(2, 3), (12, 3), (7, 7)]);
    pen(&mut sim);
    sim.obey(HELL, SteeringOrder::Turn(Right));
    sim.obey(EARTH, SteeringOrder::Turn(Left));
    assert_eq!(await_warning(&mut sim).len(), 2);
    sim.obey(EARTH, SteeringOrder::Turn(Up));
    let caught: Vec<_> = (0..4)
        .flat_map(|beat| if beat % 2 == 1 { walk(&mut sim, HELL, Right) } else { threatened_in(&mut sim, 1) })
        .collect();
    assert_eq!(caught, [HELL]);
}

#[test]
fn a_toad_is_stunned_by_two_accents_of_the_body_that_she_calls_and_no_others() {
    for (body, accents, foils) in [(HELL, 2, true), (HELL, 1, false), (MOON, 2, false)] {
        let mut sim = facing_down("toad", [(7, 6), (1, 8), (15, 8)]);
        assert_eq!(await_warning(&mut sim).len(), 9);
        for _ in 0..accents {
            run_for(&mut sim, 1);
            sim.accent(body, Trio::from_fn(|it| it == body));
        }
        assert_eq!(is_foiled(&sim), foils);
        assert_eq!(threatened_in(&mut sim, 4).is_empty(), foils);
    }
}

#[test]
fn a_mole_comes_up_under_each_in_turn_and_a_round_of_steps_escapes_her() {
    let tiles = [(3, 6), (7, 6), (11, 6)];
    let mut sim = facing_down("mole", tiles);
    await_warning(&mut sim);
    assert_eq!(threatened_in(&mut sim, 6), Body::ALL);

    let mut sim = facing_down("mole", tiles);
    await_warning(&mut sim);
    for body in Body::ALL {
        let hole = sim.bodies[body].tile;
        assert_eq!((walk(&mut sim, body, Down), threatened_in(&mut sim, 1)), (vec![], vec![]));
        assert_eq!(sim.foes[0].tile, hole);
    }
}

#[test]
fn a_vulture_circles_a_straggler_for_long_enough_that_a_sister_can_walk_to_her() {
    for is_rescued in [false, true] {
        let mut sim = facing_down("vulture", [(1, 7), (2, 7), (12, 7)]);
        assert_eq!(await_warning(&mut sim), TileSet::from_iter([sim.bodies[MOON].tile]));
        assert_eq!(sim.warning_of(&sim.foes[0]), content().foe(sim.foes[0].kind).warning + Beats(7));
        sim.foes[0].tile = FOE;
        for _ in 0..7 {
            assert_eq!(
                if is_rescued { walk(&mut sim, EARTH, Right) } else { threatened_in(&mut sim, 1) },
                []
            );
        }
        assert_eq!(is_foiled(&sim), is_rescued);
        assert_eq!(threatened_in(&mut sim, 5).is_empty(), is_rescued);
    }
    let mut far_apart = facing_down("vulture", [(0, 8), (1, 8), (16, 0)]);
    assert_eq!(threatened_in(&mut far_apart, 40), []);
}

#[test]
fn a_spiders_thread_hurts_both_unless_one_walks_far_enough_to_snap_it() {
    for steps in [2, 3] {
        let mut sim = facing_down("spider", [(1, 1), (8, 7), (10, 7)]);
        pen(&mut sim);
        await_warning(&mut sim);
        for _ in 0..steps {
            walk(&mut sim, MOON, Right);
        }
        assert_eq!(threatened_in(&mut sim, 5), if steps == 2 { vec![EARTH, MOON] } else { vec![] });
    }
}

#[test]
fn two_foes_never_grip_the_bodies_at_once() {
    let mut sim = facing_down("spider", [(1, 7), (2, 7), (9, 7)]);
    sim.add_foe(content().foe_named("vulture").unwrap(), Tile::new(2, 2), Tile::new(2, 2), None);
    let mut gripping = std::collections::BTreeSet::new();
    for _ in 0..64 {
        run_for(&mut sim, 1);
        let now = Vec::from_iter(sim.foes.iter().filter(|foe| foe.grip().is_some()).map(|foe| foe.kind.0));
        assert!(now.len() <= 1);
        gripping.extend(now);
    }
    assert_eq!(gripping.len(), 2);
}

#[test]
fn a_combo_that_is_broken_begins_again_from_its_first_attack() {
    let mut sim = facing_down("mole", [(3, 6), (7, 6), (11, 6)]);
    await_warning(&mut sim);
    assert!(await_warning(&mut sim).contains(sim.bodies[EARTH].tile));
    let rules = content().rules.foes;
    sim.foes[0].interrupt(sim.now, &rules);
    assert!(await_warning(&mut sim).contains(sim.bodies[HELL].tile));
}

#[test]
fn every_ordinary_foe_has_an_elite_with_more_hp_a_prize_and_other_ways() {
    let content = content();
    for (index, class) in content.cast.foes.iter().enumerate() {
        if class.mini_boss || class.elite_of.is_some() {
            continue;
        }
        let elite = content.foe(content.elite_of(FoeKind(index)).expect(&class.name));
        let [usual, hers] =
            [class, elite].map(|it| (it.gait, Vec::from_iter(it.attacks.iter().map(|it| it.shape))));
        assert!(
            elite.class.hp * 2 >= class.class.hp * 3 && !elite.prize.is_empty() && usual != hers,
            "{}",
            elite.name
        );
    }
}

#[test]
fn an_elite_twin_is_twin_to_an_ordinary_one() {
    let sim = sim("f#e#123|foe f twin|foe e elite-twin");
    assert!(sim.foes.iter().all(|foe| sim.twin_of(foe).is_some()));
}
