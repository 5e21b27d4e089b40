//! Decides the lowest skill at which each monster appears.

use super::tuning::MonsterTuning;
use hecatia_sim::units::Dice;
use hecatia_sim::world::{SkillLevel, WorldRoom};

/// Sets each monster's skill. The shares are met over the whole world, and each room gives up its last foes first.
/// One who is marked for easy already stays so.
pub fn assign(rooms: &mut [WorldRoom], tuning: &MonsterTuning, dice: &mut Dice) {
    // A world with one foe over the fewest is too small for the shares to round well.
    if rooms.iter().map(|room| room.monsters.len()).sum::<usize>() == tuning.fewest + 1 {
        for room in rooms.iter_mut() {
            room.monsters.truncate(tuning.fewest);
        }
    }
    let mut ranked = Vec::new();
    for room in rooms {
        let count = room.monsters.len();
        for (at, monster) in room.monsters.iter_mut().enumerate() {
            let rank = if monster.from_skill == SkillLevel::Easy { 0 } else { at * 100 / count };
            ranked.push(((rank, dice.roll()), monster));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let [easy, medium] =
        [tuning.kept_on_easy, tuning.kept_on_medium].map(|share| (ranked.len() * share + 500) / 1000);
    for (index, ((rank, _), monster)) in ranked.into_iter().enumerate() {
        monster.from_skill = match index {
            _ if index < easy || rank == 0 => SkillLevel::Easy,
            _ if index < medium => SkillLevel::Medium,
            _ => SkillLevel::Hard,
        };
    }
}
