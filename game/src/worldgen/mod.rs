//! Makes a [`World`] from a seed. `docs/worlds.md` goes through the stages.
//!
//! Each stage has its own stream of dice, so a new decoration never changes a layout.

mod cycles;
mod draft;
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
mod recipes;
mod route;
mod rules;
mod supplies;
mod survey;
#[cfg(test)]
pub mod tests;
mod themes;

use std::ops::RangeInclusive;

pub use prefabs::Prefab;
pub use recipes::Recipes;
pub use survey::{Share, Survey};

use crate::rules::{Dice, Stream};
use crate::world::{Skill, Theme, World};
use draft::Draft;
use serde::{Deserialize, Serialize};

/// What the player asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wish {
    pub seed: u64,
    pub size: Size,
    /// None mixes them.
    pub theme: Option<Theme>,
    pub skill: Skill,
    pub monsters: Quantity,
    pub playlist: Playlist,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    /// An expedition of this many, which is at least two.
    Rooms(usize),
    Campaign,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quantity {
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

impl Size {
    /// What a player may ask for.
    pub const ROOMS: RangeInclusive<usize> = 2..=36;
    pub const USUAL_ROOMS: usize = 12;
}

impl Default for Size {
    fn default() -> Self {
        Self::Rooms(Self::USUAL_ROOMS)
    }
}

impl Quantity {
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
pub fn generate(wish: Wish, recipes: &Recipes) -> World {
    let dice = &mut Dice::new(wish.seed, Stream::Layout);
    let mut draft = loop {
        if let Some(draft) = lay_out(wish, dice) {
            break draft;
        }
    };

    themes::choose(&mut draft, wish, recipes);
    playlist::choose(&mut draft.world, wish, recipes);
    let mut plots = interior::build_all(&mut draft, recipes);

    hallways::lay_out(&mut draft.world, wish, recipes);
    monsters::place_all(&mut draft, &mut plots, wish, recipes);
    supplies::place_all(&draft, &mut plots, wish, recipes);

    let mut world = draft.world;
    let peril = if world.is_expedition { recipes.peril.expedition } else { recipes.peril.campaign };
    world.peril = peril[wish.skill as usize];
    for (chamber, plot) in world.rooms.iter_mut().zip(plots) {
        chamber.room = plot.map(|plot| plot.room);
    }
    names::give_all(&mut world, recipes);
    world
}

/// The rooms, their links, what each room is for, and the way through them.
fn lay_out(wish: Wish, dice: &mut Dice) -> Option<Draft> {
    let mut draft = growth::grow(wish, dice)?;
    one_ways::add(&mut draft, dice);
    draft.number_quests();
    cycles::add(&mut draft, dice);
    pacing::give_roles(&mut draft, dice)?;
    draft.crop(dice.chance(50) && draft.world.is_expedition);
    fitting::fit_shapes(&mut draft, dice);
    route::plan(&mut draft).then_some(draft)
}
