//! The route's rooms, fought through with the usual keys by a plain player who moves one body a beat.

use hecatia_engine::input::{Button, EventKind, Key};

use crate::content::{AttackShape, Stat};
use crate::journey::Place;
use crate::party::{EventSubject, PartyEvent, PartyEventKind};
use crate::room::{Foe, FoeState, RoomSim};
use crate::testing::on_route;
use crate::units::{Beats, Body, Direction, Micros, Ticks, Tile};
use hecatia_client::screens::Game;
use hecatia_client::storage;

/// The player sees nothing that happens later than this before a beat.
const REACTION: Micros = Micros::from_millis(250);
const PATIENCE: i64 = 400;

fn rooms() -> Vec<usize> {
    let route = storage::route(0).unwrap();
    let is_top_down = |place| matches!(place, Place::Room(room) if route.rooms[room].room.is_some());
    Place::along(&route).enumerate().filter(|&(_, place)| is_top_down(place)).map(|(stop, _)| stop).collect()
}

/// The pink tiles, and those that a foe's shot has still to cross. A marcher's lane is safe well ahead of her.
fn dangers(sim: &RoomSim) -> Vec<Tile> {
    let attackers = sim
        .foes
        .iter()
        .filter(|foe| matches!(foe.state, FoeState::Warning { .. } | FoeState::Charging { .. }));
    let reach =
        |foe: &Foe| if foe.attack(&sim.content).shape == AttackShape::Patrol { 3 } else { usize::MAX };
    let mut tiles: Vec<_> =
        attackers.flat_map(|foe| sim.marked_by(foe).take(reach(foe))).map(|(tile, _)| tile).collect();
    for shot in sim.shots.iter().filter(|shot| shot.owner().is_none()) {
        let flight = std::iter::successors(Some(shot.position), |&at| Some(at + shot.velocity));
        tiles.extend(flight.take(shot.ticks_left.0 as usize).map(|at| at.tile()));
    }
    tiles
}

/// How far `body` is from the nearest tile that `is_goal`, and the way to it. She fights through any foe without armour.
fn way_to(sim: &RoomSim, body: Body, is_goal: impl Fn(Tile) -> bool) -> Option<(usize, Direction)> {
    let is_open = |tile| {
        let ground = sim.room.ground(tile);
        (ground.is_firm() || ground == sim.content.cast.bodies[body].crosses)
            && !sim.room.chests.contains(&tile)
            && !sim.foes.iter().any(|foe| foe.tile == tile && foe.character.protection() > 0)
            && sim.bodies.iter().all(|(_, sister)| sister.tile != tile)
    };
    let (mut seen, mut done) = (vec![(sim.bodies[body].tile, 0, None)], 0);
    while let Some(&(tile, steps, first)) = seen.get(done) {
        for way in Direction::ALL {
            let (next, first) = (tile.toward(way), first.unwrap_or(way));
            if is_open(next) && seen.iter().all(|&(other, ..)| other != next) {
                if is_goal(next) {
                    return Some((steps, first));
                }
                if !sim.mini_boss().is_some_and(|foe| foe.covers(next)) {
                    seen.push((next, steps + 1, Some(first)));
                }
            }
        }
        done += 1;
    }
    None
}

/// Whoever is in danger steps out of it. Otherwise the nearest walks up to a stone or a mini boss and strikes it.
fn choose(sim: &RoomSim) -> Option<(Body, Direction)> {
    let (dangers, tile_of) = (dangers(sim), |body: Body| sim.bodies[body].tile);
    let is_goal = |tile| {
        sim.stones.iter().any(|stone| stone.tile == tile && stone.is_whole())
            || sim.mini_boss().is_some_and(|foe| foe.covers(tile))
    };
    let is_safe =
        |tile| !dangers.contains(&tile) && !is_goal(tile) && sim.foes.iter().all(|foe| !foe.covers(tile));
    let standing = sim.party.standing();
    let mut threatened = standing.clone().filter(|&body| dangers.contains(&tile_of(body)));
    threatened.find_map(|body| Some((body, way_to(sim, body, is_safe)?.1))).or_else(|| {
        let errands = standing.filter_map(|body| Some((body, way_to(sim, body, is_goal)?)));
        let is_open =
            |&(body, (_, way)): &(Body, (usize, Direction))| !dangers.contains(&tile_of(body).toward(way));
        errands.filter(is_open).min_by_key(|&(_, (steps, _))| steps).map(|(body, (_, way))| (body, way))
    })
}

/// Plays until the room ends, and gives the beats that it took and the hurts that it cost.
pub fn fight(game: &mut Game) -> (i64, usize) {
    let (grid, first, mut hurts) =
        (game.session.grid, game.session.grid.tick_at(game.session.now).beat().0, 0);
    for beat in first + 1..first + PATIENCE {
        let on_beat = grid.time_of(Beats(beat).ticks());
        game.advance(on_beat - REACTION);
        let is_hers = |events: &&PartyEvent| matches!(events.subject, EventSubject::Body(_));
        hurts += game
            .sim()
            .party
            .events
            .iter()
            .filter(is_hers)
            .filter(|events| matches!(events.kind, PartyEventKind::Hurt { .. }))
            .count();
        game.clear_events();
        if game.sim().outcome.is_some() || game.sim().are_doors_open() {
            return (beat - first, hurts);
        }
        let Some((body, way)) = choose(game.sim()) else { continue };
        let keys = [
            [Key::KeyZ, Key::KeyX, Key::KeyC][body as usize],
            [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight][way as usize],
        ];
        keys.into_iter().for_each(|key| game.handle(on_beat, EventKind::Pressed(Button::Key(key))));
        let lifted = on_beat + grid.time_of(Ticks::QUARTER_BEAT);
        keys.into_iter().for_each(|key| game.handle(lifted, EventKind::Released(Button::Key(key))));
    }
    panic!("the fight is not over after {PATIENCE} beats");
}

#[test]
fn every_room_is_won_one_body_at_a_time_with_no_items_and_an_ordinary_one_even_if_any_hit_would_fell_her() {
    for (stop, seed) in rooms().into_iter().flat_map(|stop| (0..8).map(move |seed| (stop, seed))) {
        let (mut game, _) = on_route(stop, seed);
        let is_ordinary = game.sim().mini_boss().is_none();
        for her in game.sim_mut().party.members.0.iter_mut().filter(|_| is_ordinary) {
            (her.wounds, her.own[Stat::DeathBlow as usize]) = (her.max_hp() - 1, 0);
        }
        let (beats, hurts) = fight(&mut game);
        assert!(
            game.sim().are_doors_open() && hurts <= 3,
            "stop {stop}, seed {seed}: {hurts} hurts in {beats} beats"
        );
    }
}

#[test]
fn nothing_is_aimed_at_where_they_come_in_for_two_bars() {
    for (stop, seed) in rooms().into_iter().flat_map(|stop| (0..8).map(move |seed| (stop, seed))) {
        let (mut game, _) = on_route(stop, seed);
        for beat in 0..8 {
            game.advance(game.session.grid.time_of(Beats(beat).ticks()));
            let dangers = dangers(game.sim());
            assert!(game.sim().bodies.iter().all(|(_, body)| !dangers.contains(&body.tile)), "stop {stop}");
        }
    }
}
