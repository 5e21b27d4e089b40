//! What conditions, trinkets and bombs do in a room.

use super::*;
use crate::content::rules::StreakRules;
use crate::content::{Circumstance, ItemAction, Stat};
use crate::testing::{keys, room_with};
use crate::units::Micros;
use crate::units::SubTilePoint;

const GALLERY: &str = "............. 1............ ............. 23...........";

/// Returns the ticks that Hell fires on in two bars, and where each shot ends.
fn volley(sim: &mut RoomSim) -> (Vec<i64>, Vec<SubTilePoint>) {
    sim.obey(HELL, SteeringOrder::Turn(Direction::Right));
    let mut fired = Vec::new();
    let mut ends = Vec::new();
    for _ in 0..Beats(8).ticks().0 {
        sim.tick();
        let hers = || sim.shots.iter().filter(|shot| shot.owner() == Some(HELL));
        fired
            .extend(hers().filter(|shot| shot.position == sim.bodies[HELL].tile.centre()).map(|_| sim.now.0));
        ends.extend(hers().filter(|shot| shot.ticks_left == Ticks(1)).map(|shot| shot.position));
    }
    (fired, ends)
}

#[test]
fn speed_changes_how_often_she_fires_and_never_leaves_the_grid() {
    for (speed, shots) in [(-75, 2), (-50, 4), (0, 8), (25, 10), (50, 12), (100, 16), (300, 16)] {
        let mut sim = sim(GALLERY);
        sim.party[HELL].own[Stat::Speed as usize] = speed;
        let (fired, _) = volley(&mut sim);
        assert!(
            fired.len() == shots && fired.iter().all(|tick| tick % Ticks::HALF_BEAT.0 == 0),
            "{speed}: {fired:?}"
        );
    }
}

#[test]
fn each_affliction_changes_her_shots_in_its_own_way() {
    let afflictions = sim(GALLERY)
        .content
        .effects_of(crate::content::EffectCategory::Affliction)
        .map(Some)
        .collect::<Vec<_>>();
    let mut volleys = Vec::new();
    for affliction in afflictions.into_iter().chain([None]) {
        let mut sim = sim(GALLERY);
        if let Some(affliction) = affliction {
            sim.party.on(HELL).grant(affliction);
        }
        let volley = volley(&mut sim);
        assert!(!volleys.contains(&volley), "{affliction:?}");
        volleys.push(volley);
    }
    assert_eq!(volleys.len(), 5);
}

#[test]
fn under_every_condition_at_once_she_walks_exactly_as_before_and_only_stops_firing() {
    let [well, ill] = [false, true].map(|is_ill| {
        let mut session = room(GALLERY);
        let party = &mut session.room_mut().party;
        for effect in (0..party.content.effects.effects.len()).filter(|_| is_ill) {
            party.on(HELL).grant(crate::content::EffectId(effect));
            party.on(HELL).stun(99);
        }
        crate::testing::keys("400+Z 500+Right 2000-Right 2400+Up 2450-Up")
            .play_until(crate::units::Micros::from_millis(3100), &mut session);
        let steps: Vec<_> = session
            .room()
            .events
            .iter()
            .copied()
            .filter(|it| matches!(it, RoomEvent::Stepped { .. }))
            .collect();
        (steps, session.room().fires_on(HELL, Beats(8).ticks()))
    });
    assert_eq!((well.0.len(), well.1, ill.1), (4, true, false));
    assert_eq!(well.0, ill.0);
}

#[test]
fn in_the_dark_she_misses_what_is_out_of_her_sight_until_a_torch_is_lit() {
    let cracked = [("", false), ("|dark", false), ("|dark", true)].map(|(legend, has_torch)| {
        let mut sim = sim(&format!("12######## 3........*{legend}"));
        sim.party[Body::Moon].own[Stat::CrtRanged as usize] = -100;
        sim.stones[0].hp = 1000;
        sim.party.perform(&[ItemAction::GrantAll("torchlight".to_owned())][..has_torch.into()], HELL);
        sim.obey(Body::Moon, SteeringOrder::Turn(Direction::Right));
        for _ in 0..21 {
            run_for(&mut sim, 1);
            sim.foes.clear();
        }
        (1000 - sim.stones[0].hp) / sim.content.cast.bodies[Body::Moon].shot.blow.damage
    });
    assert_eq!(cracked, [18, 15, 18]);
}

#[test]
fn trinkets_can_tell_how_the_three_stand() {
    let holds = |rows| {
        let mut sim = sim(rows);
        run_for(&mut sim, 2);
        [Circumstance::Together, Circumstance::Apart, Circumstance::InLine, Circumstance::Parked]
            .map(|when| sim.party[HELL].is(when))
    };
    assert_eq!(holds("1.. .23"), [true, false, false, true]);
    assert_eq!(holds("1....23"), [false, true, true, true]);
    assert_eq!(holds("1... .... .2.3"), [false, false, false, true]);
    assert!(play(GALLERY, "400+Z 500+Right", 1000).room().party[HELL].is(Circumstance::Moving));
}

#[test]
fn under_saved_rules_with_a_streak_four_strokes_find_the_groove_and_one_off_the_beat_or_a_rest_loses_it() {
    let mut content = Content::load(files()).unwrap();
    content.rules.rhythm = None;
    content.rules.streak = Some(StreakRules {
        strokes: 4,
        window_ms: 90,
        lasts: Beats(8),
        is_lost_on_a_hit: true,
        hallway_cues: 4,
    });
    let content = Arc::new(content);
    let taps = |times: &[i64]| {
        times.iter().map(|time| format!("{time}+Right {}-Right ", time + 60)).collect::<String>()
    };
    let is_found = |times: &[i64], at| {
        let mut session = room_with(content.clone(), GALLERY);
        keys(&format!("0+Z {}", taps(times))).play_until(Micros::from_millis(at), &mut session);
        session.room().party[HELL].is(Circumstance::Groove)
    };
    assert!(!is_found(&[500, 1000, 1500], 1700) && is_found(&[430, 1080, 1500, 2000], 2200));
    assert!(!is_found(&[500, 1000, 1500, 2000, 2650], 2900) && !is_found(&[500, 1000, 1500, 2000], 6500));
}

/// Hurt bodies, a stone, a foe behind a shield and a shot in flight, just after a bomb.
fn after_bomb(bodies: [bool; 3]) -> RoomSim {
    let mut sim = sim("123#f#* ####### ....s..|foe f shield-bearer");
    for foe in &mut sim.foes {
        foe.character.own[Stat::MaxHp as usize] = 900;
    }
    for her in &mut sim.party.members.0 {
        her.wounds = 49;
    }
    while sim.shots.iter().all(|shot| shot.owner().is_some()) {
        sim.tick();
    }
    sim.light(Bomb(Trio(bodies)));
    sim.tick();
    sim
}

#[test]
fn each_body_in_a_bomb_costs_one_does_her_own_part_and_strengthens_the_others() {
    for (bodies, expected) in [
        ([false; 3], [3, 0, 0, 0, 0]),
        ([true, false, false], [2, 60, 60, 0, 0]),
        ([false, true, false], [2, 0, 0, 24, 0]),
        ([false, false, true], [2, 0, 0, 0, 6]),
        ([true, true, false], [1, 90, 90, 36, 0]),
        ([true; 3], [0, 120, 120, 48, 12]),
    ] {
        let sim = after_bomb(bodies);
        let foe = &sim.foes[0].character;
        let cracked = sim.content.cast.stone.hp - sim.stones[0].hp;
        assert_eq!(
            [sim.party.pack.bombs(), foe.wounds, cracked, 49 - sim.party[Body::Moon].wounds, foe.stun],
            expected
        );
        assert_eq!(sim.shots.iter().all(|shot| shot.owner().is_some()), bodies[2]);
    }
}

#[test]
fn a_bomb_needs_its_price_and_standing_bodies_and_earths_raises_the_fallen() {
    let mut sim = sim("1.2.3");
    sim.party.on(HELL).fall();
    sim.light(Bomb::default().with(HELL));
    assert_eq!((sim.fuse, sim.party.pack.bombs()), (None, 3));
    for _ in 0..2 {
        sim.light(Bomb::default().with(Body::Earth).with(Body::Moon));
        sim.tick();
    }
    assert_eq!((sim.party[HELL].hp(), sim.party.pack.bombs()), (36, 1));
}
