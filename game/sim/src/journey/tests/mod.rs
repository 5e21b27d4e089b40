//! Walking the authored route.

mod encounters;
mod pace;

use super::*;
use crate::content::{AttackShape, Circumstance};
use crate::party::{EventSubject, PartyEventKind};
use crate::room::FoeState;
use crate::session::Session;
use crate::testing::{Key, Keys, content, files, files_with, on_route, route};
use crate::units::{Beats, Body, Direction, Ground, HungerLevel, Micros, Tile, TileSet};

fn journey(session: &Session) -> &Journey {
    session.journey.as_ref().unwrap()
}

/// Returns how far along the route they are.
fn stop(session: &Session) -> usize {
    Place::along(&journey(session).world).position(|place| place == journey(session).at).unwrap()
}

fn is_among_hazards(session: &Session) -> bool {
    session.march().is_some_and(|march| !march.is_safe())
}

fn is_at_the_end(session: &Session) -> bool {
    journey(session).at == Place::Room(journey(session).world.exit)
}

fn segments_ahead(session: &Session) -> [u32; 2] {
    journey(session).ways_ahead().map(|way| journey(session).world.segments(&way))
}

/// Plays any cues until they are somewhere else, and returns the beats that it took.
fn go_on(session: &mut Session) -> i64 {
    let from = journey(session).arrival;
    let mut keys = Keys::for_cues(session);
    for _ in 0..64 {
        if journey(session).arrival != from {
            assert_eq!((journey(session).arrival.at + session.lag.ticks()).0 % Beats::BAR.ticks().0, 0);
            return (journey(session).arrival.at - from.at).beat().0;
        }
        keys.play_until(session.now + Micros::from_millis(500), session);
    }
    panic!("they never left {:?}", journey(session).at);
}

fn wounds(session: &Session) -> [i32; 3] {
    session.party().members.0.each_ref().map(|her| her.wounds)
}

/// Leaves the present stop by the way onward, however it has to be left. Returns the beats that it took.
fn pass_through(session: &mut Session) -> i64 {
    match journey(session).at {
        Place::Hallway { .. } => {}
        Place::Room(_) if session.sim().is_some() => {
            session.break_stones();
            assert!(session.outcome().is_none());
            knock(session, Door::ONWARD);
        }
        Place::Room(_) => {
            session.wait(5);
            // A pause must not put the bar lines out.
            session.pause();
            session.wait(3);
            session.resume();
            session.wait(3);
            session.wait(4);
            session.press(&[Key::Right], 1);
        }
    }
    go_on(session)
}

/// Puts Moon before `door`, and steps her toward it.
fn knock(session: &mut Session, door: Door) {
    let sim = session.room_mut();
    let tile = sim.room.door(door).unwrap();
    let way = sim.room.outward(tile);
    sim.bodies[Body::Moon].tile = tile - way.offset();
    session.press(&[Key::C, Key::toward(way)], 1);
}

#[test]
fn the_route_is_played_to_its_end_with_every_change_on_a_bar_line() {
    let mut session = on_route(0, 3);
    while !is_at_the_end(&session) {
        let is_hallway = is_among_hazards(&session);
        for her in session.place.party_mut().members.0.iter_mut() {
            her.hunger = Default::default();
        }
        assert!(pass_through(&mut session) == 32 || !is_hallway);
    }
    session.break_stones();
    knock(&mut session, Door::EXIT);
    session.wait(2);
    assert!(session.outcome().is_some());
    assert_eq!(
        (journey(&session).clean_runs, journey(&session).segments, journey(&session).falls),
        (9, 47, 0)
    );
    assert_eq!(segments_ahead(&on_route(0, 3)), [16, 47]);
}

#[test]
fn a_hero_who_walks_unfed_is_hungry_on_segment_24_very_hungry_on_29_and_at_deaths_door_on_32() {
    let mut session = on_route(0, 3);
    let mut keys = Keys::for_cues(&session);
    let mut arrival = journey(&session).arrival;
    let mut told = Vec::new();
    while !session.party()[Body::Earth].is(Circumstance::DeathsDoor) {
        if is_among_hazards(&session) {
            if std::mem::replace(&mut arrival, journey(&session).arrival) != arrival {
                keys = Keys::for_cues(&session);
            }
            keys.play_until(session.now + Micros::from_millis(500), &mut session);
        } else {
            pass_through(&mut session);
        }
        let segment = journey(&session).segments + session.march().map_or(0, |march| march.tally.segments);
        let hers =
            session.party().events.iter().filter(|events| events.subject == EventSubject::Body(Body::Earth));
        told.extend(
            hers.filter(|events| {
                matches!(events.kind, PartyEventKind::Hungered(_) | PartyEventKind::AtDeathsDoor)
            })
            .map(|events| (segment, events.kind)),
        );
        session.clear_events();
    }
    let [hungry, very, starving] = HungerLevel::ALL.map(PartyEventKind::Hungered);
    assert_eq!(told, [(24, hungry), (29, very), (32, starving), (32, PartyEventKind::AtDeathsDoor)]);
}

#[test]
fn scouting_shows_the_rooms_one_link_away_and_warns_of_the_ways_to_them() {
    let mut session = on_route(2, 0);
    let party = session.place.party_mut();
    for her in &mut party.members.0 {
        her.own[crate::content::Stat::Scout as usize] = 0;
    }
    party.perform(&[crate::content::ItemAction::Scout], Body::Moon);
    session.wait(1);
    assert_eq!([2, 3].map(|room| journey(&session).exploration.knows(room)), [true, false]);
    let warned = [(); 3].map(|()| {
        pass_through(&mut session);
        session.party().is_forewarned
    });
    assert_eq!(warned, [true, true, false]);
}

#[test]
fn an_open_chest_is_still_open_when_they_come_back() {
    let mut session = on_route(4, 0);
    let chest = session.room().room.chests[0];
    session.room_mut().opened.insert(chest);
    session.break_stones();
    knock(&mut session, Door::BACK);
    go_on(&mut session);
    session.press(&[Key::Right], 1);
    session.wait(2);
    session.press(&[Key::Right], 1);
    session.wait(8);
    assert_eq!((stop(&session), session.room().opened.iter().collect::<Vec<_>>()), (4, vec![chest]));
}

#[test]
fn a_door_is_shut_until_the_stones_are_broken_and_wounds_go_through_it() {
    let mut session = on_route(2, 0);
    knock(&mut session, Door::ONWARD);
    assert_eq!(journey(&session).departure, None);
    session.break_stones();
    session.room_mut().party[Body::Earth].wounds = 40;
    knock(&mut session, Door::ONWARD);
    go_on(&mut session);
    assert_eq!((stop(&session), wounds(&session)), (3, [0, 40, 0]));
    go_on(&mut session);
    assert_eq!(wounds(&session), [0, 32, 0]);
}

#[test]
fn they_come_into_a_room_with_their_backs_to_its_door_and_can_turn_to_it() {
    for (stop, inward) in [(2, Direction::Up), (9, Direction::Right)] {
        let mut session = on_route(stop, 0);
        session.wait(2);
        assert_eq!(session.room().bodies.0.clone().map(|body| body.facing), [inward; 3]);
        session.press(&[Key::Down], 1);
        assert_eq!(session.room().bodies.0.clone().map(|body| body.facing), [Direction::Down; 3]);
    }
}

#[test]
fn what_is_cleared_can_be_walked_back_through() {
    let mut session = on_route(2, 0);
    for _ in 0..2 {
        pass_through(&mut session);
    }
    session.break_stones();
    knock(&mut session, Door::BACK);
    go_on(&mut session);
    assert!(session.march().is_some_and(|march| march.is_safe() && march.is_going_back()));
    session.press(&[Key::Left], 13);

    let sim = session.room();
    assert!(stop(&session) == 2 && sim.are_doors_open() && sim.stones_left() == 0 && sim.foes.is_empty());
    let tiles = sim.bodies.0.clone().map(|body| body.tile);
    assert!(tiles.is_sorted_by_key(|tile| tile.x) && tiles.iter().all(|tile| tile.x > 20), "{tiles:?}");
}

#[test]
fn there_is_no_way_out_behind_the_start() {
    let mut session = on_route(1, 0);
    go_on(&mut session);
    session.break_stones();
    knock(&mut session, Door::BACK);
    go_on(&mut session);
    go_on(&mut session);
    for _ in 0..12 {
        session.wait(5);
        session.press(&[Key::Left], 1);
    }
    assert_eq!((stop(&session), session.march().unwrap().heading), (0, Direction::Right));
}

#[test]
fn a_party_that_falls_wakes_whole_at_the_last_camp_or_the_start() {
    let mut session = on_route(2, 0);
    for body in Body::ALL {
        session.room_mut().party.on(body).fall();
    }
    go_on(&mut session);
    assert_eq!((stop(&session), wounds(&session), session.outcome().is_some()), (0, [0; 3], false));

    let mut session = on_route(7, 0);
    session.wait(5);
    session.press(&[Key::Right], 1);
    go_on(&mut session);
    for body in Body::ALL {
        session.march_mut().party.on(body).fall();
    }
    session.wait(12);
    assert_eq!((stop(&session), journey(&session).falls, wounds(&session)), (7, 1, [0; 3]));
}

#[test]
fn in_every_room_each_body_can_reach_the_doors_and_somebody_each_stone_and_chest() {
    let content = content();
    for world_room in route(0).rooms {
        let name = world_room.title;
        let Some(room) = world_room.room else { continue };
        let reach = Body::ALL.map(|body| {
            let bears_her = |&(tile, ground): &(Tile, Ground)| {
                ground.is_firm() && !room.chests.contains(&tile)
                    || ground == content.cast.bodies[body].crosses
            };
            TileSet::from_iter([room.starts.unwrap()[body]])
                .spread(room.tiles().filter(bears_her).map(|(tile, _)| tile).collect())
        });
        let touches = |seen: &TileSet, goal: Tile| seen.iter().any(|tile| tile.steps_to(goal) == 1);
        let mut doors = room.tiles().filter(|(_, ground)| matches!(ground, Ground::Door(_)));
        assert!(doors.all(|(door, _)| reach.iter().all(|seen| touches(seen, door))), "{name}");
        assert!(
            room.stones
                .iter()
                .chain(&room.chests)
                .all(|&stone| reach.iter().any(|seen| touches(seen, stone))),
            "{name}"
        );
    }
}

#[test]
fn a_bad_route_is_refused_at_its_line() {
    let good = files().text("content/route.ron").unwrap();
    for (from, to, cause) in [
        ("format: 2", "format: 3", "formats 1 and 2"),
        ("grade: 2", "grade: 6", "from 1 to 5"),
        ("teaches: true", "taeches: true", "taeches"),
        ("offer: Meal", "offer: Nap", "Nap"),
        ("\"cloister\"", "\"cloyster\"", "the nearest is `cloister`"),
        ("\"cloister\"", "\"ferry\"", "no `>`"),
        ("place: Camp", "place: Start", "one `Start`"),
    ] {
        let fault = load_route(&files_with("content/route.ron", good.replace(from, to)), 0, &content())
            .unwrap_err()
            .error;
        assert!(
            fault.cause.contains(cause) && good.lines().nth(fault.line - 1).unwrap().contains(from),
            "{fault:?}"
        );
    }
}

/// Returns the marked tiles, and those that a foe's shot has still to cross. A marcher's lane is safe well ahead of her.
fn dangers(session: &Session) -> TileSet {
    let sim = session.room();
    let mut tiles = TileSet::default();
    for foe in sim
        .foes
        .iter()
        .filter(|foe| matches!(foe.state, FoeState::Warning { .. } | FoeState::Charging { .. }))
    {
        let reach = if foe.attack(&sim.content).shape == AttackShape::Patrol { 3 } else { usize::MAX };
        tiles = tiles | sim.marked_by(foe).take(reach).map(|(tile, _)| tile).collect();
    }
    for shot in sim.shots.iter().filter(|shot| shot.owner().is_none()) {
        let flight = std::iter::successors(Some(shot.position), |&at| Some(at + shot.velocity));
        tiles = tiles | flight.take(shot.ticks_left.0 as usize).map(|at| at.tile()).collect();
    }
    tiles
}

#[test]
fn nothing_is_aimed_at_where_they_come_in_for_two_bars() {
    let stops = Place::along(&route(0)).count();
    for stop in (0..stops).filter(|&stop| on_route(stop, 0).sim().is_some()) {
        for seed in 0..8 {
            let mut session = on_route(stop, seed);
            for _ in 0..8 {
                let dangers = dangers(&session);
                assert!(
                    session.room().bodies.iter().all(|(_, body)| !dangers.contains(body.tile)),
                    "stop {stop}"
                );
                session.wait(1);
            }
        }
    }
}

#[test]
fn foes_grow_with_each_fight_that_has_been_won() {
    let [first, second] = [2, 4].map(|stop| on_route(stop, 0));
    let growth = first.content.rules.foes.expedition_growth;
    assert_eq!([&first, &second].map(|session| session.party().difficulty.damage), [0, growth.damage]);
    let foe = &second.room().foes[0].character;
    assert!(growth.hp > 0 && foe.max_hp() == crate::units::raised(foe.class().hp, growth.hp.into()));
}

#[test]
fn walking_into_every_hazard_of_a_hallway_hurts_but_fells_nobody() {
    let mut session = on_route(3, 0);
    for her in &mut session.place.party_mut().members.0 {
        her.wounds = her.max_hp() / 2;
    }
    session.wait(31);
    let least = session.content.rules.hallway.least_hp;
    assert!(session.party().members.0.iter().all(|her| her.hp() == her.max_hp() * least / 100));
    session.wait(4);
    assert_eq!(session.room().party.least_hp, 0);
}
