mod fights;

use hecatia_engine::input::{Button, EventKind, Key};

use super::*;
use crate::demo::Demo;
use crate::hallway::Book;
use crate::rules::{Body, Direction, Micros, Tile, Trio};
use crate::screens::Game;
use crate::storage;
use crate::world::{Ground, Room};

fn journey(game: &Game) -> &Journey {
    game.session.journey.as_ref().unwrap()
}

fn wait(game: &mut Game, beats: i64) {
    game.advance(game.session.now + game.session.pulse.time_of(Beats(beats).ticks()));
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
    panic!("they never left {:?}", journey(game).stop().title);
}

fn break_stones(game: &mut Game) {
    game.sim_mut().stones.iter_mut().for_each(|stone| stone.hp = 0);
    wait(game, 1);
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
    let (mut game, _) = Demo::on_route(0, 3).unwrap();
    while !journey(&game).is_at_the_end() {
        match journey(&game).stop().place {
            Place::Hallway { .. } => assert_eq!(go_on(&mut game), 32),
            Place::Room(_) => {
                break_stones(&mut game);
                assert!(game.session.outcome().is_none());
                knock(&mut game, Door::Onward);
                go_on(&mut game);
            }
            Place::Start | Place::Camp => {
                wait(&mut game, 5);
                // A pause must not put the bar lines out.
                for _ in 0..2 {
                    hold(&mut game, &[Key::Escape], 3);
                }
                wait(&mut game, 4);
                hold(&mut game, &[Key::ArrowRight], 1);
                go_on(&mut game);
            }
        }
    }
    break_stones(&mut game);
    wait(&mut game, 1);
    assert!(game.is_over());
    assert_eq!((journey(&game).clean_runs, journey(&game).segments, journey(&game).falls), (4, 20, 0));
}

#[test]
fn a_door_is_shut_until_the_stones_are_broken_and_hearts_go_through_it() {
    let (mut game, _) = Demo::on_route(2, 0).unwrap();
    knock(&mut game, Door::Onward);
    assert_eq!(journey(&game).departure, None);
    break_stones(&mut game);
    game.sim_mut().bodies[Body::Earth].hp = 2;
    knock(&mut game, Door::Onward);
    go_on(&mut game);
    assert_eq!((journey(&game).at, game.session.site.party().hearts), (3, Trio([6, 2, 6])));
    go_on(&mut game);
    assert_eq!(game.session.site.party().hearts, Trio([6, 3, 6]));
}

#[test]
fn they_come_into_a_room_with_their_backs_to_its_door_and_can_turn_to_it() {
    for (stop, inward) in [(2, Direction::Up), (6, Direction::Right)] {
        let (mut game, _) = Demo::on_route(stop, 0).unwrap();
        wait(&mut game, 2);
        assert_eq!(game.sim().bodies.0.clone().map(|body| body.facing), [inward; 3]);
        hold(&mut game, &[Key::ArrowDown], 1);
        assert_eq!(game.sim().bodies.0.clone().map(|body| body.facing), [Direction::Down; 3]);
    }
}

#[test]
fn what_is_cleared_can_be_walked_back_through() {
    let (mut game, _) = Demo::on_route(2, 0).unwrap();
    break_stones(&mut game);
    knock(&mut game, Door::Onward);
    go_on(&mut game);
    go_on(&mut game);
    wait(&mut game, 6);
    hold(&mut game, &[Key::ArrowLeft], 1);
    go_on(&mut game);
    assert!(game.session.march().is_some_and(|march| march.is_safe() && march.is_going_back()));
    hold(&mut game, &[Key::ArrowLeft], 13);

    let sim = game.sim();
    assert!(journey(&game).at == 2 && sim.are_doors_open() && sim.stones_left() == 0 && sim.foes.is_empty());
    let tiles = sim.bodies.0.clone().map(|body| body.tile);
    assert!(tiles.is_sorted_by_key(|tile| tile.x) && tiles.iter().all(|tile| tile.x > 20), "{tiles:?}");
}

#[test]
fn there_is_no_way_out_behind_the_start() {
    let (mut game, _) = Demo::on_route(1, 0).unwrap();
    go_on(&mut game);
    break_stones(&mut game);
    knock(&mut game, Door::Back);
    go_on(&mut game);
    go_on(&mut game);
    for _ in 0..12 {
        wait(&mut game, 5);
        hold(&mut game, &[Key::ArrowLeft], 1);
    }
    assert_eq!((journey(&game).at, game.session.march().unwrap().heading), (0, Direction::Right));
}

#[test]
fn a_party_that_falls_wakes_whole_at_the_last_camp_or_the_start() {
    let (mut game, _) = Demo::on_route(2, 0).unwrap();
    game.sim_mut().bodies.0.iter_mut().for_each(|body| body.hp = 0);
    go_on(&mut game);
    assert_eq!(
        (journey(&game).at, game.session.site.party().hearts, game.is_over()),
        (0, Trio([6; 3]), false)
    );

    let (mut game, _) = Demo::on_route(4, 0).unwrap();
    wait(&mut game, 5);
    hold(&mut game, &[Key::ArrowRight], 1);
    go_on(&mut game);
    game.march_mut().party.hearts = Trio([1; 3]);
    wait(&mut game, 24);
    assert_eq!(
        (journey(&game).at, journey(&game).falls, game.session.site.party().hearts),
        (4, 1, Trio([6; 3]))
    );
}

#[test]
fn in_every_room_each_body_can_reach_the_doors_and_somebody_each_stone() {
    let content = Demo::temple(0).unwrap().0.content;
    for (name, text) in hecatia_assets::ROOMS {
        let room = Room::parse(text.text).unwrap();
        let reach = Body::ALL.map(|body| {
            let (mut seen, mut done) = (vec![room.starts[body]], 0);
            while let Some(&tile) = seen.get(done) {
                for next in Direction::ALL.map(|way| tile.toward(way)) {
                    let ground = room.ground(next);
                    let bears_her = ground.is_firm() || ground == content.bodies[body].crosses;
                    seen.extend((bears_her && !seen.contains(&next)).then_some(next));
                }
                done += 1;
            }
            seen
        });
        let touches = |seen: &Vec<Tile>, goal: Tile| seen.iter().any(|tile| tile.steps_to(goal) == 1);
        let mut doors = room.tiles().filter(|(_, ground)| matches!(ground, Ground::Door(_)));
        assert!(doors.all(|(door, _)| reach.iter().all(|seen| touches(seen, door))), "{name}");
        assert!(room.stones.iter().all(|&stone| reach.iter().any(|seen| touches(seen, stone))), "{name}");
    }
}

#[test]
fn a_bad_route_is_refused_at_its_line() {
    let good = hecatia_assets::ROUTE.text;
    let rooms = hecatia_assets::ROOMS.map(|(name, text)| (name, Room::parse(text.text).unwrap()));
    for (from, to, cause) in [
        ("format: 1", "format: 2", "format 1"),
        ("grade: 2", "grade: 6", "from 1 to 5"),
        ("teaches: true", "taeches: true", "taeches"),
        ("offer: Meal", "offer: Nap", "Nap"),
        ("\"cloister\"", "\"attic\"", "no room `attic`"),
        ("\"cloister\"", "\"sanctum\"", "no `>`"),
        ("place: Camp", "place: Start", "one `Start`"),
    ] {
        let book = storage::builtin(hecatia_assets::HALLWAYS, Book::parse).unwrap();
        let fault = Route::parse(&good.replace(from, to), book, &rooms).unwrap_err();
        assert!(
            fault.cause.contains(cause) && good.lines().nth(fault.line - 1).unwrap().contains(from),
            "{fault:?}"
        );
    }
}
