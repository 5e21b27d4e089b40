//! Roughens the straight edges of a floor, for a room that nobody built.

use hecatia_sim::units::{Dice, Direction, Tile, TileSet};

use crate::tuning::WallTuning;

/// The floor that a bite must leave before it: across the room, and down it.
const LEAST_LEFT: Tile = Tile::new(8, 6);
/// A floor of fewer tiles has none to spare, and only loses its very corners.
const ROOMY: usize = 140;

/// Returns `floor` with its corners rounded and bites taken from its sides. The `kept` tiles stay.
pub fn roughen(floor: TileSet, kept: TileSet, walls: &WallTuning, dice: &mut Dice) -> TileSet {
    let mut rough = floor;
    let is_roomy = floor.len() >= ROOMY;
    for side in Direction::ALL.into_iter().filter(|_| is_roomy) {
        let inward = side.opposite().offset();
        let least = if inward.x == 0 { LEAST_LEFT.y } else { LEAST_LEFT.x };
        let bitten = bites(walls, dice);
        let is_bitten = |&tile: &Tile| {
            bitten.contains(Tile::new(if inward.x == 0 { tile.x } else { tile.y }, 0))
                && !floor.contains(tile.toward(side))
                && tile.ray(inward).take(least as usize).all(|it| rough.contains(it))
        };
        rough = rough - (floor.iter().filter(is_bitten).collect::<TileSet>() - kept);
    }
    for corner in floor.iter().filter(|&tile| open_sides(floor, tile) == 2) {
        let reach = if is_roomy { dice.between(1..=2) } else { 1 };
        rough = rough - (floor.iter().filter(|it| it.steps_to(corner) < reach).collect::<TileSet>() - kept);
    }
    // A nook one tile wide is no use in a fight.
    loop {
        let nooks: TileSet = (rough - kept).iter().filter(|&tile| is_a_nook(rough, tile)).collect();
        if nooks.is_empty() {
            return if rough.is_connected() { rough } else { floor };
        }
        rough = rough - nooks;
    }
}

/// Returns stretches of the first row, with gaps between them.
fn bites(walls: &WallTuning, dice: &mut Dice) -> TileSet {
    let mut bites = TileSet::default();
    let mut x = -walls.natural_bend.roll(dice);
    while x < TileSet::COLUMNS as i32 {
        let length = walls.natural_bend.roll(dice);
        bites = bites | TileSet::rectangle(Tile::new(x, 0), Tile::new(length, 1));
        x += length + 1 + walls.natural_bend.roll(dice);
    }
    bites
}

fn open_sides(floor: TileSet, tile: Tile) -> usize {
    Direction::ALL.iter().filter(|&&way| floor.contains(tile.toward(way))).count()
}

fn is_a_nook(floor: TileSet, tile: Tile) -> bool {
    [Tile::new(1, 0), Tile::new(0, 1)]
        .iter()
        .any(|&way| !floor.contains(tile + way) && !floor.contains(tile - way))
}
