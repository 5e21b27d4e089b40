//! Lays out each hallway. They grow harder the further in they are.

use super::{GeneratorData, WorldParams};
use hecatia_sim::hallway::{Course, HallwayOffer, HallwayPatterns};
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::{Hallway, LinkKind, RoomRole, World};

const OFFERS: [(HallwayOffer, usize); 3] =
    [(HallwayOffer::Curio, 5), (HallwayOffer::Ambush, 3), (HallwayOffer::Meal, 2)];
/// The fewest rooms that a grade lasts for.
const ROOMS_A_GRADE: usize = 4;

pub fn lay_out(world: &mut World, params: WorldParams, data: &GeneratorData) {
    let dice = &mut Dice::new(params.seed, RngStream::Hallways);
    let rooms_a_grade =
        (world.rooms.len() / usize::from(*HallwayPatterns::GRADES.end() - 1)).max(ROOMS_A_GRADE);
    for link in world.links.iter_mut().filter(|link| link.kind == LinkKind::Hallway) {
        let is_first = link.from == world.start || world.rooms[link.to].role == RoomRole::Garden;
        let grade =
            if is_first { 1 } else { link.from / rooms_a_grade + params.skill as usize + dice.below(2) };
        let offer = dice.weighted(OFFERS.into_iter()).unwrap_or(HallwayOffer::Curio);
        let course = data.book.hallway(grade as u8, offer, dice.below(1 << 30) as u64);
        let course = Course { teaches: is_first && !world.is_expedition, ..course };
        link.hallway = Some(Hallway { title: String::new(), course });
    }
}
