//! Makes a [`World`] from a seed. `docs/worlds.md` goes through the stages.
//!
//! Each stage has its own stream of dice, so a new decoration never changes a layout.

mod cycles;
mod data;
mod draft;
mod fingerprint;
mod fitting;
mod growth;
mod hallways;
mod interior;
mod monsters;
mod names;
mod one_ways;
mod pacing;
mod palettes;
mod playlist;
mod prefabs;
mod route;
mod rules;
mod supplies;
mod survey;
#[cfg(test)]
mod tests;
mod themes;

use std::ops::RangeInclusive;

pub use data::GeneratorData;
pub use fingerprint::fingerprint;
pub use prefabs::Prefab;
pub use survey::{Share, Survey};

use draft::WorldDraft;
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::{Skill, Theme, World};
use serde::{Deserialize, Serialize};

/// What the player asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldParams {
    pub seed: u64,
    pub size: WorldSize,
    /// None mixes them.
    pub theme: Option<Theme>,
    pub skill: Skill,
    pub monsters: MonsterAmount,
    pub playlist: Playlist,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WorldSize {
    /// An expedition of this many, which is at least two.
    Rooms(usize),
    Campaign,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MonsterAmount {
    Few,
    #[default]
    Normal,
    Many,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Playlist {
    #[default]
    ByTheme,
    Shuffled,
}

impl WorldSize {
    /// What a player may ask for.
    pub const ROOMS: RangeInclusive<usize> = 2..=36;
    pub const USUAL_ROOMS: usize = 12;
}

impl Default for WorldSize {
    fn default() -> Self {
        Self::Rooms(Self::USUAL_ROOMS)
    }
}

impl MonsterAmount {
    pub const ALL: [Self; 3] = [Self::Few, Self::Normal, Self::Many];

    pub fn name(self) -> &'static str {
        ["few", "normal", "many"][self as usize]
    }
}

impl Playlist {
    pub const ALL: [Self; 2] = [Self::ByTheme, Self::Shuffled];

    pub fn name(self) -> &'static str {
        ["theme", "shuffled"][self as usize]
    }
}

/// No seed is refused: a layout that comes to nothing is thrown away, and the same dice roll another.
pub fn generate(params: WorldParams, data: &GeneratorData) -> World {
    let dice = &mut Dice::new(params.seed, RngStream::Layout);
    let mut draft = loop {
        if let Some(draft) = lay_out(params, dice) {
            break draft;
        }
    };

    themes::choose(&mut draft, params, data);
    playlist::choose(&mut draft.world, params, data);
    let mut plots = interior::build_all(&mut draft, data);

    hallways::lay_out(&mut draft.world, params, data);
    monsters::place_all(&mut draft, &mut plots, params, data);
    supplies::place_all(&draft, &mut plots, params, data);

    let mut world = draft.world;
    let difficulty = if world.is_expedition { data.difficulty.expedition } else { data.difficulty.campaign };
    world.difficulty = difficulty[params.skill as usize];
    for (world_room, plot) in world.rooms.iter_mut().zip(plots) {
        world_room.room = plot.map(|plot| plot.room);
    }
    names::give_all(&mut world, data);
    world
}

/// The rooms, their links, what each room is for, and the way through them.
fn lay_out(params: WorldParams, dice: &mut Dice) -> Option<WorldDraft> {
    let mut draft = growth::grow(params, dice)?;
    one_ways::add(&mut draft, dice);
    draft.number_quests();
    cycles::add(&mut draft, dice);
    pacing::give_roles(&mut draft, dice)?;
    draft.crop(dice.chance(50) && draft.world.is_expedition);
    fitting::fit_shapes(&mut draft, dice);
    route::plan(&mut draft).then_some(draft)
}
