//! A room as it stands in a level: its place, its heights, and the tiles that are still free.

use std::collections::BinaryHeap;

use hecatia_sim::units::{Dice, Direction, Door, Ground, Prop, Tile, TileSet};
use hecatia_sim::world::{Room, RoomId, RoomRole, RoomShape, RoomType, Theme, World};

use super::relief::Relief;
use super::space::{Grid, around, tiles};
use super::{Draft, Move, Opening, Point, STEP, Sector, Tag, Trigger};
use crate::ExportError;
use crate::base::{BaseGame, Part, Skin};

pub const SCREEN: Tile = Tile::new(Room::MAX_WIDTH as i32, Room::MAX_HEIGHT as i32);

/// A raised tile with a tag or a trigger: a teleporter, or the stand of a prize.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pad {
    pub tile: Tile,
    pub is_teleporter: bool,
    pub tag: Tag,
    pub trigger: Option<Trigger>,
}

/// Tiles are counted from the room's own corner, unless they are an [`Opening`]'s.
pub struct Site {
    pub id: RoomId,
    pub room: Room,
    pub skin: Skin,
    pub origin: Tile,
    pub is_outdoors: bool,
    pub is_natural: bool,
    /// The height of its lowest terrace.
    pub base: i32,
    pub light: i32,
    pub relief: Relief,
    /// All that is inside its walls.
    pub interior: TileSet,
    /// The firm floor that can be walked to from its doors.
    pub walkable: TileSet,
    /// The part of that which nothing has been put on.
    pub free: TileSet,
    /// The tiles that the player comes in on.
    pub entrances: Vec<Tile>,
    pub pads: Vec<Pad>,
    /// The walls that have a niche in them.
    pub niches: TileSet,
    /// Where its best thing lies.
    pub prize: Option<Tile>,
    /// Where a monster can wait in each of its closets, and the point that it faces.
    pub closets: Vec<(Point, Point)>,
    /// Each tile where a key is taken or a switch pressed, and the way that the switch is.
    pub errands: Vec<(Tile, Option<Direction>)>,
}

impl Site {
    pub fn new(
        world: &World,
        id: RoomId,
        origin: Tile,
        game: &BaseGame,
        dice: &mut Dice,
    ) -> Result<Self, ExportError> {
        let world_room = &world.rooms[id];
        let room = world_room.room.clone().unwrap_or_else(|| courtyard(world, id));
        let is_outdoors =
            world_room.is_outdoors || world_room.room.is_none() || world_room.role == RoomRole::Garden;
        let is_natural = world_room.shape == RoomShape::Natural && world_room.room.is_some();
        let with = |is_wanted: &dyn Fn(Ground) -> bool| -> TileSet {
            room.tiles().filter(|it| is_wanted(it.1)).map(|it| it.0).collect()
        };
        let interior = with(&|it| {
            !it.is_a_wall() && !matches!(it, Ground::Fence | Ground::Outside | Ground::Path | Ground::Door(_))
        });
        let firm = with(&Ground::is_firm) | interior.iter().filter(|&tile| is_gate(&room, tile)).collect();
        let pools = with(&|it| matches!(it, Ground::Lava | Ground::Water));
        let ways_in = with(&|it| it.door().is_some()).beside() & firm;
        let relief = Relief::roll(world_room, &room, interior, firm, dice);
        let mut site = Self {
            id,
            skin: game.skin(world_room, is_outdoors)?,
            origin,
            is_outdoors,
            is_natural,
            base: 0,
            light: 0,
            relief,
            interior,
            walkable: firm,
            free: firm,
            entrances: Vec::new(),
            pads: Vec::new(),
            niches: TileSet::default(),
            prize: None,
            closets: Vec::new(),
            errands: Vec::new(),
            room,
        };
        site.relief.sink_pools(pools, firm, site.skin[Part::Water].depth);
        let reached =
            ways_in.iter().map(|tile| site.relief.reach(tile, firm | pools) & firm).max_by_key(|it| it.len());
        site.walkable = reached.unwrap_or(firm);
        site.free = site.walkable;
        Ok(site)
    }

    pub fn floor(&self, tile: Tile) -> i32 {
        self.base + self.relief.height(tile)
    }

    pub fn floor_at(&self, opening: Opening) -> i32 {
        self.floor(self.before(opening))
    }

    /// Returns the room's tile that is before `opening`.
    pub fn before(&self, opening: Opening) -> Tile {
        opening.threshold() - self.origin
    }

    pub fn point(&self, tile: Tile) -> Point {
        Point::middle_of(self.origin + tile)
    }

    /// Returns the height of its walls' top.
    pub fn top(&self) -> i32 {
        self.base + self.relief.highest() + self.skin[Part::Wall].height
    }

    /// Returns a plain sector of its skin, for what is built on to it.
    pub fn sector(&self, floor: i32, height: i32) -> Sector {
        Sector {
            floor,
            ceiling: floor + height,
            light: self.light,
            ground: self.skin.flat(Part::Floor),
            roof: self.skin.flat(Part::Ceiling),
            wall: self.skin[Part::Wall],
            datum: self.base,
            ..Sector::default()
        }
    }

    pub fn occupy(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        self.free = self.free - tiles.into_iter().collect();
    }

    /// Takes the free tile that is nearest to `tile`.
    pub fn take_near(&mut self, tile: Tile) -> Option<Tile> {
        let found = self.free.iter().min_by_key(|it| it.steps_to(tile))?;
        self.occupy([found]);
        Some(found)
    }

    /// Returns the steps from `tile` to the nearest way in.
    pub fn remoteness(&self, tile: Tile) -> i32 {
        self.entrances.iter().map(|it| it.steps_to(tile)).min().unwrap_or(0)
    }

    /// Returns how many of the nine tiles at and around `tile` are free.
    pub fn openness(&self, tile: Tile) -> i32 {
        around(tile, 1).filter(|&it| self.free.contains(it)).count() as i32
    }

    /// Returns what its pools of lava or of water hold.
    pub fn liquid(&self, ground: Ground) -> Part {
        let is_sump = self.room.skin.as_deref().is_some_and(|it| it.starts_with(Theme::Warrens.name()));
        match (ground, self.room.furnished_as) {
            (Ground::Lava, Some(RoomType::Torture)) => Part::Blood,
            (Ground::Lava, _) => Part::Lava,
            (_, kind) if kind == Some(RoomType::Plant) || is_sump && kind != Some(RoomType::Bathroom) => {
                Part::Nukage
            }
            _ => Part::Water,
        }
    }

    /// Returns the points that have its longest views: its ways in, and its two ends.
    pub fn lookouts(&self) -> Vec<Point> {
        let ends = [1, -1]
            .map(|way| self.walkable.iter().max_by_key(|it| it.x * way * 4 - (it.y - SCREEN.y / 2).abs()));
        let tiles = self.entrances.iter().copied().filter(|&it| self.walkable.contains(it));
        tiles.chain(ends.into_iter().flatten()).map(|it| self.point(it)).collect()
    }

    /// Yields each place in its walls that has floor before it.
    pub fn openings(&self) -> impl Iterator<Item = Opening> + Clone {
        let all = self.walkable.iter().flat_map(|tile| Direction::ALL.map(|out| (tile.toward(out), out)));
        all.filter(|it| !self.interior.contains(it.0))
            .map(|(tile, out)| Opening { tile: self.origin + tile, out })
    }

    /// Lays floor over the furniture and pools between the walkable floor and the furthest wall toward `out`.
    pub fn clear_a_way(&mut self, out: Direction) {
        let interior = self.interior;
        let way = |from: Tile| from.ray(out.offset()).take_while(move |&it| interior.contains(it));
        let starts =
            self.walkable.iter().filter(|&from| way(from).all(|it| self.room.ground(it).door().is_none()));
        let reach =
            |from: &Tile| (from.along(out.offset()) + way(*from).count() as i32, from.along(out.offset()));
        let Some(from) = starts.max_by_key(reach) else { return };
        for tile in way(from) {
            self.room.set(tile, Ground::Floor);
            self.relief.level(tile, from);
            self.walkable.insert(tile);
        }
    }

    /// Whether a doorway at `opening` has level floor across its whole width.
    pub fn is_clear_before(&self, opening: Opening) -> bool {
        let mut before = opening.footprint(1).map(|it| it - opening.out.offset() - self.origin);
        before.all(|tile| self.walkable.contains(tile) && self.floor(tile) == self.floor_at(opening))
    }

    /// Takes the ground for something `depth` tiles deep, at the free opening with the least `cost`.
    pub fn claim(
        &mut self,
        draft: &mut Draft,
        depth: impl Fn(Opening) -> i32,
        cost: impl Fn(&Self, Opening) -> i32,
    ) -> Option<Opening> {
        let fits = |&it: &Opening| draft.is_vacant(it.footprint(depth(it)));
        let opening = self.openings().filter(fits).min_by_key(|&it| cost(self, it))?;
        self.take(draft, opening, depth(opening));
        Some(opening)
    }

    pub fn take(&mut self, draft: &mut Draft, opening: Opening, depth: i32) {
        draft.mark(opening.footprint(depth), 1);
        let origin = self.origin;
        self.occupy(opening.footprint(1).map(|it| it - opening.out.offset() - origin));
    }

    /// Returns the moves from one tile to another, which keep out of the pools if they can.
    pub fn walk(&self, from: Tile, to: Tile) -> Option<Vec<Move>> {
        let mut came_from = Grid::from_fn(Tile::default(), SCREEN, |_| None);
        let mut frontier = BinaryHeap::from([(0, [from.x, from.y], [from.x, from.y])]);
        while let Some((gain, [x, y], [last_x, last_y])) = frontier.pop() {
            let here = Tile::new(x, y);
            if came_from.get(here)?.is_some() {
                continue;
            }
            came_from.set(here, Some(Tile::new(last_x, last_y)));
            for next in Direction::ALL.map(|way| here.toward(way)) {
                let cost = match self.room.ground(next) {
                    _ if self.walkable.contains(next) => 1,
                    Ground::Water | Ground::Lava => 30,
                    _ => continue,
                };
                if self.floor(next) - self.floor(here) <= STEP {
                    frontier.push((gain - cost, [next.x, next.y], [x, y]));
                }
            }
        }
        let mut moves = vec![Move::Reach(self.point(to))];
        let mut here = to;
        while here != from {
            here = (*came_from.get(here)?)?;
            moves.push(Move::Pass(self.point(here)));
        }
        moves.reverse();
        Some(moves)
    }
}

/// Whether `tile` is a puzzle's gate, which is left open.
pub fn is_gate(room: &Room, tile: Tile) -> bool {
    room.puzzle.as_ref().is_some_and(|it| it.gates.iter().any(|gate| gate.0 == tile))
}

/// Returns a top-down room for the start or a camp, which the game shows from the side.
fn courtyard(world: &World, id: RoomId) -> Room {
    let (middle, reach) = (Tile::new(12, 6), Tile::new(6, 4));
    let mut room = Room::filled_with(Ground::Outside);
    for tile in tiles(middle - reach, reach * 2 + Tile::new(1, 1)) {
        let way = tile - middle;
        if way.x.abs() + way.y.abs() < reach.x + reach.y - 1 {
            room.set(tile, if way.x.abs() <= 4 && way.y.abs() <= 2 { Ground::Mosaic } else { Ground::Floor });
        }
    }
    for corner in Tile::DIAGONALS {
        room.set(middle + Tile::new(5 * corner.x, 2 * corner.y), Ground::Prop(Prop::Brazier));
    }
    if world.rooms[id].role == RoomRole::Camp {
        for tile in around(middle, 1).filter(|it| it.steps_to(middle) <= 1) {
            room.set(tile, if tile == middle { Ground::Prop(Prop::Statue) } else { Ground::Water });
        }
    }
    for (door, &link) in world.rooms[id].links.iter().enumerate() {
        match world.links[link].port_in(id).map(|it| it.side.offset()) {
            Some(way) => room.set(
                middle + Tile::new(way.x * (reach.x + 1), way.y * (reach.y + 1)),
                Ground::Door(Door(door)),
            ),
            None => room.set(middle + Tile::new(2 * door as i32 - 2, -3), Ground::Portal(Door(door))),
        }
    }
    room
}
