//! Which foes a level uses, and which of them suit a room, by how long they take to kill.

use super::world_file::FoeRecipe;
use super::{GeneratorData, MonsterAmount};
use hecatia_sim::content::{Content, FoeKind};

use hecatia_sim::units::{Dice, raised};
use hecatia_sim::world::{AllowedFoes, FoeRole, World};

/// Chooses each region's palette. An expedition has one, and the campaign a new one for each region.
pub fn choose_for_levels(world: &mut World, data: &GeneratorData, dice: &mut Dice) {
    let mut palettes: Vec<AllowedFoes> = Vec::new();
    for (index, region) in world.regions.iter_mut().enumerate() {
        if index == 0 || !world.is_expedition {
            palettes.push(choose(
                if world.is_expedition { None } else { Some(index) },
                &palettes,
                data,
                dice,
            ));
        }
        region.palette = palettes.last().cloned().unwrap_or_default();
        for foe in data.foes.iter().filter(|foe| foe.theme == Some(region.theme)) {
            region.palette.0.extend(foe.uses.iter().map(|&used| (foe.kind, used)));
        }
    }
}

/// Takes out of each palette the kinds that its level had no place for, as a small one may not.
pub fn drop_unused(world: &mut World, content: &Content) {
    for index in 0..world.regions.len() {
        let used = kinds_used(world, index, content);
        world.regions[index].palette.0.retain(|(kind, _)| used.contains(kind));
    }
}

/// Returns the ordinary kinds that are placed or hatched, on hard, in the level that `region` is part of.
pub fn kinds_used(world: &World, region: usize, content: &Content) -> Vec<FoeKind> {
    let rooms = world.rooms.iter().filter(|room| world.is_expedition || room.region == region);
    let kinds = rooms.flat_map(|room| {
        let brood = room.room.iter().flat_map(|room| room.brood.iter().copied());
        room.monsters.iter().map(|monster| monster.planted.kind).chain(brood)
    });
    kinds.map(|kind| content.ordinary_form(kind)).collect()
}

fn choose(
    region: Option<usize>,
    earlier: &[AllowedFoes],
    data: &GeneratorData,
    dice: &mut Dice,
) -> AllowedFoes {
    let is_met = |foe: &&FoeRecipe| foe.theme.is_none() && region.is_none_or(|region| foe.region <= region);
    let mut foes: Vec<_> = data.foes.iter().filter(is_met).collect();
    dice.shuffle(&mut foes);
    if data.tuning.monsters.map.is_some() {
        foes.sort_by_key(|foe| {
            earlier.iter().filter(|it| it.0.iter().any(|&(kind, _)| kind == foe.kind)).count()
        });
    }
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

/// Returns the weight of `kind` when a room chooses its foes. `firepower` is in percent of the party's first.
pub fn weight(
    data: &GeneratorData,
    kind: FoeKind,
    upgrades: i32,
    firepower: i32,
    quantity: MonsterAmount,
) -> usize {
    let usual =
        data.foes.iter().find(|foe| foe.kind == kind).map_or(0, |foe| 4 * usize::from(foe.weight.get()));
    let tuning = data.tuning.palettes;
    let longest = match quantity {
        MonsterAmount::Few => tuning.longest.few,
        MonsterAmount::Normal => tuning.longest.normal,
        MonsterAmount::Many => tuning.longest.many,
    };
    match tenths_to_kill(&data.content, kind, upgrades).saturating_mul(100) / firepower {
        time if time > longest => 0,
        time if time < tuning.shortest => tuning.weak_share.floor_of(usual as i32) as usize,
        _ => usual,
    }
}
