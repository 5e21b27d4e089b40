//! What a room is entered for: its puzzle, portals, stones and chests.

use std::num::NonZeroUsize;

use super::{RoomBuilder, terrain};
use crate::tuning::PrizeTuning;
use crate::{GeneratorData, Prefab};
use hecatia_sim::units::{Dice, Direction, Door, Ground, Tile, TileSet};
use hecatia_sim::world::{RoomRole, RoomShape, WorldRoom};

/// Reserves the middle of the room for its puzzle or its mini boss.
pub fn reserve(
    builder: &mut RoomBuilder,
    world_room: &WorldRoom,
    puzzle: Option<&Prefab>,
    data: &GeneratorData,
    dice: &mut Dice,
) {
    if world_room.role == RoomRole::Boss {
        builder.kept =
            builder.kept | TileSet::rectangle(RoomBuilder::BOSS - Tile::new(5, 3), Tile::new(11, 6));
    }
    let Some(puzzle) =
        puzzle.map(|it| if dice.chance(data.tuning.furniture.mirrored) { it.mirrored() } else { it.clone() })
    else {
        return;
    };
    let size = puzzle.size();
    let floor = builder.floor;
    let corners =
        floor.iter().filter(|&corner| (TileSet::rectangle(corner, size).grown() - floor).is_empty());
    let off_centre = |&corner: &Tile| (corner * 2 + size).steps_to(RoomBuilder::BOSS * 2 + Tile::new(1, 1));
    let Some(corner) = corners.min_by_key(off_centre) else { return };
    let area = TileSet::rectangle(corner, size);
    puzzle.stamp(&mut builder.room, corner);
    builder.walkable = builder.walkable - area;
    builder.kept = builder.kept | area.grown();
}

/// Adds a portal with floor all round it, well away from the doors.
pub fn add_portal(builder: &mut RoomBuilder, door: Door, dice: &mut Dice) {
    let around = |tile: Tile| TileSet::from_iter([tile]).grown();
    let sites: TileSet =
        builder.free().iter().filter(|&tile| (around(tile) - builder.walkable).is_empty()).collect();
    let merit = |tile: Tile| {
        builder.remoteness(tile).min(builder.placing.portal_distance)
            - if door == Door::EXIT { (tile.y - 4).abs() } else { 0 }
    };
    let Some(tile) = builder.sample(sites, dice, merit) else { return };
    builder.build([(tile, Ground::Portal(door))].into_iter());
    builder.kept = builder.kept | around(tile) | around(tile.toward(Direction::Down));
    builder.thresholds.insert(if door == Door(0) { 0 } else { builder.thresholds.len() }, tile);
}

pub fn add(
    builder: &mut RoomBuilder,
    world_room: &WorldRoom,
    has_prize: bool,
    data: &GeneratorData,
    dice: &mut Dice,
) {
    let tuning = data.tuning.prizes;
    // A room that has rows of stones was given them before it was furnished.
    let stones =
        if builder.room.stones.is_empty() { stone_count(world_room, has_prize, &tuning, dice) } else { 0 };
    for _ in 0..stones {
        let Some(stone) = nest(builder).or_else(|| {
            stand(builder, dice, |builder, tile| isolation(builder, tile).min(builder.placing.stone_distance))
        }) else {
            continue;
        };
        builder.room.stones.push(stone);
        if world_room.role == RoomRole::Fight && dice.chance(tuning.moat) {
            let pool = terrain::pool_of(builder, world_room, data, dice);
            dig_moat(builder, stone, pool);
        }
        keep_in_reach(builder, stone);
    }
    builder.room.stones_at_once =
        NonZeroUsize::new(tuning.stones_at_once).filter(|most| most.get() < builder.room.stones.len());
    let chests = match world_room.role {
        RoomRole::Secret => tuning.secret_chests,
        _ if has_prize && world_room.keys.is_empty() => tuning.hoard_chests,
        RoomRole::Rest | RoomRole::Puzzle => tuning.quiet_chests,
        _ => i32::from(dice.chance(tuning.chest)),
    };
    for _ in 0..chests {
        let is_backed = |builder: &RoomBuilder, tile: Tile| {
            builder.placing.in_view_bonus * i32::from(!builder.walkable.contains(tile.toward(Direction::Up)))
        };
        if let Some(chest) = stand(builder, dice, |builder, tile| {
            is_backed(builder, tile) + builder.remoteness(tile).min(builder.placing.chest_distance)
        }) {
            builder.room.chests.push(chest);
            keep_in_reach(builder, chest);
        }
    }
}

/// Sets a fight's stones in rows, each with open floor all round it, so that the furniture leaves room for the fight.
pub fn add_rows(
    builder: &mut RoomBuilder,
    world_room: &WorldRoom,
    has_prize: bool,
    data: &GeneratorData,
    dice: &mut Dice,
) {
    let tuning = data.tuning.prizes;
    let Some(rows) = tuning.rows.filter(|_| world_room.role == RoomRole::Fight) else { return };
    for _ in 0..stone_count(world_room, has_prize, &tuning, dice) {
        let length = if dice.chance(tuning.moat) { 1 } else { rows.length.roll(dice) };
        let Some(row) =
            (1..=length).rev().find_map(|length| site_of_row(builder, length, rows.door_distance, dice))
        else {
            return;
        };
        if !builder.block(row) {
            continue;
        }
        builder.room.stones.extend(row.iter());
        if let Some(stone) = row.iter().next().filter(|_| length == 1) {
            let pool = terrain::pool_of(builder, world_room, data, dice);
            dig_moat(builder, stone, pool);
        }
        builder.kept = builder.kept | row.grown();
    }
}

/// Finds a place for a row, away from the doors and from the other rows.
fn site_of_row(builder: &RoomBuilder, length: i32, door_distance: i32, dice: &mut Dice) -> Option<TileSet> {
    let row = |first: Tile| TileSet::rectangle(first, Tile::new(length, 1));
    let free = builder.free();
    let fits = |&first: &Tile| {
        let row = row(first);
        (row - free).is_empty()
            && (row.beside() - builder.walkable).is_empty()
            && row.iter().all(|tile| builder.remoteness(tile) >= door_distance)
    };
    let merit = |first: Tile| {
        row(first).iter().map(|tile| isolation(builder, tile)).fold(builder.placing.stone_distance, i32::min)
    };
    builder.sample(free.iter().filter(fits).collect(), dice, merit).map(row)
}

fn stone_count(world_room: &WorldRoom, has_prize: bool, tuning: &PrizeTuning, dice: &mut Dice) -> i32 {
    match (world_room.role, world_room.shape) {
        (RoomRole::Boss, _) => tuning.boss_stones,
        (RoomRole::Fight, RoomShape::Small) => tuning.small_room_stones.roll(dice),
        (RoomRole::Fight, _) if has_prize => tuning.branch_end_stones,
        (RoomRole::Fight, _) => tuning.stones.roll(dice),
        _ => 0,
    }
}

fn isolation(builder: &RoomBuilder, tile: Tile) -> i32 {
    builder.room.stones.iter().map(|stone| stone.steps_to(tile)).fold(builder.remoteness(tile), i32::min)
}

fn keep_in_reach(builder: &mut RoomBuilder, tile: Tile) {
    for way in Direction::ALL {
        builder.occupy(tile.toward(way));
    }
}

/// Takes a place for a stone from those that the prefabs suggest.
fn nest(builder: &mut RoomBuilder) -> Option<Tile> {
    while let Some(nest) = builder.nests.pop() {
        let tile = TileSet::from_iter([nest]);
        let rest = builder.walkable - TileSet::from_iter([nest]);
        if isolation(builder, nest) >= builder.placing.prefab_stone_distance
            && rest.is_connected()
            && is_in_reach(builder, nest)
        {
            builder.walkable = rest;
            builder.kept = builder.kept | tile;
            return Some(nest);
        }
    }
    None
}

/// Blocks a free tile that can be walked up to.
fn stand(
    builder: &mut RoomBuilder,
    dice: &mut Dice,
    merit: impl Fn(&RoomBuilder, Tile) -> i32,
) -> Option<Tile> {
    let is_unhidden = |tile: Tile| builder.floor.contains(tile.toward(Direction::Down));
    let mut tiles: TileSet = builder.in_view().iter().filter(|&tile| is_unhidden(tile)).collect();
    loop {
        let tile = builder.sample(tiles, dice, |tile| merit(builder, tile))?;
        if builder.block(TileSet::from_iter([tile])) {
            return Some(tile);
        }
        tiles = tiles - TileSet::from_iter([tile]);
    }
}

/// Whether every body can shoot `stone` from the floor, since the one who could wade to it may have fallen.
fn is_in_reach(builder: &RoomBuilder, stone: Tile) -> bool {
    Direction::ALL.into_iter().any(|way| {
        let line = stone.ray(way.offset()).take(2);
        line.take_while(|&tile| !builder.room.ground(tile).is_solid())
            .any(|tile| builder.walkable.contains(tile))
    })
}

/// Surrounds `stone` with `pool` if there is floor around that, so that the stone stays in reach.
fn dig_moat(builder: &mut RoomBuilder, stone: Tile, pool: Ground) {
    let island = TileSet::from_iter([stone]);
    let moat = island.grown() - island;
    let bank = Direction::ALL.map(|way| stone + way.offset() * 2);
    if bank.iter().filter(|&&tile| builder.walkable.contains(tile)).count() >= 3
        && builder.build(moat.iter().map(|tile| (tile, pool)))
    {
        for tile in bank {
            builder.occupy(tile);
        }
    }
}
