//! Makes a [`World`] from a seed. `docs/worlds.md` goes through the stages.
//!
//! Each stage has its own stream of dice, so a new decoration never changes a layout.

#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::float_arithmetic)]

mod arenas;
mod cycles;
mod data;
mod draft;
mod encounters;
mod fingerprint;
mod firepower;
mod fitting;
mod foe_survey;
mod goals;
mod growth;
mod hallway_foes;
mod hallways;
mod hazards;
mod interior;
mod milestones;
mod monster_map;
mod monsters;
mod names;
mod one_ways;
mod pacing;
mod palettes;
mod params;
mod playlist;
mod prefabs;
mod returns;
mod route;
mod rules;
mod skills;
mod supplies;
mod survey;
#[cfg(test)]
mod tests;
mod themes;
pub mod tuning;
mod variety;
mod world_file;

pub use arenas::ArenaRecipe;
pub use data::GeneratorData;
pub use fingerprint::fingerprint;
pub use foe_survey::{FoeSurvey, FoeVariety};
pub use params::{MonsterAmount, RegionMusicOrder, WorldParams, WorldSize};
pub use prefabs::Prefab;
pub use survey::{CountOfTotal, WorldSurvey};

use draft::WorldDraft;
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::World;
use variety::WaysRound;

/// The tuning in `generator.ron` allows no layout of the size that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "content/generator.ron gives no layout for seed {seed} in {tries} tries; its growth, pacing or layout is too strict"
)]
pub struct GenerateError {
    pub seed: u64,
    pub tries: usize,
}

/// Generates the world of `params`. A layout that breaks a rule is thrown away, and the same dice roll another.
pub fn generate(params: WorldParams, data: &GeneratorData) -> Result<World, GenerateError> {
    let dice = &mut Dice::new(params.seed, RngStream::Layout);
    let tries = data.tuning.layout.tries;
    let mut draft = WaysRound::wanted(params, data.tuning.expedition.variety)
        .chain(std::iter::repeat_n(WaysRound::default(), tries))
        .find_map(|wanted| lay_out(params, wanted, data, dice))
        .ok_or(GenerateError { seed: params.seed, tries })?;

    draft.world.variant = params.variant;
    themes::choose(&mut draft, params, data);
    playlist::choose(&mut draft.world, params, data);
    let mut builders = interior::build_all(&mut draft, data);

    let grades = hallways::lay_out(&mut draft.world, params, data);
    monsters::place_all(&mut draft, &mut builders, params, data);
    encounters::place_all(&draft.world, &mut builders, data);
    supplies::place_all(&draft, &mut builders, params, data);

    let mut world = draft.world;
    let difficulty = if world.is_expedition { data.difficulty.expedition } else { data.difficulty.campaign };
    let rules = data.content.run_rules(params.variant).map(|(_, rule)| rule);
    world.difficulty = rules.clone().fold(difficulty[params.skill as usize], |sum, rule| sum + rule.peril);
    for (world_room, builder) in world.rooms.iter_mut().zip(builders) {
        world_room.room = builder.map(|builder| builder.room);
    }
    if let Some(tuning) = &data.tuning.goals {
        goals::give_all(&mut world, tuning, rules.clone().filter_map(|rule| rule.goal).last());
    }
    hazards::place_all(&mut world, data);
    hazards::place_foreign(&mut world, rules.map(|rule| rule.hazards).sum(), data);
    if data.tuning.monsters.map.is_some() {
        palettes::drop_unused(&mut world, &data.content);
    }
    names::give_all(&mut world, data);
    arenas::finish(&mut world, params, data);
    hallway_foes::place_all(&mut world, &grades, params, data);
    Ok(world)
}

/// Rolls the rooms, their links, their roles and the route. Returns `None` if the layout breaks a rule.
fn lay_out(
    params: WorldParams,
    wanted: WaysRound,
    data: &GeneratorData,
    dice: &mut Dice,
) -> Option<WorldDraft> {
    let tuning = &data.tuning;
    let mut draft = growth::grow(params, tuning, dice)?;
    one_ways::add(&mut draft, &tuning.one_ways, dice);
    draft.number_quests();
    cycles::add(&mut draft, &tuning.cycles, dice);
    if !WaysRound::of(&draft.world).includes(wanted) {
        return None;
    }
    pacing::give_roles(&mut draft, &tuning.pacing, dice)?;
    draft.crop(dice.chance(tuning.layout.mirrored) && draft.world.is_expedition);
    arenas::assign(&mut draft, params, data);
    fitting::fit_shapes(&mut draft, &tuning.shapes, dice);
    route::plan(&mut draft, tuning.layout.most_walks).then_some(draft)
}
