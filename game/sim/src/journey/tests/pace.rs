//! The dash, going back by the map, the limits of the pack, and the shop's advice.

use std::sync::Arc;

use super::*;
use crate::content::{Content, ItemAction};
use crate::party::Refusal;
use crate::session::MenuCommand;
use crate::testing::arriving;
use crate::world::{Pickup, PickupKind};

/// Plays a beat at a time until they are somewhere else, and returns how many that took.
fn beats_to_leave(session: &mut Session) -> usize {
    let from = journey(session).arrival;
    let has_left = |_: &usize| {
        session.wait(1);
        journey(session).arrival != from
    };
    (1..32).find(has_left).expect("they never left")
}

fn scatter_food(session: &mut Session, count: usize) {
    let sim = session.room_mut();
    let gift = PickupKind::Item(sim.content.item_named("food").unwrap());
    let floor = TileSet::from_iter([sim.bodies[Body::Hell].tile])
        .spread(sim.room.tiles().filter(|it| it.1.is_firm()).map(|it| it.0).collect());
    let tiles = floor.iter().filter(|tile| !sim.room.chests.contains(tile)).step_by(9).take(count);
    sim.room.pickups = tiles.map(|tile| Pickup { tile, gift }).collect();
}

#[test]
fn a_dash_takes_every_chest_and_supply_and_leaves_each_room_of_the_route_within_three_bars() {
    let stops = Place::along(&route(0)).count();
    for at in (0..stops - 1).filter(|&at| on_route(at, 0).sim().is_some()) {
        let mut session = on_route(at, 0);
        scatter_food(&mut session, 4);
        assert_eq!(session.run(MenuCommand::Dash(Door::ONWARD)), Err(Refusal::NoUse));
        session.break_stones();
        let (room, layout) = (journey(&session).room, session.room().room.clone());
        session.run(MenuCommand::Dash(Door::ONWARD)).unwrap();
        // Keys do not turn them aside.
        session.hold([Key::V, Key::Left].into_iter().flat_map(Key::controls));
        assert!(beats_to_leave(&mut session) <= 12, "stop {at}");
        let prizes = layout.pickups.iter().map(|it| it.tile).chain(layout.chests).collect();
        assert_eq!((stop(&session), journey(&session).exploration.rooms[room].opened), (at + 1, prizes));
    }
}

#[test]
fn a_dash_leaves_time_for_the_charm_that_the_room_has_earned() {
    let mut session = on_route(2, 0);
    session.break_stones();
    let sim = session.room_mut();
    let door = sim.room.door(Door::ONWARD).unwrap();
    sim.bodies[Body::Moon].tile = door - sim.room.outward(door).offset();
    session.run(MenuCommand::Dash(Door::ONWARD)).unwrap();
    session.wait(1);
    assert!(session.is_charm_due() && journey(&session).departure.is_none());
}

#[test]
fn rules_without_a_dash_have_neither_it_nor_travel_by_the_map() {
    let mut content = Content::load(files()).unwrap();
    content.rules.travel.dash = None;
    let mut session = arriving(route(0), 4, Arc::new(content));
    session.break_stones();
    for command in [MenuCommand::Dash(Door::ONWARD), MenuCommand::Retrace(1)] {
        assert_eq!(session.run(command), Err(Refusal::NoUse));
    }
}

#[test]
fn the_map_goes_to_any_cleared_room_for_what_it_showed_and_what_walking_would_cost() {
    for (from, to) in [(6, 0), (6, 1), (7, 2), (9, 4)] {
        let mut session = on_route(from, 0);
        if session.sim().is_some() {
            assert_eq!(session.run(MenuCommand::Retrace(to)), Err(Refusal::NoUse));
            session.break_stones();
        }
        let here = journey(&session).room;
        assert_eq!(session.run(MenuCommand::Retrace(here + 1)), Err(Refusal::NoUse));
        let world = journey(&session).world.clone();
        let walk = world.segments(&world.route[to..here]);
        let hunger = |party: &crate::party::Party| party.members.0.each_ref().map(|her| her.hunger);
        let mut walked = session.party().clone();
        for _ in 0..walk {
            walked.cross_segment();
        }
        let (_, shown) = journey(&session).plan_retrace(to, session.party()).unwrap();
        session.run(MenuCommand::Retrace(to)).unwrap();
        assert!(beats_to_leave(&mut session) <= 12);
        assert_eq!((journey(&session).at, journey(&session).segments), (Place::Room(to), walk));
        assert_eq!([hunger(session.party()), hunger(&shown)], [hunger(&walked); 2]);
        assert_eq!(journey(&session).frontier(), here);
    }
}

#[test]
fn they_eat_on_the_way_and_will_not_set_out_to_starve() {
    let mut session = on_route(7, 0);
    let party = session.place.party_mut();
    for _ in 0..20 {
        party.cross_segment();
    }
    let food = party.next_meal().unwrap();
    while party.pack.take(food) {}
    assert_eq!(session.run(MenuCommand::Retrace(0)), Err(Refusal::WouldStarve));
    while session.place.party_mut().pack.add(food) {}
    let before = session.party().meals();
    session.run(MenuCommand::Retrace(0)).unwrap();
    beats_to_leave(&mut session);
    assert!(
        session.party().meals() < before
            && session.party().members.0.iter().all(|her| her.hunger_level().is_none())
    );
}

#[test]
fn a_full_pack_leaves_supplies_lying_and_sells_finds_and_says_so() {
    let mut session = on_route(2, 0);
    scatter_food(&mut session, 2);
    session.break_stones();
    let party = session.place.party_mut();
    let food = party.next_meal().unwrap();
    while party.pack.add(food) {}
    let obols = party.pack.obols;
    party.perform(&[ItemAction::Give("food".to_owned())], Body::Hell);
    assert_eq!(party.pack.obols - obols, party.content.item(food).price / 2);
    party.pack.take(food);
    session.run(MenuCommand::Dash(Door::ONWARD)).unwrap();
    beats_to_leave(&mut session);
    let party = session.party();
    let told = party.events.iter().filter(|it| it.kind == PartyEventKind::NoRoom(food)).count();
    assert_eq!(
        (told, party.pack.has_room_for(food), journey(&session).exploration.rooms[1].opened.len()),
        (2, false, 1)
    );
}

#[test]
fn the_advice_follows_the_way_that_is_left_and_counts_no_meal_before_it_is_reached() {
    let mut world = route(0);
    let food = content().item_named("food").unwrap();
    let exit = world.exit;
    world.rooms[exit].room.as_mut().unwrap().pickups =
        vec![Pickup { tile: Tile::default(), gift: PickupKind::Item(food) }; 9];
    let mut session = arriving(world, 0, content());
    let [_, to_the_end] = journey(&session).ways_ahead();
    let advice = journey(&session).food_advice(&to_the_end, session.party());
    let needed: i32 = advice.needed.0.iter().sum();
    assert_eq!((advice.on_the_way, advice.shortfall), (9, needed - session.party().meals()));

    // A stone that was left behind must be gone back for.
    session = on_route(7, 0);
    let direct = segments_ahead(&session)[1];
    session.journey.as_mut().unwrap().exploration.rooms[1].is_cleared = false;
    let world = &journey(&session).world;
    assert_eq!(
        segments_ahead(&session)[1],
        direct + 2 * world.segments(&world.route[1..journey(&session).room])
    );
}

#[test]
fn a_boss_is_dreaded_on_first_coming_before_her() {
    let world = route(0);
    let is_a_lair =
        |place| matches!(place, Place::Room(room) if world.rooms[room].role == crate::world::RoomRole::Boss);
    let mut session = on_route(Place::along(&world).position(is_a_lair).unwrap() - 1, 0);
    pass_through(&mut session);
    assert_eq!(session.party()[Body::Hell].stress, content().rules.stress.dread);
}

#[test]
fn the_campaigns_shops_charge_more_in_each_region() {
    let food = content().item_named("food").unwrap();
    let paid = [0, 2].map(|region| {
        let mut world = route(0);
        world.regions = vec![world.regions[0].clone(); 3];
        world.rooms[0].region = region;
        let mut session = arriving(world, 0, content());
        let before = session.party().pack.obols;
        session.run(MenuCommand::Buy(food)).unwrap();
        before - session.party().pack.obols
    });
    assert_eq!(paid, [20, 36]);
}
