mod fights;

use hecatia_engine::input::{Button, EventKind, Key};

use super::*;
use crate::content::Circumstance;
use crate::hallway::HallwayPatterns;
use crate::party::{EventSubject, PartyEventKind};
use crate::testing::{content, on_route};
use crate::units::{Body, Direction, Ground, HungerLevel, Micros, Tile};
use crate::world::Room;
use hecatia_client::demo::Demo;
use hecatia_client::screens::Game;
use hecatia_client::storage;

fn journey(game: &Game) -> &Journey {
    game.session.journey.as_ref().unwrap()
}

/// How far along the route they are.
fn stop(game: &Game) -> usize {
    Place::along(&journey(game).world).position(|place| place == journey(game).at).unwrap()
}

fn is_among_hazards(game: &Game) -> bool {
    game.session.march().is_some_and(|march| !march.is_safe())
}

fn is_at_the_end(game: &Game) -> bool {
    journey(game).at == Place::Room(journey(game).world.exit)
}

fn segments_ahead(game: &Game) -> [u32; 2] {
    journey(game).ways_ahead().map(|way| journey(game).world.segments(way))
}

fn wait(game: &mut Game, beats: i64) {
    game.advance(game.session.now + game.session.grid.time_of(Beats(beats).ticks()));
}

fn hold(game: &mut Game, keys: &[Key], beats: i64) {
    keys.iter().for_each(|&key| game.handle(game.session.now, EventKind::Pressed(Button::Key(key))));
    wait(game, beats);
    keys.iter().for_each(|&key| game.handle(game.session.now, EventKind::Released(Button::Key(key))));
}

/// Plays any cues until they are somewhere else, and gives the beats that it took.
fn go_on(game: &mut Game) -> i64 {
    let (from, mut keys) = (journey(game).arrival, Demo::perform(&game.session));
    for _ in 0..64 {
        if journey(game).arrival != from {
            assert_eq!((journey(game).arrival.at + game.session.lag.ticks()).0 % Beats::BAR.ticks().0, 0);
            return (journey(game).arrival.at - from.at).beat().0;
        }
        keys.play_until(game.session.now + Micros::from_millis(500), game);
    }
    panic!("they never left {:?}", journey(game).at);
}

fn break_stones(game: &mut Game) {
    game.sim_mut().stones.iter_mut().for_each(|stone| stone.hp = 0);
    game.sim_mut().foes.clear();
    wait(game, 1);
}

fn wounds(game: &Game) -> [i32; 3] {
    game.session.party().members.0.each_ref().map(|her| her.wounds)
}

/// Leaves the present stop by the way onward, however it has to be left. Gives the beats that it took.
fn pass_through(game: &mut Game) -> i64 {
    match journey(game).at {
        Place::Hallway { .. } => {}
        Place::Room(_) if game.session.sim().is_some() => {
            break_stones(game);
            assert!(game.session.outcome().is_none());
            knock(game, Door::ONWARD);
        }
        Place::Room(_) => {
            wait(game, 5);
            // A pause must not put the bar lines out.
            for _ in 0..2 {
                hold(game, &[Key::Escape], 3);
            }
            wait(game, 4);
            hold(game, &[Key::ArrowRight], 1);
        }
    }
    go_on(game)
}

/// Puts Moon before `door`, and steps her toward it.
fn knock(game: &mut Game, door: Door) {
    let sim = game.sim_mut();
    let tile = sim.room.door(door).unwrap();
    let way = sim.room.outward(tile);
    sim.bodies[Body::Moon].tile = tile - way.offset();
    hold(
        game,
        &[Key::KeyC, [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight][way as usize]],
        1,
    );
}

#[test]
fn the_route_is_played_to_its_end_with_every_change_on_a_bar_line() {
    let (mut game, _) = on_route(0, 3);
    while !is_at_the_end(&game) {
        let is_hallway = is_among_hazards(&game);
        game.session.place.party_mut().members.0.iter_mut().for_each(|her| her.hunger = Default::default());
        assert!(pass_through(&mut game) == 32 || !is_hallway);
    }
    break_stones(&mut game);
    knock(&mut game, Door::EXIT);
    wait(&mut game, 2);
    assert!(game.is_over());
    assert_eq!((journey(&game).clean_runs, journey(&game).segments, journey(&game).falls), (9, 47, 0));
    assert_eq!(segments_ahead(&on_route(0, 3).0), [16, 47]);
}

#[test]
fn a_hero_who_walks_unfed_is_hungry_on_segment_24_very_hungry_on_29_and_at_deaths_door_on_32() {
    let (mut game, _) = on_route(0, 3);
    let (mut keys, mut arrival, mut told) =
        (Demo::perform(&game.session), journey(&game).arrival, Vec::new());
    while !game.session.party()[Body::Earth].is(Circumstance::DeathsDoor) {
        if is_among_hazards(&game) {
            if std::mem::replace(&mut arrival, journey(&game).arrival) != arrival {
                keys = Demo::perform(&game.session);
            }
            keys.play_until(game.session.now + Micros::from_millis(500), &mut game);
        } else {
            pass_through(&mut game);
        }
        let segment = journey(&game).segments + game.session.march().map_or(0, |march| march.tally.segments);
        let hers = game
            .session
            .party()
            .events
            .iter()
            .filter(|events| events.subject == EventSubject::Body(Body::Earth));
        told.extend(
            hers.filter(|events| {
                matches!(events.kind, PartyEventKind::Hungered(_) | PartyEventKind::AtDeathsDoor)
            })
            .map(|events| (segment, events.kind)),
        );
        game.clear_events();
    }
    let [hungry, very, starving] = HungerLevel::ALL.map(PartyEventKind::Hungered);
    assert_eq!(told, [(24, hungry), (29, very), (32, starving), (32, PartyEventKind::AtDeathsDoor)]);
}

#[test]
fn scouting_shows_the_rooms_one_link_away_and_warns_of_the_ways_to_them() {
    let (mut game, _) = on_route(2, 0);
    let party = game.session.place.party_mut();
    party.members.0.iter_mut().for_each(|her| her.own[crate::content::Stat::Scout as usize] = 0);
    party.perform(&[crate::content::ItemAction::Scout], Body::Moon);
    wait(&mut game, 1);
    assert_eq!([2, 3].map(|room| journey(&game).exploration.knows(room)), [true, false]);
    let warned = [(); 3].map(|()| {
        pass_through(&mut game);
        game.session.party().is_forewarned
    });
    assert_eq!(warned, [true, true, false]);
}

#[test]
fn an_open_chest_is_still_open_when_they_come_back() {
    let (mut game, _) = on_route(4, 0);
    let chest = game.sim().room.chests[0];
    game.sim_mut().opened.insert(chest);
    break_stones(&mut game);
    knock(&mut game, Door::BACK);
    go_on(&mut game);
    hold(&mut game, &[Key::ArrowRight], 1);
    wait(&mut game, 2);
    hold(&mut game, &[Key::ArrowRight], 1);
    wait(&mut game, 8);
    assert_eq!((stop(&game), game.sim().opened.iter().collect::<Vec<_>>()), (4, vec![chest]));
}

#[test]
fn a_door_is_shut_until_the_stones_are_broken_and_wounds_go_through_it() {
    let (mut game, _) = on_route(2, 0);
    knock(&mut game, Door::ONWARD);
    assert_eq!(journey(&game).departure, None);
    break_stones(&mut game);
    game.sim_mut().party[Body::Earth].wounds = 40;
    knock(&mut game, Door::ONWARD);
    go_on(&mut game);
    assert_eq!((stop(&game), wounds(&game)), (3, [0, 40, 0]));
    go_on(&mut game);
    assert_eq!(wounds(&game), [0, 32, 0]);
}

#[test]
fn they_come_into_a_room_with_their_backs_to_its_door_and_can_turn_to_it() {
    for (stop, inward) in [(2, Direction::Up), (9, Direction::Right)] {
        let (mut game, _) = on_route(stop, 0);
        wait(&mut game, 2);
        assert_eq!(game.sim().bodies.0.clone().map(|body| body.facing), [inward; 3]);
        hold(&mut game, &[Key::ArrowDown], 1);
        assert_eq!(game.sim().bodies.0.clone().map(|body| body.facing), [Direction::Down; 3]);
    }
}

#[test]
fn what_is_cleared_can_be_walked_back_through() {
    let (mut game, _) = on_route(2, 0);
    (0..2).for_each(|_| _ = pass_through(&mut game));
    break_stones(&mut game);
    knock(&mut game, Door::BACK);
    go_on(&mut game);
    assert!(game.session.march().is_some_and(|march| march.is_safe() && march.is_going_back()));
    hold(&mut game, &[Key::ArrowLeft], 13);

    let sim = game.sim();
    assert!(stop(&game) == 2 && sim.are_doors_open() && sim.stones_left() == 0 && sim.foes.is_empty());
    let tiles = sim.bodies.0.clone().map(|body| body.tile);
    assert!(tiles.is_sorted_by_key(|tile| tile.x) && tiles.iter().all(|tile| tile.x > 20), "{tiles:?}");
}

#[test]
fn there_is_no_way_out_behind_the_start() {
    let (mut game, _) = on_route(1, 0);
    go_on(&mut game);
    break_stones(&mut game);
    knock(&mut game, Door::BACK);
    go_on(&mut game);
    go_on(&mut game);
    for _ in 0..12 {
        wait(&mut game, 5);
        hold(&mut game, &[Key::ArrowLeft], 1);
    }
    assert_eq!((stop(&game), game.session.march().unwrap().heading), (0, Direction::Right));
}

#[test]
fn a_party_that_falls_wakes_whole_at_the_last_camp_or_the_start() {
    let (mut game, _) = on_route(2, 0);
    Body::ALL.into_iter().for_each(|body| game.sim_mut().party.on(body).fall());
    go_on(&mut game);
    assert_eq!((stop(&game), wounds(&game), game.is_over()), (0, [0; 3], false));

    let (mut game, _) = on_route(7, 0);
    wait(&mut game, 5);
    hold(&mut game, &[Key::ArrowRight], 1);
    go_on(&mut game);
    Body::ALL.into_iter().for_each(|body| game.march_mut().party.on(body).fall());
    wait(&mut game, 12);
    assert_eq!((stop(&game), journey(&game).falls, wounds(&game)), (7, 1, [0; 3]));
}

#[test]
fn in_every_room_each_body_can_reach_the_doors_and_somebody_each_stone_and_chest() {
    let content = content();
    for (name, text) in hecatia_assets::ROOMS {
        let room = Room::parse(text.text, &content).unwrap();
        let reach = Body::ALL.map(|body| {
            let (mut seen, mut done) = (vec![room.starts.unwrap()[body]], 0);
            while let Some(&tile) = seen.get(done) {
                for next in Direction::ALL.map(|way| tile.toward(way)) {
                    let ground = room.ground(next);
                    let bears_her = ground.is_firm() && !room.chests.contains(&next)
                        || ground == content.cast.bodies[body].crosses;
                    seen.extend((bears_her && !seen.contains(&next)).then_some(next));
                }
                done += 1;
            }
            seen
        });
        let touches = |seen: &Vec<Tile>, goal: Tile| seen.iter().any(|tile| tile.steps_to(goal) == 1);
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
    let good = hecatia_assets::ROUTE.text;
    let rooms = hecatia_assets::ROOMS.map(|(name, text)| (name, Room::parse(text.text, &content()).unwrap()));
    for (from, to, cause) in [
        ("format: 1", "format: 2", "format 1"),
        ("grade: 2", "grade: 6", "from 1 to 5"),
        ("teaches: true", "taeches: true", "taeches"),
        ("offer: Meal", "offer: Nap", "Nap"),
        ("\"cloister\"", "\"cloyster\"", "the nearest is `cloister`"),
        ("\"cloister\"", "\"ferry\"", "no `>`"),
        ("place: Camp", "place: Start", "one `Start`"),
    ] {
        let book = storage::builtin(hecatia_assets::HALLWAYS, HallwayPatterns::parse).unwrap();
        let fault = parse_route(&good.replace(from, to), 0, &book, &rooms, &content()).unwrap_err();
        assert!(
            fault.cause.contains(cause) && good.lines().nth(fault.line - 1).unwrap().contains(from),
            "{fault:?}"
        );
    }
}

#[test]
fn a_plain_player_who_buys_what_the_shop_advises_and_one_for_thieves_finishes_the_route_never_hungry() {
    let food = content().item_named("food").unwrap();
    for seed in 0..3 {
        let (mut game, _) = on_route(0, seed);
        loop {
            let (has_shop, [to_camp, _]) = (journey(&game).has_shop(), segments_ahead(&game));
            let party = game.session.place.party_mut();
            while has_shop
                && party.meals() <= party.plans(to_camp).0.iter().map(|plan| plan.safe_minimum).sum()
            {
                party.buy(food).unwrap();
            }
            let next = if is_among_hazards(&game) { 4 } else { 1 };
            for body in Body::ALL {
                let party = game.session.place.party_mut();
                assert!(party[body].hunger.level().is_none(), "seed {seed}: {body:?}");
                if to_camp > 0 && party.plans(next)[body].safe_minimum > 0 {
                    party.feed(body).unwrap();
                }
            }
            if game.session.sim().is_some() {
                fights::fight(&mut game);
            }
            if is_at_the_end(&game) {
                break;
            }
            pass_through(&mut game);
        }
        knock(&mut game, Door::EXIT);
        assert_eq!(
            (game.session.outcome().map(|it| it.0), journey(&game).falls),
            (Some(Outcome::Won), 0),
            "seed {seed}"
        );
    }
}
