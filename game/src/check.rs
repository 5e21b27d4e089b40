//! Loads everything that the game would and runs the solver, so that a mistake in a mod shows before anybody plays it.

use std::path::PathBuf;

use hecatia_client::app::room_file;
use hecatia_client::{Assets, Error};
use hecatia_data::{GameData, WorldSource};
use hecatia_engine::rayon::{self, prelude::*};
use hecatia_sim::units::Aspect;
use hecatia_solver::{check_puzzle, check_trio, check_world};
use hecatia_worldgen::WorldParams;

use super::say;
use super::world_flags::as_flags;

/// Two of each size, the campaign among them.
const SAMPLE_WORLDS: u64 = 72;

#[derive(clap::Args)]
pub struct Options {
    /// A folder laid out as `assets` is. It is laid over the game, and over any mods of --assets. Or a room file, or a .tmx
    #[arg(value_name = "DIR|FILE")]
    path: PathBuf,
}

impl Options {
    /// Returns the mod to check, unless it is a room.
    pub fn folder(&self) -> Option<PathBuf> {
        (!self.path.is_file()).then(|| self.path.clone())
    }
}

pub fn run(assets: &Assets, options: &Options) -> Result<(), Error> {
    if options.folder().is_none() {
        room_file::check_winnable(&options.path, &assets.data.read_room(&options.path)?, &assets.data)?;
        return say("The room is sound, and can be won.");
    }
    let (loaded, solved) =
        rayon::join(|| hecatia_client::app::check::everything(assets), || solve(&assets.data));
    loaded?;
    for warning in hecatia_client::app::check::missing_characters(assets)? {
        say(format_args!("Warning: {warning}"))?;
    }
    solved?;
    let content = &assets.data.content;
    let foes = content.cast.foes.len();
    let effects = content.effects.effects.len();
    let items = content.items.items.len();
    say(format_args!("The content is sound: {foes} foes, {effects} effects and {items} items."))
}

/// Any of the mod's files may be to blame for what the solver finds, so an error names its folder.
fn solve(data: &GameData) -> Result<(), Error> {
    let folder = data.files.folders().pop().unwrap_or_default();
    let puzzle = data.generator.puzzles.par_iter().find_map_first(|prefab| {
        let problem = check_puzzle(&prefab.alone_in_a_room(), &data.content).err()?;
        Some(Error::file(&folder, format_args!("the puzzle `{}`: {problem}", prefab.name)))
    });
    puzzle.map_or(Ok(()), Err)?;

    let samples = (0..SAMPLE_WORLDS).map(|seed| WorldSource::Generated(WorldParams::sample(seed)));
    let sources = Vec::from_iter([WorldSource::Route(0)].into_iter().chain(samples));
    let check = |source: WorldSource| {
        let world = data.world(source)?;
        let check_trios =
            |()| Aspect::ALL.into_iter().try_for_each(|it| check_trio(&world, it, &data.content));
        check_world(&world, &data.content).and_then(check_trios).map_err(|problem| {
            let world = source
                .params()
                .map_or("the route".to_owned(), |params| format!("the world of {}", as_flags(params)));
            Error::file(&folder, format_args!("{world}: {problem}"))
        })
    };
    sources.into_par_iter().find_map_first(|source| check(source).err()).map_or(Ok(()), Err)
}
