//! Where a body can walk, and how far it is.

use hecatia_sim::room::{Foe, FoeState, RoomSim};
use hecatia_sim::units::{Body, Direction, Tile, TileSet};
use hecatia_sim::world::Room;

/// A number for each tile of a room.
#[derive(Clone)]
pub struct DistanceMap([[u8; Room::MAX_WIDTH]; Room::MAX_HEIGHT]);

impl DistanceMap {
    /// The value of a tile that was given no number.
    pub const FAR: i32 = u8::MAX as i32;

    pub fn empty() -> Self {
        Self([[u8::MAX; Room::MAX_WIDTH]; Room::MAX_HEIGHT])
    }

    /// Counts the steps from each tile to the nearest of `goals`, over `open` tiles.
    pub fn to(goals: TileSet, open: TileSet) -> Self {
        let mut field = Self::empty();
        let mut front = goals;
        let mut left = open - goals;
        for steps in 0..Self::FAR {
            for tile in front.iter() {
                field.lower(tile, steps);
            }
            front = front.beside() & left;
            left = left - front;
            if front.is_empty() {
                break;
            }
        }
        field
    }

    pub fn at(&self, tile: Tile) -> i32 {
        self.0
            .get(tile.y as usize)
            .and_then(|row| row.get(tile.x as usize))
            .map_or(Self::FAR, |&it| it.into())
    }

    pub fn lower(&mut self, tile: Tile, number: i32) {
        if let Some(slot) = self.0.get_mut(tile.y as usize).and_then(|row| row.get_mut(tile.x as usize)) {
            *slot = (*slot).min(number.clamp(0, Self::FAR) as u8);
        }
    }

    /// Returns the direction from `tile` to its lowest neighbour, if that is lower.
    pub fn downhill(&self, tile: Tile) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .min_by_key(|&direction| self.at(tile.toward(direction)))
            .filter(|&direction| self.at(tile.toward(direction)) < self.at(tile))
    }
}

/// Returns the tiles that `body` can walk on. Doors are left out, and foes that she can fight through are not.
pub fn walkable(sim: &RoomSim, body: Body) -> TileSet {
    let crosses = sim.content.cast.bodies[body].crosses;
    let ground: TileSet =
        sim.room.tiles().filter(|&(_, it)| it.is_firm() || it == crosses).map(|(tile, _)| tile).collect();
    let can_fight = sim.party.is_standing(body);
    let foes = sim.foes.iter().filter(|foe| !can_fight || is_in_the_way(foe, sim));
    ground - fixtures(sim) - foes.flat_map(Foe::tiles).collect()
}

/// Returns the tiles of the chests and the whole stones.
pub fn fixtures(sim: &RoomSim) -> TileSet {
    sim.stones
        .iter()
        .filter(|stone| stone.is_whole())
        .map(|stone| stone.tile)
        .chain(sim.room.chests.iter().copied())
        .collect()
}

pub fn sisters(sim: &RoomSim, body: Body) -> TileSet {
    Body::ALL.into_iter().filter(|&sister| sister != body).map(|sister| sim.bodies[sister].tile).collect()
}

fn is_in_the_way(foe: &Foe, sim: &RoomSim) -> bool {
    matches!(foe.state, FoeState::Hiding | FoeState::Down { .. })
        || foe.character.protection() > 0
        || sim.content.foe(foe.kind).mini_boss
}
