//! Prefabs, the furniture along the walls, and the windows between it.

use super::RoomBuilder;
use crate::{GeneratorData, Prefab};
use hecatia_sim::units::{Dice, Direction, FurniturePiece, Ground, Prop, Tile, TileSet};
use hecatia_sim::world::{RoomRole, RoomShape, WorldRoom};

/// Prefabs that are tried for each place.
const TRIES: usize = 6;
/// Another prefab goes in while this much of the floor is free, in tiles and in percent.
const SPARE: (usize, usize) = (80, 66);

pub fn furnish(plot: &mut RoomBuilder, world_room: &WorldRoom, data: &GeneratorData, dice: &mut Dice) {
    let Some(kind) = plot.room.furnished_as else { return };
    let is_open = matches!(world_room.role, RoomRole::Boss | RoomRole::Puzzle);
    let suiting = |kind| data.prefabs.iter().filter(move |prefab| prefab.room_type == kind && !is_open);
    add_one(plot, suiting(Some(kind)), dice);
    let lining = dice.choose(data.furnishing(kind).linings.iter());
    lining.into_iter().for_each(|lining| line_back_wall(plot, lining));
    for round in 0..3 {
        let free = plot.free().len();
        if free >= SPARE.0 && free * 100 >= plot.floor.len() * SPARE.1 {
            add_one(plot, suiting((round == 1).then_some(kind)), dice);
        }
    }
    fill_corners(plot, dice);
    if !world_room.is_outdoors && world_room.shape != RoomShape::Natural {
        add_windows(plot, dice);
    }
}

/// The bigger ones are tried first.
fn add_one<'a>(plot: &mut RoomBuilder, prefabs: impl Iterator<Item = &'a Prefab> + Clone, dice: &mut Dice) {
    let mut tried: Vec<_> = (0..TRIES).filter_map(|_| dice.choose(prefabs.clone())).collect();
    tried[..].chunks_mut(2).for_each(|pair| pair.sort_by_key(|prefab| -prefab.size().x * prefab.size().y));
    for prefab in tried {
        let mirrored = dice.chance(50).then(|| prefab.mirrored());
        if place(plot, mirrored.as_ref().unwrap_or(prefab), dice) {
            return;
        }
    }
}

/// As near the middle of the free floor as it will go, with a ring to walk round it.
fn place(plot: &mut RoomBuilder, prefab: &Prefab, dice: &mut Dice) -> bool {
    let (size, free) = (prefab.size(), plot.free());
    let fits = |&corner: &Tile| {
        let area = TileSet::rectangle(corner, size);
        (area - free).is_empty() && (area.grown() - plot.walkable).is_empty()
    };
    let corners: TileSet = free.iter().filter(fits).collect();
    let elbow_room =
        |corner: Tile| (TileSet::rectangle(corner, size).grown().grown() & plot.walkable).len() as i32;
    let Some(corner) = RoomBuilder::sample(corners, dice, elbow_room) else { return false };
    // Floor that it walls in, such as an island, is lost to the room.
    let open: TileSet =
        prefab.grounds(corner).filter(|(_, ground)| ground.is_firm()).map(|(tile, _)| tile).collect();
    let area = TileSet::rectangle(corner, size);
    let ring = area.grown() - area;
    if !plot.block(area - ring.spread(open | ring)) {
        return false;
    }
    prefab.stamp(&mut plot.room, corner);
    plot.nests.extend(prefab.stones(corner));
    plot.kept = plot.kept | area;
    true
}

/// Each stretch of the north wall gets `lining`, outward from its middle.
fn line_back_wall(plot: &mut RoomBuilder, lining: &str) {
    let (row, marks): (TileSet, Vec<char>) = (plot.back_row(), lining.chars().collect());
    for first in row.iter().filter(|tile| !row.contains(tile.toward(Direction::Left))) {
        let run: Vec<_> = std::iter::once(first)
            .chain(first.ray(Direction::Right.offset()))
            .take_while(|&it| row.contains(it))
            .collect();
        let shift = (marks.len() as i32 - run.len() as i32) / 2;
        for (index, &tile) in (shift..).zip(&run) {
            let right = tile.toward(Direction::Right);
            match marks
                .get(index.rem_euclid(marks.len().max(1) as i32) as usize)
                .copied()
                .and_then(FurniturePiece::of)
            {
                Some(piece @ FurniturePiece::Wide(_)) if row.contains(right) => {
                    plot.build(
                        [(tile, Ground::Furniture(piece)), (right, Ground::Furniture(FurniturePiece::Rest))]
                            .into_iter(),
                    );
                }
                Some(piece @ (FurniturePiece::Tall(_) | FurniturePiece::Low(_))) => {
                    _ = plot.build([(tile, Ground::Furniture(piece))].into_iter())
                }
                _ => {}
            }
        }
    }
}

/// Clutter gathers where two walls meet.
fn fill_corners(plot: &mut RoomBuilder, dice: &mut Dice) {
    let floor = plot.floor;
    let is_walled =
        |tile: Tile, ways: [Direction; 2]| ways.iter().any(|&way| !floor.contains(tile.toward(way)));
    for tile in plot.free().iter() {
        let is_deep = [-4, 4].iter().any(|&down| floor.contains(tile + Tile::new(0, down)));
        if is_deep
            && is_walled(tile, [Direction::Up, Direction::Down])
            && is_walled(tile, [Direction::Left, Direction::Right])
        {
            let ground = match dice.below(8) {
                0..4 => Ground::Furniture(FurniturePiece::Low(dice.chance(50))),
                4 => Ground::Prop(Prop::Urn),
                5 => Ground::Prop(Prop::Brazier),
                _ => continue,
            };
            plot.build([(tile, ground)].into_iter());
        }
    }
}

fn add_windows(plot: &mut RoomBuilder, dice: &mut Dice) {
    let (room, apart) = (&plot.room, dice.between(4..=7));
    let is_wall = |tile| room.contains(tile) && room.ground(tile) == Ground::Wall;
    let is_outer = |wall: Tile| wall.y == 0 || room.ground(wall.toward(Direction::Up)) == Ground::Outside;
    let walls = plot.walkable.iter().map(|tile| tile.toward(Direction::Up));
    let is_apt = |&wall: &Tile| {
        (wall.x - RoomBuilder::BOSS.x) % apart == 0
            && is_outer(wall)
            && (-1..=1).all(|x| is_wall(wall + Tile::new(x, 0)))
    };
    plot.room.windows = walls.filter(is_apt).collect();
}
