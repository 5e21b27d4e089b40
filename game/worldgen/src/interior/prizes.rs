//! What a room is entered for: its puzzle, portals, stones and chests.

use super::{RoomBuilder, terrain};
use crate::{GeneratorData, Prefab};
use hecatia_sim::units::{Dice, Direction, Door, Ground, Tile, TileSet};
use hecatia_sim::world::{RoomRole, RoomShape, WorldRoom};

/// The chance that a stone in the open is put on an island.
const MOATED: i32 = 30;
/// A prefab's place for a stone is used if it is this many steps from every way in and other stone.
const NEST_DISTANCE: i32 = 4;

/// The middle of the room goes to its puzzle or its mini boss.
pub fn reserve(plot: &mut RoomBuilder, world_room: &WorldRoom, puzzle: Option<&Prefab>, dice: &mut Dice) {
    if world_room.role == RoomRole::Boss {
        plot.kept = plot.kept | TileSet::rectangle(RoomBuilder::BOSS - Tile::new(5, 3), Tile::new(11, 6));
    }
    let Some(puzzle) = puzzle.map(|it| if dice.chance(50) { it.mirrored() } else { it.clone() }) else {
        return;
    };
    let (size, floor) = (puzzle.size(), plot.floor);
    let corners =
        floor.iter().filter(|&corner| (TileSet::rectangle(corner, size).grown() - floor).is_empty());
    let off_centre = |&corner: &Tile| (corner * 2 + size).steps_to(RoomBuilder::BOSS * 2 + Tile::new(1, 1));
    let Some(corner) = corners.min_by_key(off_centre) else { return };
    let area = TileSet::rectangle(corner, size);
    puzzle.stamp(&mut plot.room, corner);
    (plot.walkable, plot.kept) = (plot.walkable - area, plot.kept | area.grown());
}

/// With floor all round it, and well away from the doors.
pub fn add_portal(plot: &mut RoomBuilder, door: Door, dice: &mut Dice) {
    let around = |tile: Tile| TileSet::from_iter([tile]).grown();
    let sites: TileSet =
        plot.free().iter().filter(|&tile| (around(tile) - plot.walkable).is_empty()).collect();
    let merit =
        |tile: Tile| plot.remoteness(tile).min(7) - if door == Door::EXIT { (tile.y - 4).abs() } else { 0 };
    let Some(tile) = RoomBuilder::sample(sites, dice, merit) else { return };
    plot.build([(tile, Ground::Portal(door))].into_iter());
    plot.kept = plot.kept | around(tile) | around(tile.toward(Direction::Down));
    plot.thresholds.insert(if door == Door(0) { 0 } else { plot.thresholds.len() }, tile);
}

pub fn add(
    plot: &mut RoomBuilder,
    world_room: &WorldRoom,
    has_prize: bool,
    data: &GeneratorData,
    dice: &mut Dice,
) {
    let stones = match (world_room.role, world_room.shape) {
        (RoomRole::Boss, _) => 1,
        (RoomRole::Fight, RoomShape::Small) => dice.between(1..=2),
        (RoomRole::Fight, _) => {
            if has_prize {
                3
            } else {
                dice.between(2..=3)
            }
        }
        _ => 0,
    };
    for _ in 0..stones {
        let Some(stone) = nest(plot).or_else(|| stand(plot, dice, |plot, tile| isolation(plot, tile).min(9)))
        else {
            continue;
        };
        plot.room.stones.push(stone);
        if world_room.role == RoomRole::Fight && dice.chance(MOATED) {
            let pool = terrain::pool_of(plot, world_room, data, dice);
            dig_moat(plot, stone, pool);
        }
        keep_in_reach(plot, stone);
    }
    let chests = match world_room.role {
        RoomRole::Secret => 3,
        _ if has_prize && world_room.keys.is_empty() => 2,
        RoomRole::Rest | RoomRole::Puzzle => 1,
        _ => i32::from(dice.chance(20)),
    };
    for _ in 0..chests {
        let is_backed = |plot: &RoomBuilder, tile: Tile| {
            9 * i32::from(!plot.walkable.contains(tile.toward(Direction::Up)))
        };
        if let Some(chest) =
            stand(plot, dice, |plot, tile| is_backed(plot, tile) + plot.remoteness(tile).min(5))
        {
            plot.room.chests.push(chest);
            keep_in_reach(plot, chest);
        }
    }
}

fn isolation(plot: &RoomBuilder, tile: Tile) -> i32 {
    plot.room.stones.iter().map(|stone| stone.steps_to(tile)).fold(plot.remoteness(tile), i32::min)
}

fn keep_in_reach(plot: &mut RoomBuilder, tile: Tile) {
    Direction::ALL.into_iter().for_each(|way| plot.occupy(tile.toward(way)));
}

/// One of the places that the prefabs suggest.
fn nest(plot: &mut RoomBuilder) -> Option<Tile> {
    while let Some(nest) = plot.nests.pop() {
        let (tile, rest) = (TileSet::from_iter([nest]), plot.walkable - TileSet::from_iter([nest]));
        if isolation(plot, nest) >= NEST_DISTANCE && rest.is_connected() && is_in_reach(plot, nest) {
            (plot.walkable, plot.kept) = (rest, plot.kept | tile);
            return Some(nest);
        }
    }
    None
}

/// Blocks a free tile that can be walked up to.
fn stand(plot: &mut RoomBuilder, dice: &mut Dice, merit: impl Fn(&RoomBuilder, Tile) -> i32) -> Option<Tile> {
    let is_unhidden = |tile: Tile| plot.floor.contains(tile.toward(Direction::Down));
    let mut tiles: TileSet = plot.in_view().iter().filter(|&tile| is_unhidden(tile)).collect();
    loop {
        let tile = RoomBuilder::sample(tiles, dice, |tile| merit(plot, tile))?;
        if plot.block(TileSet::from_iter([tile])) {
            return Some(tile);
        }
        tiles = tiles - TileSet::from_iter([tile]);
    }
}

/// Whether any body can shoot it from the floor, even if the one who could wade to it has fallen.
fn is_in_reach(plot: &RoomBuilder, stone: Tile) -> bool {
    Direction::ALL.into_iter().any(|way| {
        let line = stone.ray(way.offset()).take(2);
        line.take_while(|&tile| !plot.room.ground(tile).is_solid()).any(|tile| plot.walkable.contains(tile))
    })
}

/// Only where there is floor all round the moat, so that the stone stays in reach.
fn dig_moat(plot: &mut RoomBuilder, stone: Tile, pool: Ground) {
    let island = TileSet::from_iter([stone]);
    let (moat, bank) = (island.grown() - island, Direction::ALL.map(|way| stone + way.offset() * 2));
    if bank.iter().filter(|&&tile| plot.walkable.contains(tile)).count() >= 3
        && plot.build(moat.iter().map(|tile| (tile, pool)))
    {
        bank.into_iter().for_each(|tile| plot.occupy(tile));
    }
}
