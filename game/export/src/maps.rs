//! A world that has been built for a base game, and is ready to be written.

use hecatia_sim::content::Content;
use hecatia_sim::world::World;

use crate::base::{BaseGame, Target};
use crate::level::{self, Level};

pub struct Export<'a> {
    pub(crate) world: &'a World,
    pub(crate) target: Target,
    pub(crate) game: BaseGame,
    pub(crate) levels: Vec<Level>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExportError {
    #[error("the export's own data is wrong: {0}")]
    Data(String),
    #[error("{map} cannot be built, as {cause}. Try another seed")]
    Layout { map: String, cause: &'static str },
    #[error("the demo cannot get past ({x}, {y}) in {map}. Try another seed, or leave the demo out")]
    Demo { map: String, x: i32, y: i32 },
}

impl<'a> Export<'a> {
    /// Builds one map for an expedition, and one for each region of a campaign.
    pub fn new(world: &'a World, content: &Content, target: Target) -> Result<Self, ExportError> {
        let game = BaseGame::load(target)?;
        let levels = level::build_all(world, content, &game, target)?;
        Ok(Self { world, target, game, levels })
    }

    /// Yields each map's name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.levels.iter().map(|level| level.name.as_str())
    }
}
