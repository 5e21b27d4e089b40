//! Lays out each hallway. They grow harder the further in they are.

use super::{GeneratorData, WorldParams};
use hecatia_sim::hallway::{Course, HallwayEncounter, HallwayPatterns};
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::{Hallway, LinkKind, RoomRole, SkillLevel, World};

/// Returns the grade of each link.
pub fn lay_out(world: &mut World, params: WorldParams, data: &GeneratorData) -> Vec<u8> {
    let dice = &mut Dice::new(params.seed, RngStream::Hallways);
    let tuning = data.tuning.hallways;
    let offers = [
        (HallwayEncounter::Curio, tuning.curio),
        (HallwayEncounter::Ambush, tuning.ambush),
        (HallwayEncounter::Meal, tuning.meal),
    ];
    let for_skill = match params.skill {
        SkillLevel::Easy => tuning.by_skill.easy,
        SkillLevel::Medium => tuning.by_skill.medium,
        SkillLevel::Hard => tuning.by_skill.hard,
    };
    let rooms_a_grade =
        (world.rooms.len() / usize::from(*HallwayPatterns::GRADES.end() - 1)).max(tuning.rooms_a_grade);
    let mut grades = vec![0; world.links.len()];
    for (id, link) in world.links.iter_mut().enumerate().filter(|(_, link)| link.kind == LinkKind::Hallway) {
        let is_first = link.from == world.start || world.rooms[link.to].role == RoomRole::Garden;
        let grade = if is_first {
            tuning.first_grade
        } else {
            link.from / rooms_a_grade + for_skill + tuning.extra_grade.roll(dice) as usize
        };
        let offer = dice.weighted(offers.into_iter()).unwrap_or(HallwayEncounter::Curio);
        let course = data.patterns.hallway(grade as u8, offer, dice.below(1 << 30) as u64);
        let course = Course { teaches: is_first && !world.is_expedition, ..course };
        link.hallway = Some(Hallway { title: String::new(), course });
        grades[id] = grade as u8;
    }
    grades
}
