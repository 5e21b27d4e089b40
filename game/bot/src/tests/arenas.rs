//! The boss rush, the practice of one card, and what drops and lifts do.

use hecatia_sim::journey::{Journey, PlaceChange, TravelKind};
use hecatia_sim::party::Party;
use hecatia_sim::session::Session;
use hecatia_sim::world::{Link, LinkKind};

use super::*;

fn rush() -> WorldParams {
    WorldParams { size: WorldSize::BossRush, ..WorldParams::default() }
}

#[test]
fn the_expert_wins_the_boss_rush_without_leaving_the_last_arena() {
    let mut game = game(GameMode::World(world(rush())), 0);
    assert_eq!(Bot::new(BotKind::Expert, 0).play_out(&mut game, |_| ()).unwrap().ending, BotRunOutcome::Won);
    assert!(room_sim(&game).room.arena.is_some() && room_sim(&game).door_reached().is_none());
}

#[test]
fn the_practice_of_a_card_has_that_card_and_no_other() {
    let mut game = game(GameMode::Card { world: world(rush()), room: 1, phase: 1, upgrades: 0 }, 0);
    let mut phases = std::collections::BTreeSet::new();
    let report = Bot::new(BotKind::Expert, 0)
        .play_out(&mut game, |game| phases.extend(room_sim(game).mini_boss().map(|boss| boss.phase)));
    assert_eq!((report.unwrap().ending, Vec::from_iter(phases)), (BotRunOutcome::Won, vec![1]));
}

/// Returns a session that has just taken a link of `kind` into a fight, with every body at 50 stress.
fn taking(kind: LinkKind) -> Session {
    let (world, id) = (0..)
        .map(|seed| world(WorldParams { seed, ..WorldParams::default() }))
        .find_map(|world| {
            let suits = |link: &Link| link.kind == kind && world.rooms[link.to].role == RoomRole::Fight;
            world.links.iter().position(suits).map(|id| (world, id))
        })
        .unwrap();
    let mut journey = Journey::new(world.clone(), 0, Ticks(0));
    journey.jump_to(Place::Room(world.links[id].from));
    let mut party = Party::new(&ASSETS.data.content, 0);
    for her in &mut party.members.0 {
        her.stress = 50;
    }
    journey.travel(PlaceChange { way: TravelKind::Onward, by: Some(id), at: Ticks(0) }, None, &mut party);
    Session::with_party(party, journey, BeatGrid::USUAL, Micros(0))
}

#[test]
fn a_drop_stuns_the_foes_a_lift_calms_and_stairs_cost_a_segment() {
    let effects = [LinkKind::Door, LinkKind::Drop, LinkKind::Lift, LinkKind::Stairs].map(|kind| {
        let session = taking(kind);
        let stuns = session.sim().unwrap().foes.iter().any(|foe| foe.character.stun > 0);
        (stuns, session.party().members.0[0].stress < 40, session.journey.unwrap().segments)
    });
    assert_eq!(effects, [(false, false, 1), (true, false, 1), (false, true, 1), (false, false, 2)]);
}
