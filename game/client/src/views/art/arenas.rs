//! The sprites of the bosses' arenas, by name.

use std::collections::BTreeMap;

use hecatia_engine::draw::Strip;
use hecatia_worldgen::GeneratorData;

use super::sheets::SpriteSheets;
use crate::Error;

pub struct ArenaArt {
    /// The cracks in floor that is about to be lost, as they spread.
    pub cracks: Strip,
    strips: BTreeMap<String, Strip>,
}

impl ArenaArt {
    /// Loads the sprites that the arenas name, and any others under `arena/`, which a saved world may name.
    pub fn load(sheets: &mut SpriteSheets, generator: &GeneratorData) -> Result<Self, Error> {
        let mut names: Vec<_> = sheets.names().filter(|name| name.starts_with("arena/")).collect();
        for arena in generator.arenas.iter().map(|recipe| &recipe.arena) {
            names.extend(arena.pictures.iter().chain(arena.legend.iter().map(|it| &it.sprite)).cloned());
        }
        let strips = names.into_iter().map(|name| sheets.strip(&name).map(|strip| (name, strip)));
        Ok(Self { strips: strips.collect::<Result<_, _>>()?, cracks: sheets.strip("arena/cracks")? })
    }

    pub fn get(&self, name: &str) -> Option<Strip> {
        self.strips.get(name).copied()
    }
}
