//! The route's rooms, fought through with the usual keys by a plain player who moves one body a beat.

use hecatia_engine::input::{Button, EventKind, Key};

use crate::demo::Demo;
use crate::journey::Place;
use crate::rules::{Beats, Body, Direction, Micros, Ticks, Tile};
use crate::screens::Game;
use crate::sim::{Doing, Outcome, Sim};
use crate::storage;

/// The player sees nothing that happens later than this before a beat.
const REACTION: Micros = Micros::from_millis(250);
const PATIENCE: i64 = 240;

fn rooms() -> Vec<usize> {
    let route = storage::route().unwrap();
    (0..route.stops.len()).filter(|&stop| matches!(route.stops[stop].place, Place::Room(_))).collect()
}

/// The pink tiles, and those that a foe's shot has still to cross.
fn dangers(sim: &Sim) -> Vec<Tile> {
    let attackers = sim.foes.iter().filter(|foe| foe.doing != Doing::Roaming);
    let mut tiles: Vec<_> = attackers.flat_map(|foe| sim.marked_by(foe)).map(|(tile, _)| tile).collect();
    for shot in sim.shots.iter().filter(|shot| shot.owner.is_none()) {
        let flight = std::iter::successors(Some(shot.position), |&at| Some(at + shot.velocity));
        tiles.extend(flight.take(shot.ticks_left.0 as usize).map(|at| at.tile()));
    }
    tiles
}

/// How far `body` is from the nearest tile that `is_goal`, and the way to it. She fights through foes.
fn way_to(sim: &Sim, body: Body, is_goal: impl Fn(Tile) -> bool) -> Option<(usize, Direction)> {
    let is_open = |tile| {
        let ground = sim.room.ground(tile);
        (ground.is_firm() || ground == sim.content.bodies[body].crosses)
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
                seen.push((next, steps + 1, Some(first)));
            }
        }
        done += 1;
    }
    None
}

/// Whoever is in danger steps out of it. Otherwise the nearest walks up to a stone and strikes it.
fn choose(sim: &Sim) -> Option<(Body, Direction)> {
    let (dangers, tile_of) = (dangers(sim), |body: Body| sim.bodies[body].tile);
    let is_stone = |tile| sim.stones.iter().any(|stone| stone.tile == tile && stone.is_whole());
    let is_safe =
        |tile| !dangers.contains(&tile) && !is_stone(tile) && sim.foes.iter().all(|foe| foe.tile != tile);
    let standing = Body::ALL.into_iter().filter(|&body| sim.bodies[body].is_standing());
    let mut threatened = standing.clone().filter(|&body| dangers.contains(&tile_of(body)));
    threatened.find_map(|body| Some((body, way_to(sim, body, is_safe)?.1))).or_else(|| {
        let errands = standing.filter_map(|body| Some((body, way_to(sim, body, is_stone)?)));
        let (body, (_, way)) = errands.min_by_key(|&(_, (steps, _))| steps)?;
        (!dangers.contains(&tile_of(body).toward(way))).then_some((body, way))
    })
}

/// Plays until the room ends, and gives the beats that it took and the hurts that it cost.
fn fight(game: &mut Game) -> (i64, usize) {
    let (pulse, mut hurts) = (game.session.pulse, Vec::new());
    for beat in 1..PATIENCE {
        let on_beat = pulse.time_of(Beats(beat).ticks());
        game.advance(on_beat - REACTION);
        hurts.extend(game.sim().bodies.iter().filter_map(|(body, state)| Some((body, state.hurt_at?))));
        if game.sim().outcome.is_some() {
            hurts.sort_by_key(|&(body, at)| (body as usize, at));
            hurts.dedup();
            return (beat, hurts.len());
        }
        let Some((body, way)) = choose(game.sim()) else { continue };
        let keys = [
            [Key::KeyZ, Key::KeyX, Key::KeyC][body as usize],
            [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight][way as usize],
        ];
        keys.into_iter().for_each(|key| game.handle(on_beat, EventKind::Pressed(Button::Key(key))));
        let lifted = on_beat + pulse.time_of(Ticks::QUARTER_BEAT);
        keys.into_iter().for_each(|key| game.handle(lifted, EventKind::Released(Button::Key(key))));
    }
    panic!("the fight is not over after {PATIENCE} beats");
}

#[test]
fn every_room_is_won_from_its_door_one_body_at_a_time_even_with_one_heart_each() {
    for (stop, hearts) in rooms().into_iter().flat_map(|stop| [(stop, 6), (stop, 1)]) {
        for seed in 0..8 {
            let (mut game, _) = Demo::on_route(stop, seed).unwrap();
            game.sim_mut().bodies.0.iter_mut().for_each(|body| body.hp = hearts);
            let (beats, hurts) = fight(&mut game);
            let is_won = matches!(game.sim().outcome, Some((Outcome::Won, _)));
            assert!(is_won && hurts <= 3, "stop {stop}, seed {seed}: {hurts} hurts in {beats} beats");
        }
    }
}

#[test]
fn nothing_is_aimed_at_where_they_come_in_for_three_bars() {
    for (stop, seed) in rooms().into_iter().flat_map(|stop| (0..8).map(move |seed| (stop, seed))) {
        let (mut game, _) = Demo::on_route(stop, seed).unwrap();
        for beat in 0..=12 {
            game.advance(game.session.pulse.time_of(Beats(beat).ticks()));
            let dangers = dangers(game.sim());
            assert!(game.sim().bodies.iter().all(|(_, body)| !dangers.contains(&body.tile)), "stop {stop}");
        }
    }
}
