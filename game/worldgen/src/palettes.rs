//! Which foes a level uses, and which of them suit a room, by how long they take to kill.

use super::data::FoeRecipe;
use super::{GeneratorData, MonsterAmount};
use hecatia_sim::content::{Content, FoeKind};
use hecatia_sim::party::Character;
use hecatia_sim::units::{Dice, Odds, raised};
use hecatia_sim::world::{FoePalette, FoeUse, World};

/// A level has this many kinds, or as many more as it takes to fill each use.
const KINDS: usize = 8;
/// In tenths of a beat: a foe who takes longer is left out, by the Monsters setting.
const TOO_LONG: [i32; 3] = [80, 95, 110];
/// One who falls sooner is chosen a quarter as often.
const TOO_SHORT: i32 = 13;

/// An expedition is one level. In the campaign each region is, and lets in foes that the last did not.
pub fn choose_for_levels(world: &mut World, data: &GeneratorData, dice: &mut Dice) {
    let mut palette = FoePalette::default();
    for (index, region) in world.regions.iter_mut().enumerate() {
        if index == 0 || !world.is_expedition {
            palette = choose(if world.is_expedition { None } else { Some(index) }, data, dice);
        }
        region.palette = palette.clone();
    }
}

fn choose(region: Option<usize>, data: &GeneratorData, dice: &mut Dice) -> FoePalette {
    let is_met = |foe: &&FoeRecipe| region.is_none_or(|region| foe.region <= region);
    let mut foes: Vec<_> = data.foes.iter().filter(is_met).collect();
    dice.shuffle(&mut foes);
    foes.sort_by_key(|foe| Some(foe.region) != region);
    let is_quick = |kind| tenths_to_kill(&data.content, kind, 0) <= TOO_LONG[0];
    let mut palette = FoePalette::default();
    for (index, foe) in foes.into_iter().enumerate() {
        let is_lacking = |&used: &FoeUse| is_quick(foe.kind) && !palette.of(used).any(is_quick);
        if index < KINDS || foe.uses.iter().any(is_lacking) {
            palette.0.extend(foe.uses.iter().map(|&used| (foe.kind, used)));
        }
    }
    palette
}

/// How long one body takes, on average, once the party has found `upgrades`.
pub fn tenths_to_kill(content: &Content, kind: FoeKind, upgrades: i32) -> i32 {
    let class = &content.foe(kind).class;
    let shots = content.cast.bodies.0.iter().map(|body| &body.shot.blow);
    let firepower: i32 = shots.map(|blow| blow.damage * Odds::of(blow.acc, class.dodge).hit).sum::<i32>() / 3;
    let firepower = raised(raised(firepower, upgrades * Character::UPGRADE), -class.prot);
    class.hp * 1000 / firepower.max(1)
}

/// How gladly a room takes `kind`.
pub fn weight(data: &GeneratorData, kind: FoeKind, upgrades: i32, quantity: MonsterAmount) -> usize {
    let usual =
        data.foes.iter().find(|foe| foe.kind == kind).map_or(0, |foe| 4 * usize::from(foe.weight.get()));
    match tenths_to_kill(&data.content, kind, upgrades) {
        time if time > TOO_LONG[quantity as usize] => 0,
        ..TOO_SHORT => usual / 4,
        _ => usual,
    }
}
