//! Prefabs, the furniture along the walls, and the windows between it.

use super::RoomBuilder;
use crate::tuning::FurnitureTuning;
use crate::{GeneratorData, Prefab};
use hecatia_sim::units::{Dice, Direction, FurniturePiece, Ground, Prop, Tile, TileSet};
use hecatia_sim::world::{RoomRole, RoomShape, WorldRoom};

pub fn furnish(builder: &mut RoomBuilder, world_room: &WorldRoom, data: &GeneratorData, dice: &mut Dice) {
    let Some(kind) = builder.room.furnished_as else { return };
    let tuning = &data.tuning.furniture;
    let is_open = matches!(world_room.role, RoomRole::Boss | RoomRole::Puzzle);
    let suiting = |kind| data.prefabs.iter().filter(move |prefab| prefab.room_type == kind && !is_open);
    add_one(builder, suiting(Some(kind)), tuning, dice);
    let lining = dice.choose(data.furnishing(kind).linings.iter());
    if let Some(lining) = lining {
        // Groups keep apart, so that the wall shows between them.
        let near = if tuning.along_walls { builder.furniture().grown().grown() } else { TileSet::default() };
        line_back_wall(builder, lining, near, tuning.shortest_lining);
    }
    for round in 0..tuning.extra_prefabs {
        let free = builder.free().len();
        if free >= tuning.spare_tiles && free * 100 >= builder.floor.len() * tuning.spare_percent {
            add_one(builder, suiting((round == 1).then_some(kind)), tuning, dice);
        }
    }
    fill_corners(builder, tuning, dice);
    if let Some(lining) = lining.filter(|_| builder.furniture().len() < tuning.fewest_pieces) {
        line_back_wall(builder, lining, TileSet::default(), 0);
    }
    let is_rough = builder.room.skin.as_ref().and_then(|name| data.skin(name)).is_some_and(|skin| skin.rough);
    if !world_room.is_outdoors && world_room.shape != RoomShape::Natural && !is_rough {
        add_windows(builder, tuning, dice);
    }
}

/// Places one of `prefabs`, trying the bigger ones first.
fn add_one<'a>(
    builder: &mut RoomBuilder,
    prefabs: impl Iterator<Item = &'a Prefab> + Clone,
    tuning: &FurnitureTuning,
    dice: &mut Dice,
) {
    let mut tried: Vec<_> = (0..tuning.tries).filter_map(|_| dice.choose(prefabs.clone())).collect();
    for pair in tried[..].chunks_mut(2) {
        pair.sort_by_key(|prefab| -prefab.size().x * prefab.size().y);
    }
    for prefab in tried {
        let mirrored = dice.chance(tuning.mirrored).then(|| prefab.mirrored());
        let prefab = mirrored.as_ref().unwrap_or(prefab);
        let corner = if tuning.along_walls {
            site_by_a_wall(builder, prefab, dice)
        } else {
            open_site(builder, prefab, dice)
        };
        if corner.is_some_and(|corner| place(builder, prefab, corner)) {
            return;
        }
    }
}

/// Finds a corner for `prefab` at which each piece of furniture and each prop touches a wall, or one that does.
fn site_by_a_wall(builder: &RoomBuilder, prefab: &Prefab, dice: &mut Dice) -> Option<Tile> {
    let grounds = prefab.grounds(Tile::default());
    let pieces: Vec<_> =
        grounds.filter(|it| matches!(it.1, Ground::Furniture(_) | Ground::Prop(_))).map(|it| it.0).collect();
    if pieces.is_empty() {
        return open_site(builder, prefab, dice);
    }
    let pieces_at = |corner: Tile| pieces.iter().map(|&piece| corner + piece).collect::<TileSet>();
    let (free, edge) = (builder.free(), builder.by_the_walls());
    let fits = |&corner: &Tile| {
        (TileSet::rectangle(corner, prefab.size()) - free).is_empty()
            && (pieces_at(corner) - (pieces_at(corner) & edge).beside()).is_empty()
    };
    // Furniture faces the player, so it is best with its back to the north wall, where it also hides no floor.
    let backed = |corner: Tile| {
        pieces_at(corner).iter().filter(|it| !builder.floor.contains(it.toward(Direction::Up))).count() as i32
    };
    builder.sample(free.iter().filter(fits).collect(), dice, backed)
}

/// Finds a corner for `prefab` in open floor, with a ring to walk round it.
fn open_site(builder: &RoomBuilder, prefab: &Prefab, dice: &mut Dice) -> Option<Tile> {
    let size = prefab.size();
    let free = builder.free();
    let fits = |&corner: &Tile| {
        let area = TileSet::rectangle(corner, size);
        (area - free).is_empty() && (area.grown() - builder.walkable).is_empty()
    };
    let corners: TileSet = free.iter().filter(fits).collect();
    let elbow_room =
        |corner: Tile| (TileSet::rectangle(corner, size).grown().grown() & builder.walkable).len() as i32;
    builder.sample(corners, dice, elbow_room)
}

/// Places `prefab` at `corner`, and returns whether it fitted.
fn place(builder: &mut RoomBuilder, prefab: &Prefab, corner: Tile) -> bool {
    // Floor that it walls in, such as an island, is lost to the room.
    let open: TileSet =
        prefab.grounds(corner).filter(|(_, ground)| ground.is_firm()).map(|(tile, _)| tile).collect();
    let area = TileSet::rectangle(corner, prefab.size());
    let ring = (area.grown() - area) & builder.walkable;
    if !builder.block(area - ring.spread(open | ring)) {
        return false;
    }
    prefab.stamp(&mut builder.room, corner);
    builder.nests.extend(prefab.stones(corner));
    builder.kept = builder.kept | area;
    true
}

/// Furnishes each stretch of the north wall, down to the `shortest`, with `lining`, outward from its middle.
fn line_back_wall(builder: &mut RoomBuilder, lining: &str, left_bare: TileSet, shortest: usize) {
    let row = builder.back_row() - left_bare;
    let marks: Vec<char> = lining.chars().collect();
    for first in row.iter().filter(|tile| !row.contains(tile.toward(Direction::Left))) {
        let run: Vec<_> = std::iter::once(first)
            .chain(first.ray(Direction::Right.offset()))
            .take_while(|&it| row.contains(it))
            .collect();
        if run.len() < shortest {
            continue;
        }
        let shift = (marks.len() as i32 - run.len() as i32) / 2;
        for (index, &tile) in (shift..).zip(&run) {
            let right = tile.toward(Direction::Right);
            match marks
                .get(index.rem_euclid(marks.len().max(1) as i32) as usize)
                .copied()
                .and_then(FurniturePiece::of)
            {
                Some(piece @ FurniturePiece::Wide(_)) if row.contains(right) => {
                    builder.build(
                        [(tile, Ground::Furniture(piece)), (right, Ground::Furniture(FurniturePiece::Rest))]
                            .into_iter(),
                    );
                }
                Some(piece @ (FurniturePiece::Tall(_) | FurniturePiece::Low(_))) => {
                    _ = builder.build([(tile, Ground::Furniture(piece))].into_iter())
                }
                _ => {}
            }
        }
    }
}

/// Puts clutter where two walls meet.
fn fill_corners(builder: &mut RoomBuilder, tuning: &FurnitureTuning, dice: &mut Dice) {
    let floor = builder.floor;
    let weights = tuning.corners;
    let choices = [
        (Some(Ground::Furniture(FurniturePiece::Low(false))), weights.furniture),
        (Some(Ground::Prop(Prop::Urn)), weights.urn),
        (Some(Ground::Prop(Prop::Brazier)), weights.brazier),
        (None, weights.nothing),
    ];
    let is_walled =
        |tile: Tile, ways: [Direction; 2]| ways.iter().any(|&way| !floor.contains(tile.toward(way)));
    for tile in builder.free().iter() {
        let is_deep = [-4, 4].iter().any(|&down| floor.contains(tile + Tile::new(0, down)));
        if is_deep
            && is_walled(tile, [Direction::Up, Direction::Down])
            && is_walled(tile, [Direction::Left, Direction::Right])
        {
            let ground = match dice.weighted(choices.into_iter()).flatten() {
                Some(Ground::Furniture(_)) => Ground::Furniture(FurniturePiece::Low(dice.chance(50))),
                Some(prop) => prop,
                None => continue,
            };
            builder.build([(tile, ground)].into_iter());
        }
    }
}

fn add_windows(builder: &mut RoomBuilder, tuning: &FurnitureTuning, dice: &mut Dice) {
    let room = &builder.room;
    let apart = tuning.window_spacing.roll(dice);
    let is_wall = |tile| room.contains(tile) && room.ground(tile) == Ground::Wall;
    let is_outer = |wall: Tile| wall.y == 0 || room.ground(wall.toward(Direction::Up)) == Ground::Outside;
    let walls = builder.walkable.iter().map(|tile| tile.toward(Direction::Up));
    let is_apt = |&wall: &Tile| {
        (wall.x - RoomBuilder::BOSS.x) % apart == 0
            && is_outer(wall)
            && (-1..=1).all(|x| is_wall(wall + Tile::new(x, 0)))
    };
    builder.room.windows = walls.filter(is_apt).collect();
}
