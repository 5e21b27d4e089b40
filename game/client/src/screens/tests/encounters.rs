use std::sync::Arc;

use hecatia_data::WorldSource;
use hecatia_sim::journey::Place;
use hecatia_worldgen::WorldParams;

use super::*;
use crate::screens::Menu;
use crate::screens::charm_pick::CharmPickScreen;
use crate::screens::encounter::{EncounterBodyMenu, EncounterMenu, EncounterReply};

fn wait(game: &mut Game, millis: i64) {
    for _ in 0..millis / 20 {
        game.advance(game.run.session.now + Micros::from_millis(20));
    }
}

/// Walks into a rest that has the named encounter.
fn arriving_at(name: &str) -> Game {
    let data = &assets().data;
    let worlds =
        (0..).map(|seed| data.world(WorldSource::Generated(WorldParams { seed, ..WorldParams::default() })));
    let is_it =
        |it: &hecatia_sim::world::Room| it.encounter.is_some_and(|it| !it.is_return) && it.puzzle.is_none();
    let (mut world, room) = worlds
        .flatten()
        .find_map(|world| {
            Some(((*world).clone(), world.rooms.iter().position(|it| it.room.iter().any(is_it))?))
        })
        .unwrap();
    let layout = world.rooms[room].room.as_mut().unwrap();
    layout.encounter.as_mut().unwrap().id = data.content.encounter_named(name).unwrap();
    layout.amenity = None;
    Demo::arriving(&assets(), &Arc::new(world), Place::Room(room)).0
}

/// Stops once the encounter's screen takes presses.
pub fn meeting_with(name: &str) -> Game {
    let mut game = arriving_at(name);
    wait(&mut game, 2600);
    assert!(game.screens.top_is::<Menu<EncounterMenu>>());
    game
}

#[test]
fn a_choice_is_made_for_one_body_with_arrows_and_confirm_and_can_be_backed_out_of() {
    let mut game = meeting_with("orin");
    tap(&mut game, "Escape Enter");
    assert!(game.screens.top_is::<Menu<EncounterBodyMenu>>());
    tap(&mut game, "Left Enter");
    assert!(game.screens.top_is::<Menu<EncounterMenu>>());
    tap(&mut game, "Enter Right Right Enter");
    assert!(game.screens.top_is::<Menu<EncounterReply>>());
    assert_eq!(Body::ALL.map(|body| game.run.session.party()[body].wounds), [0, 0, 30]);
    tap(&mut game, "Enter");
    wait(&mut game, 4000);
    assert!(game.screens.is_empty());
}

#[test]
fn what_is_too_dear_is_refused_and_a_charm_that_is_bought_is_picked_at_once() {
    let mut game = meeting_with("chimata");
    tap(&mut game, "Down Enter");
    assert!(game.screens.top_is::<Menu<EncounterMenu>>());
    tap(&mut game, "Up Enter Enter");
    wait(&mut game, 40);
    assert!(game.screens.top_is::<CharmPickScreen>());
}

#[test]
fn a_player_who_dashes_at_once_still_meets_her_and_her_mashing_chooses_nothing() {
    let mut game = arriving_at("chimata");
    let room = game.run.session.journey.as_ref().unwrap().room;
    let mut presses_since = 0;
    for _ in 0..100 {
        tap(&mut game, "Space");
        wait(&mut game, 100);
        presses_since += i32::from(!game.screens.is_empty());
        if presses_since == 6 {
            break;
        }
    }
    let journey = game.run.session.journey.as_ref().unwrap();
    assert!(game.screens.top_is::<Menu<EncounterMenu>>() && game.sim().dash.is_some());
    assert!(journey.room == room && journey.exploration.answers.is_empty());
}
