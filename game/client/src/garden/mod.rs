//! Junko's garden as data: where everything stands, and when it comes. `docs/garden.md` has the format.

mod growth;
mod plan;

pub use growth::{Age, Growth};
pub use plan::{Flock, GardenPlan, Pastime, Station, Thing};
