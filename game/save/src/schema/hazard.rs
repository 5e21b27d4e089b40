//! A room's hazard as it is stored.

use hecatia_sim::content::Content;
use hecatia_sim::units::{self, Beats};
use hecatia_sim::world::PlacedHazard;
use serde::{Deserialize, Serialize};

use super::Names;
use super::enums::{Direction, Tile};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    name: String,
    origin: Tile,
    across: Direction,
    down: Direction,
    delay: u8,
}

impl Hazard {
    pub fn of(hazard: PlacedHazard, content: &Content) -> Self {
        Self {
            name: content.hazard(hazard.kind).name.clone(),
            origin: hazard.origin.into(),
            across: units::Direction::of(hazard.across).into(),
            down: units::Direction::of(hazard.down).into(),
            delay: hazard.delay.0 as u8,
        }
    }

    pub fn restore(&self, names: &Names) -> Option<PlacedHazard> {
        Some(PlacedHazard {
            kind: names.hazard(&self.name)?,
            origin: self.origin.into(),
            across: units::Direction::from(self.across).offset(),
            down: units::Direction::from(self.down).offset(),
            delay: Beats(self.delay.into()),
        })
    }
}
