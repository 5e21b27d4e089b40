//! Reads everything that the game would, so that a mistake shows before it is played into.

use std::path::PathBuf;

use super::say;
use hecatia_client::Error;
use hecatia_client::storage::{self, Assets, Overlay};

#[derive(clap::Args)]
pub struct Options {
    /// A folder laid out as `assets` is. A file that it lacks is taken from the game
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(options: &Options) -> Result<(), Error> {
    Assets::of(Overlay::read(std::slice::from_ref(&options.folder))?)?.take_up();
    hecatia_client::app::check::everything()?;
    let content = storage::content()?;
    let (foes, effects, items) =
        (content.cast.foes.len(), content.effects.effects.len(), content.items.items.len());
    say(format_args!("The content is sound: {foes} foes, {effects} effects and {items} items."))
}
