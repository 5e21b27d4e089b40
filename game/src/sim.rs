//! Plays a file of timed keys with no window.

use std::path::PathBuf;
use std::sync::Arc;

use hecatia_client::app::room_file;
use hecatia_client::profile::settings::Settings;
use hecatia_client::run::{GameMode, RunSetup};
use hecatia_client::{Assets, Error, Game, KeyScript, warn};
use hecatia_engine::music::Tempo;
use hecatia_sim::room::{Outcome, RoomSim};
use hecatia_sim::units::Beats;
use serde_json::{Map, Value, json};

use super::{grid_of, parse_bpm, say};

/// It plays on for this long after the last key.
const TAIL: Beats = Beats(4);

#[derive(clap::Args)]
pub struct Options {
    /// The room file, or a .tmx from Tiled
    #[arg(long, value_name = "FILE")]
    room: PathBuf,
    /// Lines of `MILLISECONDS down|up KEY`
    #[arg(long, value_name = "FILE")]
    keys: PathBuf,
    /// Beats a minute
    #[arg(long, value_name = "N", value_parser = parse_bpm, default_value = "120")]
    bpm: Tempo,
    /// Decides the foes' choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play with the scheme, options and keys in this file, not the usual ones
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(assets: &Arc<Assets>, options: &Options) -> Result<(), Error> {
    let grid = grid_of(options.bpm);
    let room = assets.data.read_room(&options.room)?;
    if let Some(warning) = room_file::warning(&options.room, &room, &assets.data) {
        warn(format_args!("warning: {warning}"));
    }
    let setup = RunSetup::new(&assets.data, GameMode::Room(room.into()), grid, options.seed);
    let mut keys = KeyScript::read(&options.keys)?;
    let settings = options.settings.as_deref().map(Settings::read).transpose()?;
    let mut game = Game::new(assets.clone(), setup, keys.start()).with_settings(settings.unwrap_or_default());
    let stride = grid.time_of(TAIL.ticks());
    let end = keys.end() + grid.time_of(TAIL.ticks());
    while game.run.session.now < end {
        keys.play_until(end.min(game.run.session.now + stride), &mut game);
        game.clear_events();
    }
    game.run.session.sim().map_or(Ok(()), |sim| if options.json { say(as_json(sim)) } else { describe(sim) })
}

fn as_json(sim: &RoomSim) -> Value {
    let bodies = sim.bodies.iter().map(|(body, state)| {
        let fields =
            json!({"x": state.tile.x, "y": state.tile.y, "facing": state.facing.name(), "hp": sim.party[body].hp()});
        (body.name().to_owned(), fields)
    });
    let groove = &sim.party.groove;
    json!({"bodies": Map::from_iter(bodies), "stones": sim.stones_left(), "outcome": outcome(sim), "groove": {"level": groove.level() + 1, "chain": groove.chain, "accents": groove.tally.accents, "trinities": groove.tally.trinities}})
}

fn describe(sim: &RoomSim) -> Result<(), Error> {
    for (body, state) in sim.bodies.iter() {
        let x = state.tile.x;
        let y = state.tile.y;
        let facing = state.facing.name();
        let hp = sim.party[body].hp();
        say(format_args!("{body:?} is at ({x}, {y}), facing {facing}, with {hp} HP."))?;
    }
    say(format_args!("Stones left: {}. Outcome: {}.", sim.stones_left(), outcome(sim)))
}

fn outcome(sim: &RoomSim) -> &'static str {
    match sim.outcome {
        None => "playing",
        Some((Outcome::Won, _)) => "won",
        Some((Outcome::Lost, _)) => "lost",
    }
}
