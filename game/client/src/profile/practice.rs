//! What the practice menu is set to.

use std::sync::Arc;

use hecatia_sim::journey::Place;
use hecatia_sim::world::World;

#[derive(Debug, Default)]
pub struct PracticeChoice {
    /// The index of a visited world in the records.
    pub record: usize,
    /// That world, generated again.
    pub world: Option<Arc<World>>,
    pub kind: PlaceKind,
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum PlaceKind {
    #[default]
    Room,
    Hallway,
    Boss,
}
