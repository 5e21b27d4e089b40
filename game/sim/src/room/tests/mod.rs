//! Steps, shots, stones and warnings in a room.

mod cards;
mod charms;
mod conditions;
mod foes;
mod groove;
mod hazards;
mod odds;
mod specials;
mod stats;
mod traps;

use super::*;
use crate::content::FoeKind;
use crate::party::{EventSubject, PartyEvent, PartyEventKind};
use crate::session::ActivePlace;
use crate::testing::{files, play, room};
use crate::units::{Beats, Direction, EightWayDirection, SteeringOrder, Step};

const HELL: Body = Body::Hell;
const DRIFTER: FoeKind = FoeKind(0);
const LANCER: FoeKind = FoeKind(1);

fn sim(rows: &str) -> RoomSim {
    match room(rows).place {
        ActivePlace::Room(active) => active.sim,
        ActivePlace::SideView(_) => unreachable!(),
    }
}

fn step(direction: Direction, beat: i64) -> SteeringOrder {
    SteeringOrder::Step(Step {
        style: EightWayDirection::from(direction).into(),
        at: Beats(beat).ticks(),
        meant: Beats(beat).ticks(),
    })
}

/// Ticks until `is_it` happens, and returns the tick.
fn run_until(sim: &mut RoomSim, is_it: impl Fn(RoomEvent) -> bool) -> Ticks {
    let limit = sim.now + Beats(800).ticks();
    while !sim.events.drain(..).any(&is_it) {
        assert!(sim.now < limit, "it never happened");
        sim.tick();
    }
    sim.now
}

/// Ticks until a party event `is_it`, and returns the tick.
fn run_until_party(sim: &mut RoomSim, is_it: impl Fn(PartyEventKind) -> bool) -> Ticks {
    let limit = sim.now + Beats(400).ticks();
    while !sim.party.events.drain(..).any(|events| is_it(events.kind)) {
        assert!(sim.now < limit, "it never happened");
        sim.tick();
    }
    sim.now
}

fn run_for(sim: &mut RoomSim, beats: i64) {
    for _ in 0..Beats(beats).ticks().0 {
        sim.tick();
    }
}

/// Hell at (1, 1), with her back to a foe four tiles to her right.
fn ambush(kind: FoeKind) -> RoomSim {
    let mut sim = sim("#.#####2 .1.....# #.#####3");
    sim.obey(Body::Hell, SteeringOrder::Turn(Direction::Left));
    sim.add_foe(kind, Tile::new(5, 1), Tile::new(5, 1), None);
    sim
}

#[test]
fn a_foe_under_constant_fire_flinches_once_a_beat() {
    let mut sim = ambush(DRIFTER);
    let mut flinches = Vec::new();
    for _ in 0..Beats(3).ticks().0 {
        let graze = crate::party::Strike { damage: 0, shove: 0, ..sim.strike_of(&sim.foes[0]).strike };
        while !sim.strike(HELL, strikes::Target::Foe(0), Tile::new(5, 1), Tile::new(1, 0), graze) {}
        flinches.extend(sim.foes[0].flinched_at);
        sim.now = sim.now + Ticks(1);
    }
    flinches.dedup();
    assert_eq!(flinches, [0, 1, 2].map(|beat| Beats(beat).ticks()));
}

#[test]
fn each_body_crosses_her_own_ground_and_no_other() {
    for (ground, expected) in
        [('~', [2, 0, 0]), ('=', [0, 2, 0]), ('O', [0, 0, 2]), ('"', [2; 3]), ('I', [0; 3])]
    {
        let session = play(&format!("1{ground}. 2{ground}. 3{ground}."), "0+V 500+Right 3000-Right", 4000);
        assert_eq!(session.room().bodies.0.each_ref().map(|body| body.tile.x), expected, "{ground}");
    }
}

#[test]
fn a_follower_whose_key_came_first_still_follows() {
    let session = play("12..3", "500+Right 850+Z 1100+X 2000-Right", 4000);
    assert_eq!(session.room().bodies.0.each_ref().map(|body| body.tile.x), [2, 3, 4]);
}

#[test]
fn hells_shot_is_short_and_moons_is_long_and_both_pass_sisters() {
    for (rows, body, is_hit) in [
        ("123..*", Body::Hell, true),
        ("123...*", Body::Hell, false),
        ("312.........*", Body::Moon, true),
        ("3#*12", Body::Moon, false),
    ] {
        let mut sim = sim(rows);
        sim.obey(body, SteeringOrder::Turn(Direction::Right));
        run_for(&mut sim, 4);
        assert_eq!(sim.stones[0].hit_at.is_some(), is_hit, "{rows}");
    }
}

#[test]
fn earths_shot_spreads_and_moons_pierces_each_foe_once() {
    let mut spread = sim("1...* 2...* 3...*");
    spread.obey(Body::Earth, SteeringOrder::Turn(Direction::Right));
    run_for(&mut spread, 5);
    assert!(spread.stones.iter().all(|stone| stone.hit_at.is_some()));

    let mut pierce = sim("123.ss");
    pierce.obey(Body::Moon, SteeringOrder::Turn(Direction::Right));
    run_for(&mut pierce, 2);
    let rolls = |x| {
        pierce
            .party
            .events
            .iter()
            .filter(|it| {
                it.subject == EventSubject::At(Tile::new(x, 0))
                    && matches!(it.kind, PartyEventKind::Hurt { .. } | PartyEventKind::Missed)
            })
            .count()
    };
    assert_eq!([4, 5].map(rolls), [1, 1]);
}

#[test]
fn a_shots_reach_is_where_its_shots_land() {
    for body in Body::ALL {
        for distance in 1..=14 {
            let mut sim = sim("123............. ................ ................ ................|barren");
            let from = Tile::new(0, 2);
            let target = from + Tile::new(distance, 0);
            sim.bodies[body].tile = from;
            sim.bodies[body].facing = Direction::Right;
            sim.room.stones.push(target);
            sim.stones = Stone::place_all(&sim.room, &sim.content, Beats(0));
            while sim.shots.iter().all(|shot| shot.owner() != Some(body)) {
                sim.tick();
            }
            sim.shots.retain(|shot| shot.owner() == Some(body));
            sim.party.events.clear();
            for her in &mut sim.party.members.0 {
                her.stun = 99;
            }
            run_for(&mut sim, 2);
            let landed =
                sim.party.events.iter().filter(|it| it.subject == EventSubject::At(target)).count() as i32;
            let last = sim
                .content
                .shot_reach(body, None)
                .tiles(from, Direction::Right, |tile| tile == target)
                .last();
            assert_eq!(
                landed,
                last.filter(|it| it.is_blocked).map_or(0, |it| it.shots),
                "{body:?} at {distance}"
            );
        }
    }
}

#[test]
fn a_step_into_a_foe_strikes_her_and_goes_nowhere() {
    let mut sim = sim("231s");
    for _ in 0..2 {
        sim.obey(HELL, step(Direction::Right, 0));
    }
    assert!(
        sim.bodies[HELL].tile.x == 2
            && sim.foes[0].character.wounds >= sim.content.cast.bodies[HELL].melee.damage
    );
}

#[test]
fn a_stone_hatches_up_to_its_limit_until_it_is_destroyed() {
    let mut sim = sim("123#... ####.*. ####... ####.*.");
    run_for(&mut sim, 100);
    assert_eq!(sim.foes.len(), 2 * sim.content.cast.stone.most_alive as usize);
    sim.foes.clear();
    sim.stones[0].hp = 0;
    run_for(&mut sim, 100);
    assert!(
        sim.foes.len() == sim.content.cast.stone.most_alive as usize
            && sim.foes.iter().all(|foe| foe.mother == Some(1))
    );
}

#[test]
fn an_attack_is_marked_two_beats_ahead_and_lands_a_quarter_beat_after_its_flash() {
    for kind in [DRIFTER, LANCER] {
        let mut sim = ambush(kind);
        let warned = run_until(&mut sim, |it| matches!(it, RoomEvent::Warned { .. }));
        assert!(sim.marked_by(&sim.foes[0]).any(|(tile, _)| tile == sim.bodies[Body::Hell].tile));
        let flashed = run_until(&mut sim, |it| it == RoomEvent::Threatened { body: Body::Hell });
        let hurt = run_until_party(&mut sim, |it| {
            matches!(it, PartyEventKind::Hurt { .. } | PartyEventKind::Dodged)
        });
        assert!(flashed - warned >= Beats(2).ticks());
        assert_eq!(hurt - flashed, Ticks::QUARTER_BEAT);
    }
}

#[test]
fn setting_off_sideways_after_the_flash_saves_her_but_running_along_the_line_does_not() {
    for (order, is_hurt) in [
        (step(Direction::Up, 0), false),
        (SteeringOrder::Lean(Some(Direction::Down.into())), false),
        (step(Direction::Left, 0), true),
    ] {
        let mut sim = ambush(DRIFTER);
        run_until(&mut sim, |it| it == RoomEvent::Threatened { body: Body::Hell });
        sim.obey(Body::Hell, order);
        run_for(&mut sim, 1);
        assert_eq!(!sim.party.events.is_empty(), is_hurt, "{order:?}");
    }
}

#[test]
fn a_sunflower_fires_a_plus_and_then_a_cross() {
    let mut sim = sim("1.... ..... ..s.. ..... 2...3");
    for expected in [Tile::new(3, 2), Tile::new(3, 3)] {
        run_until(&mut sim, |it| matches!(it, RoomEvent::Warned { .. }));
        let marked: Vec<_> = sim.marked_by(&sim.foes[0]).map(|(tile, _)| tile).collect();
        assert!(marked.len() == 8 && marked.contains(&expected), "{marked:?}");
    }
}

#[test]
fn a_sister_beside_a_fallen_body_raises_her_with_half_her_own_hp() {
    let mut sim = sim("1.2.3");
    sim.party.on(HELL).fall();
    run_for(&mut sim, 8);
    assert!(sim.shots.iter().all(|shot| shot.owner() != Some(HELL)) && !sim.party.is_standing(HELL));
    sim.obey(Body::Hell, step(Direction::Right, 8));
    run_for(&mut sim, 1);
    assert_eq!(sim.party.members.0.map(|her| her.hp()), [30, 30, 50]);
}

#[test]
fn standing_idle_in_the_first_room_loses_it_but_not_soon() {
    let mut sim = sim(files().text("rooms/temple.room").unwrap().trim_start_matches("format 1\n"));
    let lost = run_until(&mut sim, |it| it == RoomEvent::Ended(Outcome::Lost));
    assert!(lost > Beats(64).ticks(), "{lost:?}");
}

#[test]
fn a_room_with_no_stones_never_ends() {
    let mut sim = sim("123");
    run_for(&mut sim, 16);
    assert_eq!(sim.outcome, None);
}

#[test]
fn a_line_follows_a_leader_whose_step_had_to_wait() {
    let session = play("123....", "500+C 800+Up 850-Up 900+Z 900+X 1100+Right 1200-Right", 4000);
    assert_eq!(session.room().bodies.0.each_ref().map(|body| body.tile.x), [1, 2, 3]);
}

#[test]
fn she_cannot_step_through_an_oncoming_shot_whenever_she_tries() {
    for delay in 0..48 {
        let mut sim = sim("#######2 .1.....# #######3");
        let spitter = ambush(DRIFTER);
        sim.shots.push(Shot::hostile(
            spitter.strike_of(&spitter.foes[0]),
            Tile::new(5, 1),
            Direction::Left.offset(),
            2,
            6,
        ));
        for _ in 0..delay {
            sim.tick();
        }
        sim.obey(Body::Hell, step(Direction::Right, sim.now.beat().0));
        run_for(&mut sim, 4);
        assert!(
            sim.party.events.iter().any(|events| events.subject == EventSubject::Body(HELL)),
            "after {delay} ticks"
        );
    }
}
