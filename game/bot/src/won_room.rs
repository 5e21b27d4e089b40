//! Plays a room that has been won: its keys and chests, and then the door that the arrows point to.
//!
//! A bot dashes. It walks only under rules that have no dash.

use hecatia_client::Game;
use hecatia_client::input::Action;
use hecatia_client::screens::play::dash::dash_action;
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Body, DistanceField, Door, TileSet};
use hecatia_sim::world::PickupKind;

use super::chord::Chord;
use super::floor;
use super::presser::KeyPresser;

/// Dashes to the door that the gold arrows point at. Returns false if the bot must play some other way.
pub fn dash(game: &Game, sim: &RoomSim, presser: &mut KeyPresser) -> bool {
    let Some(journey) = game.run.session.journey.as_ref().filter(|_| sim.are_doors_open()) else {
        return false;
    };
    let door = journey.guided_door().unwrap_or(Door::EXIT);
    match game.run.dash_doors().find(|it| it.door == door) {
        Some(wanted) if game.run.dash_door() != Some(wanted) => presser.tap(Action::Go(wanted.side), game),
        Some(_) => presser.tap(dash_action(game.input.last_device, &game.state()), game),
        None => return sim.content.rules.travel.dash.is_some() && !sim.is_ready_to_dash(),
    }
    true
}

/// Returns the tiles to step on, or into, next.
pub fn wanted(game: &Game, sim: &RoomSim) -> TileSet {
    let prizes = sim
        .pickups_left()
        .filter(|pickup| !matches!(pickup.gift, PickupKind::Item(_)))
        .map(|pickup| pickup.tile);
    let prizes = prizes.chain(sim.room.chests.iter().copied()).collect::<TileSet>() - sim.opened;
    let Some(journey) = game.run.session.journey.as_ref().filter(|_| prizes.is_empty()) else {
        return prizes;
    };
    let door = journey.guided_door().unwrap_or(Door::EXIT);
    sim.room.tiles().filter(|(_, ground)| ground.door() == Some(door)).map(|(tile, _)| tile).collect()
}

/// Moves the nearest body that is standing, since a fallen one can open nothing.
pub fn choose(game: &Game, sim: &RoomSim) -> Option<Chord> {
    let wanted = wanted(game, sim);
    let command = |body: Body| {
        let field = DistanceField::to(wanted, floor::walkable(sim, body) - floor::sisters(sim, body));
        let here = sim.bodies[body].tile;
        Some((field.at(here), Chord::of(body, field.downhill(here)?)))
    };
    sim.party.standing().filter_map(command).min_by_key(|command| command.0).map(|command| command.1)
}
