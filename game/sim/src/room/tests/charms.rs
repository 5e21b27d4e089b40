//! What each charm does in a room, how they combine, and how they are offered and held.

use proptest::prelude::*;

use super::groove::taps;
use super::*;
use crate::content::{CharmId, CharmKind};
use crate::party::CharmSlot;
use crate::session::{MenuCommand, Session};
use crate::testing::{content, keys, on_route, seeded};
use crate::units::Micros;

const ARENA: &str = "############### #..*....*...*.# #.*.d.....l...# #..12.*.*..*..# #.**.s...d....# #..3.*.*...*..# #.l......d.s..# ###############|foe d drifter|foe l lancer";

/// Drums up to a Trinity, stands still, and then has Hell walk into Earth, into a stone, and off on her own.
fn dance() -> String {
    let stroke = |beat: i64, key, way, beats: i64| {
        let [down, up] = [beat * 500, (beat + beats) * 500 - 200];
        format!("{down}+{key} {down}+{way} {up}-{way} {up}-{key} ")
    };
    let strokes = [
        (39, "Z", "Down", 1),
        (41, "Z", "Right", 1),
        (43, "Z", "Right", 3),
        (47, "Z", "Up", 1),
        (48, "Z", "Right", 6),
        (54, "Z", "Left", 4),
    ];
    let strokes: String =
        strokes.into_iter().map(|(beat, key, way, beats)| stroke(beat, key, way, beats)).collect();
    format!("100+Right 200-Right {} {strokes}", taps(&("ZX".repeat(6) + "ZXCVZZXZXCVZ"), 0))
}

/// Stones that cannot break keep the room going, and the first is frail, so that one does break.
fn arena(charms: &[(Body, CharmId)]) -> Session {
    let mut session = room(ARENA);
    let sim = session.room_mut();
    for stone in &mut sim.stones {
        stone.hp = if stone.tile == Tile::new(8, 3) { 1 } else { 1_000_000 };
    }
    for &(body, id) in charms {
        let free = sim.party[body].charms.iter().position(Option::is_none).unwrap_or(0);
        sim.party.give_charm(id, CharmSlot::Worn(body, free)).unwrap();
    }
    session
}

/// Returns the harm done and the HP kept, which only something that happens in the room can change.
fn result_of(charms: &[(Body, CharmId)], has_foes: bool) -> (Vec<i32>, Vec<i32>, [i32; 3]) {
    let mut session = arena(charms);
    if !has_foes {
        session.room_mut().foes.clear();
        session.room_mut().room.brood.clear();
    }
    keys(&dance()).play_until(Micros::from_millis(34_000), &mut session);
    let sim = session.room();
    let foes = sim.foes.iter().map(|foe| foe.character.hp()).collect();
    (
        sim.stones.iter().map(|stone| stone.hp).collect(),
        foes,
        sim.party.members.0.each_ref().map(|her| her.hp()),
    )
}

#[test]
fn there_are_at_least_36_charms_and_9_duets() {
    let duets = content().charms.iter().filter(|charm| charm.is_duet()).count();
    assert!(duets >= 9 && content().charms.len() - duets >= 36);
}

#[test]
fn each_charm_and_each_duet_changes_what_happens_in_a_room() {
    let content = content();
    let is_idle = |&id: &CharmId| {
        let halves =
            content.charm(id).halves.iter().filter_map(|half| content.charm_named(half.first()?).ok());
        let without = Vec::from_iter([HELL, Body::Earth].into_iter().zip(halves));
        [true, false].into_iter().all(|has_foes| {
            let plain = result_of(&without, has_foes);
            Body::ALL
                .into_iter()
                .all(|body| result_of(&[&without[..], &[(body, id)]].concat(), has_foes) == plain)
        })
    };
    assert_eq!(
        Vec::from_iter(content.charm_ids().filter(is_idle).map(|id| &content.charm(id).name)),
        [""; 0]
    );
}

#[test]
fn a_second_copy_makes_a_charm_stronger() {
    let echo = content().charm_named("echo").unwrap();
    let left = |copies: usize| result_of(&vec![(HELL, echo); copies], false).0.iter().sum::<i32>();
    assert!(left(0) > left(1) && left(1) > left(2) && left(2) > left(3) && left(3) == left(4));
}

#[test]
fn a_shot_that_one_charm_fires_has_the_traits_of_her_others() {
    let [nova, comet] = ["nova", "comet"].map(|name| (HELL, content().charm_named(name).unwrap()));
    let mut session = arena(&[nova, comet]);
    session.advance(Micros::from_millis(2150));
    let slanting = Vec::from_iter(
        session
            .room()
            .shots
            .iter()
            .filter(|shot| shot.owner() == Some(HELL) && shot.velocity.x * shot.velocity.y != 0),
    );
    assert!(!slanting.is_empty() && slanting.iter().all(|shot| shot.friendly().unwrap().traits.grows > 0));
}

#[test]
fn a_duet_is_offered_and_acts_only_while_two_bodies_hold_its_halves() {
    let [fire, water, steam] =
        ["fireball", "frost", "steam"].map(|name| content().charm_named(name).unwrap());
    let offers = |session: &mut Session| {
        session.room_mut().party.charms.due = 1;
        (0..100).filter(|&seed| session.party().charms_offered(seed).any(|id| id == steam)).count()
    };
    assert_eq!(offers(&mut arena(&[(HELL, fire), (HELL, water)])), 0);
    assert!(offers(&mut arena(&[(HELL, fire), (Body::Moon, water)])) > 50);

    let mut session = arena(&[(HELL, fire), (Body::Moon, water), (Body::Earth, steam)]);
    let has_it = |session: &Session| {
        Body::ALL.map(|body| session.party().charms_of(body).any(|held| held.id == steam))
    };
    assert_eq!((has_it(&session), offers(&mut session)), ([true, false, true], 0));
    session.room_mut().party.swap_charms(CharmSlot::Worn(HELL, 0), CharmSlot::Spare(0)).unwrap();
    assert_eq!(has_it(&session), [false; 3]);
}

#[test]
fn the_first_fight_earns_a_pick_of_three_which_is_swapped_only_in_a_camp() {
    let mut session = on_route(2, 0);
    assert!(session.run(MenuCommand::TakeCharm(0, CharmSlot::Worn(HELL, 0))).is_err());
    session.break_stones();
    session.wait(8);
    let offered = Vec::from_iter(session.party().charms_offered(0));
    assert!(
        session.is_charm_due()
            && offered.len() == 3
            && offered.iter().all(|&id| session.content.charm(id).kind != CharmKind::Duet)
    );
    session.run(MenuCommand::TakeCharm(1, CharmSlot::Worn(HELL, 2))).unwrap();
    session.wait(8);
    assert!(!session.is_charm_due() && session.party()[HELL].charms[2].unwrap().id == offered[1]);
    let swap = MenuCommand::SwapCharms(CharmSlot::Worn(HELL, 2), CharmSlot::Spare(0));
    assert!(session.run(swap).is_err() && on_route(7, 0).run(swap).is_ok());
}

fn any_slot() -> impl Strategy<Value = CharmSlot> {
    prop_oneof![
        (0_usize..3, 0_usize..4).prop_map(|(body, index)| CharmSlot::Worn(Body::ALL[body], index)),
        (0_usize..5).prop_map(CharmSlot::Spare)
    ]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_swap_loses_or_copies_a_charm(swaps in prop::collection::vec((any_slot(), any_slot()), 0..30)) {
        let mut party = arena(&Vec::from_iter((0..7).map(|id| (Body::ALL[id % 2], CharmId(id))))).party().clone();
        for (one, other) in swaps {
            _ = party.swap_charms(one, other);
            let worn = party.members.0.iter().flat_map(|her| her.charms).flatten();
            let mut held = Vec::from_iter(worn.chain(party.charms.spare.clone()).map(|held| held.id.0));
            held.sort_unstable();
            prop_assert_eq!(held, Vec::from_iter(0..7));
        }
    }

    #[test]
    fn any_build_keeps_within_bounds_and_plays_alike_at_any_frame_rate(picks in prop::collection::vec(0..content().charms.len(), 14)) {
        let build = Vec::from_iter((0..3).flat_map(|_| picks.iter().enumerate().map(|(index, &id)| (Body::ALL[index % 3], CharmId(id)))));
        let [mut slow, mut fast] = [arena(&build), arena(&build)];
        keys(&dance()).play_until(Micros::from_millis(30_000), &mut slow);
        let mut script = keys(&dance());
        for frame in 1..=1000 {
            script.play_until(Micros::from_millis(frame * 30), &mut fast);
            fast.clear_events();
            let sim = fast.room();
            prop_assert!(sim.shots.len() <= Shot::MOST_FROM_CHARMS + 48 && sim.fields.len() <= Field::MOST);
            prop_assert!(sim.bodies.0.iter().all(|state| sim.room.ground(state.tile).is_firm() && sim.bodies.0.iter().filter(|other| other.tile == state.tile).count() == 1));
        }
        prop_assert_eq!((&slow.room().stones, &slow.room().shots), (&fast.room().stones, &fast.room().shots));
    }
}
