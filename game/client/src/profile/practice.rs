//! What the practice menu is set to.

use hecatia_save::RunWorld;

use hecatia_sim::journey::Place;

#[derive(Debug, Default)]
pub struct PracticeChoice {
    /// The index of a visited world in the records.
    pub record: usize,
    /// That world, with the rules that it was played by.
    pub world: Option<RunWorld>,
    pub kind: PracticePlaceKind,
    pub place: Option<Place>,
    /// The one phase of the boss to practise, or `None` for the whole fight.
    pub phase: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum PracticePlaceKind {
    #[default]
    Room,
    Hallway,
    Boss,
}
