//! What text over a room must not hide.

use hecatia_engine::Vec2;
use hecatia_sim::room::{Foe, RoomSim};
use hecatia_sim::units::{Tile, TileSet};
use hecatia_sim::world::{FoePlacement, Room};

use super::warnings;
use crate::views::placard::Area;

/// The tiles that numbers and single words keep clear of. Larger text is a placard, which keeps clear of more.
#[derive(Clone, Copy)]
pub struct BusyTiles {
    figures: TileSet,
    flat: TileSet,
}

impl BusyTiles {
    /// How far a figure's head is above her tile, in pixels.
    const HEAD: f32 = 7.0;

    pub fn of(sim: &RoomSim) -> Self {
        let bodies = sim.bodies.0.iter().map(|body| body.tile);
        let is_tall = |foe: &&Foe| foe.post == FoePlacement::Ledge || sim.content.foe(foe.kind).mini_boss;
        let heads = sim.foes.iter().filter(is_tall).flat_map(Foe::tiles).map(|tile| tile - Tile::new(0, 1));
        let figures = bodies.chain(sim.foes.iter().flat_map(Foe::tiles)).chain(heads);
        Self {
            figures: figures.filter(|&tile| sim.room.contains(tile)).collect(),
            flat: warnings::warned_tiles(sim) | door_tiles(&sim.room),
        }
    }

    /// Whether `area` hides no body, foe, warning or door. `origin` is the place in the room that it is measured from.
    pub fn is_clear(self, area: Area, origin: Vec2) -> bool {
        let over_heads = Area { size: area.size + Vec2::Y * Self::HEAD, ..area };
        (over_heads.tiles(origin) & self.figures).is_empty() && (area.tiles(origin) & self.flat).is_empty()
    }
}

pub fn door_tiles(room: &Room) -> TileSet {
    room.tiles().filter(|(_, ground)| ground.door().is_some()).map(|(tile, _)| tile).collect()
}
