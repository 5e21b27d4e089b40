//! A room's floor, cut from its sections, and the walls, fences, facades and doors around it.

use std::ops::Range;

use super::{RoomBuilder, outline};
use crate::tuning::{GeneratorTuning, WallTuning};
use hecatia_sim::units::{Dice, Direction, Door, Ground, Tile, TileSet};
use hecatia_sim::world::{DoorPosition, Room, RoomRole, RoomShape, Section, WorldRoom};

/// What the outer wall leaves of the screen.
const COLUMNS: Range<i32> = 1..Room::MAX_WIDTH as i32 - 1;
const ROWS: Range<i32> = 1..Room::MAX_HEIGHT as i32 - 1;
/// Every column of a natural room has these rows.
const SPINE: Range<i32> = 4..8;

/// Where the sections begin and end, across and down.
struct Cuts([[i32; 4]; 2]);

/// Builds the walls and doors. `ports` are by [`Door`], and the middle must hold a `puzzle` of that size.
pub fn raise(
    world_room: &WorldRoom,
    ports: &[Option<DoorPosition>],
    puzzle: Option<Tile>,
    facades: [Option<String>; 4],
    is_rough: bool,
    tuning: &GeneratorTuning,
    dice: &mut Dice,
) -> RoomBuilder {
    let walls = &tuning.walls;
    let cuts = Cuts::of(world_room.shape, puzzle, walls, dice);
    let mut starts: Vec<_> = ports
        .iter()
        .map(|port| port.map(|port| (cuts.inside(port, world_room.shape, dice), port.side)))
        .collect();
    if walls.headroom > 0 {
        part_side_doors(&mut starts);
    }
    let is_open = puzzle.is_some() || world_room.role == RoomRole::Boss;
    let mut floor = match world_room.shape {
        RoomShape::Natural => erode(starts.iter().flatten(), is_open, walls, dice),
        shape => {
            shape.sections().map(|section| cuts.tiles(section)).fold(TileSet::default(), |all, it| all | it)
        }
    };
    if is_rough && world_room.shape != RoomShape::Natural {
        floor = outline::roughen(floor, kept_whole(starts.iter().flatten(), is_open), walls, dice);
    }
    let is_buried = !world_room.is_outdoors
        && (world_room.shape == RoomShape::Natural
            || world_room.shape != RoomShape::Small && dice.chance(walls.buried));
    let mut room = Room::filled_with(if is_buried { Ground::Wall } else { Ground::Outside });
    for tile in floor.grown().iter() {
        room.set(tile, if world_room.is_outdoors { Ground::Fence } else { Ground::Wall });
    }
    for tile in floor.iter() {
        room.set(tile, Ground::Floor);
    }
    room.facades = facades;
    add_facades(&mut room, floor);

    let mut builder = RoomBuilder {
        room,
        placing: tuning.placing,
        floor,
        walkable: floor,
        kept: TileSet::default(),
        thresholds: Vec::new(),
        nests: Vec::new(),
        pens: Vec::new(),
    };
    for (door, start) in starts.into_iter().enumerate() {
        if let Some((from, side)) = start {
            add_door(&mut builder, Door(door), from, side);
        }
    }
    builder
}

/// Moves a side door down if headroom has pushed another in the same wall on to its row.
fn part_side_doors(starts: &mut [Option<(Tile, Direction)>]) {
    for index in 0..starts.len() {
        let Some((tile, side)) = starts[index].filter(|start| start.1.offset().y == 0) else { continue };
        if starts[..index].iter().flatten().any(|other| other.1 == side && other.0.y == tile.y) {
            starts[index] = Some((tile.toward(Direction::Down), side));
        }
    }
}

/// Returns the tiles that no roughening may take: the way to each door, and the middle if the room `is_open`.
fn kept_whole<'a>(doors: impl Iterator<Item = &'a (Tile, Direction)>, is_open: bool) -> TileSet {
    let ways = doors.flat_map(|&(from, side)| from.ray(side.offset()).take(Room::MAX_WIDTH).chain([from]));
    let middle = TileSet::rectangle(Tile::new(4, 0), Tile::new(17, Room::MAX_HEIGHT as i32));
    ways.collect::<TileSet>().grown() | if is_open { middle } else { TileSet::default() }
}

/// Fills all that lies beyond the floor, on the side of each building, with that building's wall.
fn add_facades(room: &mut Room, floor: TileSet) {
    for way in Direction::ALL.into_iter().rev() {
        let along = |tile: Tile| tile.x * way.offset().x + tile.y * way.offset().y;
        let edge = floor.iter().map(along).max().filter(|_| room.facades[way as usize].is_some());
        let beyond: TileSet = room
            .tiles()
            .map(|(tile, _)| tile)
            .filter(|&tile| edge.is_some_and(|edge| along(tile) > edge))
            .collect();
        for tile in beyond.iter() {
            room.set(tile, Ground::Facade(way));
        }
    }
}

fn add_door(builder: &mut RoomBuilder, door: Door, from: Tile, side: Direction) {
    let floor = builder.floor;
    let mut outward = from.ray(side.offset()).take(Room::MAX_WIDTH).skip_while(|&tile| floor.contains(tile));
    let Some(tile) = outward.next() else { return };
    builder.room.set(tile, Ground::Door(door));
    for tile in outward {
        builder.room.set(tile, Ground::Path);
    }
    let threshold = tile - side.offset();
    builder.thresholds.push(threshold);
    builder.kept = builder.kept | TileSet::from_iter([threshold]).grown();
}

/// Returns the floor of a rounded cave, whose north and south walls wander but are straight around each door.
fn erode<'a>(
    doors: impl Iterator<Item = &'a (Tile, Direction)> + Clone,
    is_open: bool,
    walls: &WallTuning,
    dice: &mut Dice,
) -> TileSet {
    let columns =
        COLUMNS.start + walls.natural_inset.roll(dice)..COLUMNS.end - walls.natural_inset.roll(dice);
    let [above, below] = [Direction::Up, Direction::Down].map(|side| {
        let mut bites = [0; Room::MAX_WIDTH];
        let mut wander = dice.between(0..=2);
        let deepest = SPINE.start - ROWS.start;
        let mut bend = columns.start;
        for x in columns.clone() {
            if x >= bend {
                wander = (wander + [-1, 1][dice.below(2)]).clamp(0, 2);
                bend = x + walls.natural_bend.roll(dice);
            }
            let from_end = (x - columns.start).min(columns.end - 1 - x);
            let is_middle = is_open && (x - RoomBuilder::BOSS.x).abs() <= 7;
            bites[x as usize] =
                if is_middle { wander.min(1) } else { wander.max(deepest - (from_end + 1) / 2) };
        }
        for &(Tile { x, .. }, _) in doors.clone().filter(|door| door.1 == side) {
            let around = &mut bites[x as usize - 1..=x as usize + 1];
            around.fill(around.iter().copied().min().unwrap_or(0));
        }
        bites
    });
    columns
        .flat_map(|x| {
            (ROWS.start + above[x as usize].max(walls.headroom)..ROWS.end - below[x as usize])
                .map(move |y| Tile::new(x, y))
        })
        .collect()
}

impl Cuts {
    /// Rolls the cuts. An arm that runs across has at least five rows, so that it keeps four when its wall is furnished.
    fn of(shape: RoomShape, puzzle: Option<Tile>, walls: &WallTuning, dice: &mut Dice) -> Self {
        let width = walls.arm_width.roll(dice);
        let height = walls.arm_height.roll(dice);
        let rows = ROWS.start + walls.headroom..ROWS.end;
        let (thick, sizes) = match shape {
            RoomShape::Rect | RoomShape::Natural => {
                let inset = walls.inset.roll(dice);
                return Self([
                    [COLUMNS.start + inset, 9, 16, COLUMNS.end - inset],
                    [rows.start, 4 + walls.headroom, 8, rows.end],
                ]);
            }
            RoomShape::Small => {
                let least = puzzle.map_or(Tile::default(), |size| size + Tile::new(4, 2));
                (
                    Tile::new(1, 1),
                    Tile::new(
                        (2 * walls.small_half_width.roll(dice) + 1).max(least.x),
                        walls.small_height.roll(dice).max(least.y),
                    ),
                )
            }
            RoomShape::L(corner) => (corner, Tile::new(width + 1, height)),
            RoomShape::T(stem) => (Tile::new(1, 1) - stem.offset(), Tile::new(width, height)),
            RoomShape::Plus => (Tile::new(1, 1), Tile::new(width + 2, height)),
        };
        Self([cut(COLUMNS, thick.x, sizes.x, dice), cut(rows, thick.y, sizes.y, dice)])
    }

    fn span(&self, axis: usize, index: i32) -> Range<i32> {
        self.0[axis][index as usize]..self.0[axis][index as usize + 1]
    }

    fn tiles(&self, section: Section) -> TileSet {
        self.span(1, section.y).flat_map(|y| self.span(0, section.x).map(move |x| Tile::new(x, y))).collect()
    }

    /// Returns a tile of the floor that is in line with `port`'s door.
    fn inside(&self, port: DoorPosition, shape: RoomShape, dice: &mut Dice) -> Tile {
        let [x, y] = [self.span(0, port.section.x), self.span(1, port.section.y)].map(|span| {
            let play = ((span.end - span.start - 3) / 2).clamp(0, 2);
            (span.start + span.end) / 2
                + dice.between(-play..=play).min(span.end - 2 - (span.start + span.end) / 2)
        });
        match shape {
            RoomShape::Natural if port.side.offset().x == 0 => Tile::new(x.clamp(6, 18), RoomBuilder::BOSS.y),
            RoomShape::Natural => Tile::new(RoomBuilder::BOSS.x, RoomBuilder::BOSS.y - dice.between(0..=1)),
            // With headroom a section may be one row deep, and a side door must still be clear of the corner.
            _ if self.0[1][0] > ROWS.start => {
                let least = self.span(1, port.section.y).start.max(self.0[1][0] + port.side.offset().x.abs());
                Tile::new(x, y.max(least))
            }
            _ => Tile::new(x, y),
        }
    }
}

/// Cuts `whole` in three, so that the piece at `thick` has `size` and the others share the rest.
fn cut(whole: Range<i32>, thick: i32, size: i32, dice: &mut Dice) -> [i32; 4] {
    let rest = whole.end - whole.start - size;
    let half = (rest + dice.between(0..=1)) / 2;
    let mut sizes = vec![half, rest - half];
    sizes.insert(thick as usize, size);
    [whole.start, whole.start + sizes[0], whole.end - sizes[2], whole.end]
}
