//! Loads everything that the game would, so that a mistake in a mod shows before anybody plays it.

use std::path::PathBuf;

use hecatia_client::{Assets, Error};
use hecatia_data::Files;

use super::say;

#[derive(clap::Args)]
pub struct Options {
    /// A folder laid out as `assets` is. A file that it lacks is taken from the game
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(options: &Options) -> Result<(), Error> {
    let assets = Assets::load(Files::read(std::slice::from_ref(&options.folder))?)?;
    hecatia_client::app::check::everything(&assets)?;
    let content = &assets.data.content;
    let foes = content.cast.foes.len();
    let effects = content.effects.effects.len();
    let items = content.items.items.len();
    say(format_args!("The content is sound: {foes} foes, {effects} effects and {items} items."))
}
