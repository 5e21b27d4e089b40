//! Decides which ways round a seed asks for, since few short layouts have any by chance.

use super::tuning::VarietyTuning;
use super::{WorldParams, WorldSize};
use hecatia_sim::units::{Dice, RngStream};
use hecatia_sim::world::{LinkKind, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaysRound {
    /// A drop, a lift or a door that is one-way, and has a way back.
    pub one_way: bool,
    /// A cycle that can be walked both ways.
    pub cycle: bool,
}

impl WaysRound {
    pub fn of(world: &World) -> Self {
        let mut extras =
            world.links.iter().filter(|link| link.extra.is_some() && link.kind != LinkKind::Teleporter);
        Self {
            one_way: extras.clone().any(|link| link.is_one_way),
            cycle: extras.any(|link| !link.is_one_way),
        }
    }

    pub fn includes(self, other: Self) -> bool {
        self.one_way >= other.one_way && self.cycle >= other.cycle
    }

    /// Yields what each try should have: first all that the seed asks for, and then only one of the two.
    pub fn wanted(params: WorldParams, tuning: Option<VarietyTuning>) -> impl Iterator<Item = Self> {
        let applies = |tuning: &VarietyTuning| matches!(params.size, WorldSize::Rooms(rooms) if rooms >= tuning.from_rooms);
        tuning.filter(applies).into_iter().flat_map(move |tuning| {
            let dice = &mut Dice::new(params.seed, RngStream::Variety);
            let all = Self { one_way: dice.chance(tuning.one_way), cycle: dice.chance(tuning.cycle) };
            let less = Self { one_way: all.one_way && !all.cycle, ..all };
            [all, less].into_iter().flat_map(move |wanted| std::iter::repeat_n(wanted, tuning.tries))
        })
    }
}
