//! Each trio plays by its rule.

use crate::party::{CharmSlot, Party};
use crate::room::{AspectEvent, Outcome, RoomEvent, RoomSim};
use crate::testing::{builtin_room, content};
use crate::units::{
    Aspect, Beats, Body, Direction, EightWayDirection, RunVariant, SteeringOrder, Step, Ticks, Tile, Trio,
};
use crate::world::Room;

use Body::{Earth, Hell, Moon};
use Direction::{Down, Left, Right};

fn party(aspect: Aspect) -> Party {
    Party::setting_out(&content(), 0, RunVariant { aspect, ..RunVariant::default() })
}

/// Returns a room whose rows are split by spaces, and whose stones hatch nothing. Its legend follows a `|`.
fn sim(aspect: Aspect, rows: &str) -> RoomSim {
    let (rows, legend) = rows.split_once('|').unwrap_or((rows, ""));
    let mut room = Room::parse(&format!("{}\n{legend}", rows.replace(' ', "\n")), &content()).unwrap();
    room.brood.clear();
    RoomSim::new(party(aspect), room, 0, Ticks(0))
}

fn wait(sim: &mut RoomSim, beats: i64) {
    for _ in 0..Beats(beats).ticks().0 {
        sim.tick();
    }
}

/// Steps `bodies` each way in turn, a beat apart.
fn walk(sim: &mut RoomSim, bodies: &[Body], ways: &[Direction]) {
    for &way in ways {
        for &body in bodies {
            let style = EightWayDirection::from(way).into();
            sim.obey(body, SteeringOrder::Step(Step { style, at: sim.now, meant: sim.now }));
        }
        wait(sim, 1);
    }
}

fn accent(sim: &mut RoomSim, body: Body) {
    sim.accent(body, Trio::from_fn(|it| it == body));
}

fn columns(sim: &RoomSim) -> [i32; 3] {
    Body::ALL.map(|body| sim.bodies[body].tile.x)
}

fn is_cracked(sim: &RoomSim, stone: usize) -> bool {
    sim.stones[stone].hp < sim.content.cast.stone.hp
}

/// Marks `tile` as about to be hit, and never hits it.
fn mark(sim: &mut RoomSim, tile: Tile) {
    let zone = [tile].into_iter().collect();
    sim.goal.warnings.push(crate::room::GoalWarning { zone, from: tile, began: Beats(0), due: Beats(999) });
}

#[test]
fn the_chain_tows_each_sister_in_turn_and_she_keeps_her_aim() {
    let mut sim = sim(Aspect::Chained, "321...............");
    walk(&mut sim, &[Hell], &[Right; 12]);
    assert_eq!(columns(&sim), [14, 9, 4]);
    assert_eq!([Earth, Moon].map(|body| sim.bodies[body].facing), [Down; 2]);
}

#[test]
fn the_chain_tows_nobody_onto_a_warning_or_into_lava_and_holds_no_step_back() {
    for is_lava in [false, true] {
        let mut sim = sim(Aspect::Chained, if is_lava { "321~.........." } else { "321..........." });
        if !is_lava {
            mark(&mut sim, Tile::new(3, 0));
        }
        walk(&mut sim, &[Hell], &[Right; 10]);
        let [hell, earth, _] = columns(&sim);
        assert!(hell == 12 && earth < 3, "{:?}", columns(&sim));
    }
}

#[test]
fn the_chain_cuts_what_it_crosses_and_an_accent_cracks_it_at_once() {
    let mut sim = sim(Aspect::Chained, "1.*.23..*");
    wait(&mut sim, 2);
    assert!(is_cracked(&sim, 0) && !is_cracked(&sim, 1));
    sim.events.clear();
    accent(&mut sim, Hell);
    assert!(sim.events.contains(&RoomEvent::Aspect { event: AspectEvent::Lashed, body: Hell }));
}

#[test]
fn a_brawler_strikes_beside_her_and_further_on_an_accent_and_fires_nothing() {
    let mut sim = sim(Aspect::Brawling, "1.*...*..23 .*......... ........... ...........");
    let [beyond, far, beside] = [0, 1, 2];
    for _ in 0..Beats(2).ticks().0 {
        sim.tick();
        assert!(sim.shots.is_empty());
    }
    assert_eq!([beside, beyond, far].map(|it| is_cracked(&sim, it)), [true, false, false]);
    for _ in 0..2 {
        accent(&mut sim, Hell);
        wait(&mut sim, 1);
    }
    assert_eq!([beyond, far].map(|it| is_cracked(&sim, it)), [true, false]);
}

#[test]
fn every_charm_for_shots_does_something_for_a_brawler() {
    let content = content();
    let for_shots =
        content.charm_ids().filter(|&id| content.charm(id).kind == crate::content::CharmKind::Shot);
    for id in for_shots {
        let mut sim = sim(Aspect::Brawling, "........23 .1*.*..... ..........");
        sim.party.give_charm(id, CharmSlot::Worn(Hell, 0)).unwrap();
        let has_acted = (0..Beats(8).ticks().0).any(|_| {
            sim.tick();
            !sim.shots.is_empty() || sim.events.contains(&RoomEvent::Charmed { body: Hell, charm: id })
        });
        assert!(has_acted, "{}", content.charm(id).name);
    }
}

#[test]
fn a_brawler_throws_only_at_what_nobody_can_walk_up_to() {
    for (rows, throws) in [("321..OO*", true), ("321....*", false)] {
        let mut sim = sim(Aspect::Brawling, rows);
        sim.bodies[Hell].facing = Right;
        wait(&mut sim, 3);
        assert_eq!(is_cracked(&sim, 0), throws);
    }
}

#[test]
fn one_life_is_one_pool_with_no_deaths_door() {
    let mut party = party(Aspect::OneLife);
    let whole = party.most_life();
    party.on(Moon).wound(whole - 10);
    assert!(party.life() == 10 && party.members.0.iter().all(|her| her.hp() > 0));
    party.on(Hell).heal(100);
    assert_eq!(party.life(), 110);
    party.least_hp = 40;
    party.on(Earth).wound(999);
    assert_eq!(party.life(), whole * 40 / 100);
    party.least_hp = 0;
    party.on(Earth).wound(999);
    assert!(party.has_fallen());
    // A room that is won as they fall raises all three.
    party.on(Hell).heal(10);
    assert_eq!((party.standing().count(), party.life()), (3, 10));
}

#[test]
fn a_hit_on_one_life_spares_all_three_and_counts_win_it_back() {
    let mut sim = sim(Aspect::OneLife, "1....f 2..... 3.....|foe f drifter");
    sim.party.groove.is_live = true;
    while sim.bodies[Hell].hurt_at.is_none() && sim.now < Beats(200).ticks() {
        sim.party.members.0.iter_mut().for_each(|her| her.stun = 9);
        sim.tick();
    }
    assert!(sim.party.life() < sim.party.most_life() && Body::ALL.into_iter().all(|it| sim.is_spared(it)));
    let hurt = sim.party.life();
    for beat in 1..=sim.content.rules.trios.unwrap().one_life.counts {
        assert!(sim.party.life() >= hurt);
        sim.count_beat(sim.now.beat() + Beats(beat.into()));
    }
    assert_eq!((sim.party.life(), sim.outcome), (sim.party.most_life(), None::<(Outcome, Ticks)>));
}

#[test]
fn a_stride_is_two_tiles_but_one_back_one_at_a_wall_and_one_before_a_warning() {
    let mut sim = sim(Aspect::Striding, "1.......# 23.......");
    let mut after = |way| {
        walk(&mut sim, &[Hell], &[way]);
        columns(&sim)[0]
    };
    assert_eq!(
        [Right, Right, Left, Left, Right, Right, Right, Right].map(&mut after),
        [2, 4, 3, 1, 2, 4, 6, 7]
    );
    walk(&mut sim, &[Hell], &[Left]);
    mark(&mut sim, Tile::new(4, 0));
    walk(&mut sim, &[Hell], &[Left]);
    assert_eq!(columns(&sim)[0], 5);
}

#[test]
fn a_line_of_striders_keeps_its_shape() {
    let mut sim = sim(Aspect::Striding, "123........");
    walk(&mut sim, &Body::ALL, &[Right; 2]);
    assert_eq!(columns(&sim), [4, 5, 6]);
}

#[test]
fn a_strider_kicks_the_stone_that_she_vaults_and_is_never_marooned() {
    let mut sim = sim(Aspect::Striding, "1*.O.O. .....OO 23.....");
    walk(&mut sim, &[Hell], &[Right]);
    assert!(
        sim.events.iter().any(|it| matches!(
            it,
            RoomEvent::Aspect { event: AspectEvent::Strode { has_hit: true, .. }, .. }
        ))
    );
    walk(&mut sim, &[Hell], &[Right, Right]);
    assert_eq!(columns(&sim)[0], 4);
}

#[test]
fn only_the_lit_body_fires_and_an_accent_that_takes_the_light_fires_at_once() {
    let mut sim = sim(Aspect::Spotlit, "1.2.3.. ....... ....... ....... ....... ....... .......");
    let firing = |sim: &RoomSim| {
        Vec::from_iter(
            Body::ALL.into_iter().filter(|&it| sim.shots.iter().any(|shot| shot.owner() == Some(it))),
        )
    };
    walk(&mut sim, &[Moon], &[Down, Down]);
    assert_eq!((sim.spotlit(), firing(&sim)), (Some(Moon), vec![Moon]));
    sim.shots.clear();
    accent(&mut sim, Hell);
    assert_eq!((sim.spotlit(), firing(&sim)), (Some(Hell), vec![Hell]));
    sim.party.on(Hell).fall();
    sim.tick();
    assert_eq!(sim.spotlit(), Some(Moon));
}

#[test]
fn the_gardens_lessons_and_a_won_room_are_played_as_usual_but_on_one_life() {
    for aspect in Aspect::ALL {
        let lasting = if aspect == Aspect::OneLife { aspect } else { Aspect::Usual };
        let garden = builtin_room("garden-1", 0).room().room.clone();
        assert_eq!(RoomSim::new(party(aspect), garden, 0, Ticks(0)).aspect(), lasting);
        let mut sim = sim(aspect, "123..*");
        assert_eq!(sim.aspect(), aspect);
        sim.clear();
        assert_eq!(sim.aspect(), lasting);
    }
}
