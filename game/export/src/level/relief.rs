//! The heights of a room's floor. The game's rooms are flat, so these are the export's own.

use hecatia_sim::units::{Dice, Direction, Tile, TileSet};
use hecatia_sim::world::{Room, RoomRole, RoomShape, WorldRoom};

use super::site::SCREEN;
use super::space::Grid;
use super::{RISE, STEP};

pub struct Relief {
    heights: Grid<i32>,
    /// The tiles that are flights of stairs.
    pub stairs: TileSet,
}

/// Returns the tiles that have all eight neighbours in `tiles`.
pub fn eroded(tiles: TileSet) -> TileSet {
    tiles - (tiles.grown() - tiles).grown()
}

impl Relief {
    /// Rolls heights that leave all of `firm` as joined as it was.
    pub fn roll(
        world_room: &WorldRoom,
        room: &Room,
        interior: TileSet,
        firm: TileSet,
        dice: &mut Dice,
    ) -> Self {
        let is_calm = world_room.role.pace() != RoomRole::Fight || room.arena.is_some();
        match world_room.shape {
            _ if world_room.role == RoomRole::Garden => Self::from_fn(|_| 0),
            _ if world_room.room.is_none() || room.puzzle.is_some() => Self::bowl(interior, -RISE),
            RoomShape::Natural if dice.chance(60) => Self::mounds(interior, dice),
            RoomShape::Rect | RoomShape::Small if dice.chance(if is_calm { 70 } else { 25 }) => {
                Self::bowl(interior, if dice.chance(50) { RISE } else { -RISE })
            }
            _ => {
                let is_joined = |relief: &Self| {
                    let first = firm.iter().max_by_key(|&it| (TileSet::from_iter([it]).grown() & firm).len());
                    first.is_some_and(|it| relief.reach(it, firm) == TileSet::from_iter([it]).spread(firm))
                };
                let terrace = (0..6).map(|_| Self::terrace(interior, dice)).find(is_joined);
                terrace.unwrap_or_else(|| Self::bowl(interior, RISE))
            }
        }
    }

    fn from_fn(height: impl FnMut(Tile) -> i32) -> Self {
        Self { heights: Grid::from_fn(Tile::default(), SCREEN, height), stairs: TileSet::default() }
    }

    /// Raises or sinks the middle in two rings.
    fn bowl(interior: TileSet, rise: i32) -> Self {
        let outer = eroded(eroded(eroded(interior))).grown();
        let inner = eroded(eroded(outer)).grown();
        Self::from_fn(|tile| rise * (i32::from(outer.contains(tile)) + i32::from(inner.contains(tile))))
    }

    fn mounds(interior: TileSet, dice: &mut Dice) -> Self {
        let peaks: Vec<_> = (0..3).filter_map(|_| dice.choose(interior.iter())).collect();
        Self::from_fn(|tile| {
            let squared =
                peaks.iter().map(|&peak| (tile - peak).along(tile - peak)).min().unwrap_or(i32::MAX);
            RISE * [2, 10, 24].into_iter().filter(|&ring| squared <= ring).count() as i32
        })
    }

    /// Raises one end or one side behind a cliff, with a flight or two up to it.
    fn terrace(interior: TileSet, dice: &mut Dice) -> Self {
        let way = dice.weighted(Direction::ALL.into_iter().zip([1, 1, 2, 2])).unwrap_or_default().offset();
        let steps = if way.x == 0 { 3 } else { dice.between(3..=5) };
        let mut depths: Vec<_> = interior.iter().map(|tile| tile.along(way)).collect();
        depths.sort_unstable();
        let edge = depths.get(depths.len() * dice.between(50..=72) as usize / 100).copied().unwrap_or(0);
        let on_edge = interior.iter().filter(|tile| tile.along(way) == edge);
        let flights = [(); 2].map(|()| dice.choose(on_edge.clone()).map_or(0, |tile| tile.across(way)));
        let foot = edge - (steps + 1) / 2;
        let is_stair = |tile: Tile| {
            flights.iter().any(|flight| (tile.across(way) - flight).abs() <= 1)
                && (1..steps).contains(&(tile.along(way) - foot))
        };
        let relief = Self::from_fn(|tile| {
            RISE * if is_stair(tile) {
                tile.along(way) - foot
            } else {
                steps * i32::from(tile.along(way) >= edge)
            }
        });
        Self { stairs: interior.iter().filter(|&tile| is_stair(tile)).collect(), ..relief }
    }

    /// Levels each pool, `depth` under its lowest `firm` bank, so that it can be climbed out of.
    pub fn sink_pools(&mut self, pools: TileSet, firm: TileSet, depth: i32) {
        let mut left = pools;
        while let Some(tile) = left.iter().next() {
            let pool = TileSet::from_iter([tile]).spread(pools);
            let level = (pool.beside() & firm).iter().map(|it| self.height(it)).min().unwrap_or(0) - depth;
            for tile in pool.iter() {
                self.heights.set(tile, level);
            }
            left = left - pool;
        }
    }

    /// Makes `tile` as high as `other`.
    pub fn level(&mut self, tile: Tile, other: Tile) {
        self.heights.set(tile, self.height(other));
    }

    pub fn height(&self, tile: Tile) -> i32 {
        self.heights.get(tile).copied().unwrap_or(0)
    }

    pub fn highest(&self) -> i32 {
        self.heights.iter().map(|it| *it.1).max().unwrap_or(0)
    }

    /// Returns the tiles of `open` that can be walked to from `start`, and back.
    pub fn reach(&self, start: Tile, open: TileSet) -> TileSet {
        let mut reached = TileSet::from_iter([start]);
        let mut waiting = vec![start];
        while let Some(here) = waiting.pop() {
            for next in Direction::ALL.map(|way| here.toward(way)) {
                if open.contains(next)
                    && !reached.contains(next)
                    && (self.height(next) - self.height(here)).abs() <= STEP
                {
                    reached.insert(next);
                    waiting.push(next);
                }
            }
        }
        reached
    }
}
