//! Which foes a level uses, and which of them suit a room, by how long they take to kill.

use super::world_file::FoeRecipe;
use super::{GeneratorData, MonsterAmount};
use hecatia_sim::content::{Content, FoeKind};

use hecatia_sim::units::{Dice, raised};
use hecatia_sim::world::{AllowedFoes, FoeRole, World};

/// Chooses each region's palette. An expedition has one, and the campaign a new one for each region.
pub fn choose_for_levels(world: &mut World, data: &GeneratorData, dice: &mut Dice) {
    let mut palette = AllowedFoes::default();
    for (index, region) in world.regions.iter_mut().enumerate() {
        if index == 0 || !world.is_expedition {
            palette = choose(if world.is_expedition { None } else { Some(index) }, data, dice);
        }
        region.palette = palette.clone();
    }
}

fn choose(region: Option<usize>, data: &GeneratorData, dice: &mut Dice) -> AllowedFoes {
    let is_met = |foe: &&FoeRecipe| region.is_none_or(|region| foe.region <= region);
    let mut foes: Vec<_> = data.foes.iter().filter(is_met).collect();
    dice.shuffle(&mut foes);
    foes.sort_by_key(|foe| Some(foe.region) != region);
    let is_quick = |kind| tenths_to_kill(&data.content, kind, 0) <= data.tuning.palettes.longest.few;
    let mut palette = AllowedFoes::default();
    for (index, foe) in foes.into_iter().enumerate() {
        let is_lacking = |&used: &FoeRole| is_quick(foe.kind) && !palette.of(used).any(is_quick);
        if index < data.tuning.palettes.kinds || foe.uses.iter().any(is_lacking) {
            palette.0.extend(foe.uses.iter().map(|&used| (foe.kind, used)));
        }
    }
    palette
}

/// Returns the tenths of a beat that one body takes to kill `kind` on average, with `upgrades`.
pub fn tenths_to_kill(content: &Content, kind: FoeKind, upgrades: i32) -> i32 {
    let class = &content.foe(kind).class;
    let shots = content.cast.bodies.0.iter().map(|body| &body.shot.blow);
    let firepower: i32 =
        shots.map(|blow| blow.damage * content.rules.combat.odds(blow.acc, class.dodge).hit).sum::<i32>() / 3;
    let firepower = raised(raised(firepower, upgrades * content.rules.combat.upgrade), -class.prot);
    class.hp * 1000 / firepower.max(1)
}

/// Returns the weight of `kind` when a room chooses its foes.
pub fn weight(data: &GeneratorData, kind: FoeKind, upgrades: i32, quantity: MonsterAmount) -> usize {
    let usual =
        data.foes.iter().find(|foe| foe.kind == kind).map_or(0, |foe| 4 * usize::from(foe.weight.get()));
    let tuning = data.tuning.palettes;
    let longest = match quantity {
        MonsterAmount::Few => tuning.longest.few,
        MonsterAmount::Normal => tuning.longest.normal,
        MonsterAmount::Many => tuning.longest.many,
    };
    match tenths_to_kill(&data.content, kind, upgrades) {
        time if time > longest => 0,
        time if time < tuning.shortest => tuning.weak_share.floor_of(usual as i32) as usize,
        _ => usual,
    }
}
