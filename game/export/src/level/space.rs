//! Points and rectangles in map units. As in a room, y points down; the writers turn it over.

use std::ops::{Add, Mul, Range, Sub};

use hecatia_sim::units::{Direction, Tile};

/// The side of a tile, which is that of a flat.
pub const TILE: i32 = 64;
/// The highest step that a player can walk up.
pub const STEP: i32 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

/// A place in a room's wall where something is built outward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    /// The wall's tile, in the level.
    pub tile: Tile,
    pub out: Direction,
}

/// A value for each tile of a rectangle.
pub struct Grid<T> {
    corner: Tile,
    size: Tile,
    values: Vec<T>,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn middle_of(tile: Tile) -> Self {
        Self::new(tile.x * TILE + TILE / 2, tile.y * TILE + TILE / 2)
    }

    pub fn unit(direction: Direction) -> Self {
        Self::new(direction.offset().x, direction.offset().y)
    }

    pub fn tile(self) -> Tile {
        Tile::new(self.x.div_euclid(TILE), self.y.div_euclid(TILE))
    }

    pub fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    pub fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    /// Returns how far this offset goes to the right of `way`, which is negative for the left.
    pub fn right_of(self, way: Self) -> i32 {
        self.y * way.x - self.x * way.y
    }

    /// Returns its angle in degrees, anticlockwise from the east.
    pub fn degrees(self) -> f64 {
        f64::from(-self.y).atan2(f64::from(self.x)).to_degrees().rem_euclid(360.0)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

impl Rect {
    pub fn around(middle: Point, reach: i32) -> Self {
        Self { min: middle - Point::new(reach, reach), max: middle + Point::new(reach, reach) }
    }

    /// Returns the least rectangle that holds every point.
    pub fn holding(points: impl IntoIterator<Item = Point>) -> Self {
        let none = Self { min: Point::new(i32::MAX, i32::MAX), max: Point::new(i32::MIN, i32::MIN) };
        points.into_iter().fold(none, |Self { min, max }, it| Self {
            min: Point::new(min.x.min(it.x), min.y.min(it.y)),
            max: Point::new(max.x.max(it.x), max.y.max(it.y)),
        })
    }

    /// Returns the strip that runs `length` from `start`, and reaches `half_width` to each side.
    pub fn strip(start: Point, way: Direction, length: i32, half_width: i32) -> Self {
        let along = Point::unit(way);
        let across = Point::new(along.y, along.x) * half_width;
        Self::holding([start - across, start + along * length + across])
    }
}

impl Opening {
    /// Returns the tile of the room that is before it.
    pub fn threshold(self) -> Tile {
        self.tile - self.out.offset()
    }

    /// Returns the point on its middle line that is `depth` beyond the wall's face.
    pub fn point(self, depth: i32) -> Point {
        Point::middle_of(self.tile) + Point::unit(self.out) * (depth - TILE / 2)
    }

    pub fn rect(self, depths: Range<i32>, half_width: i32) -> Rect {
        Rect::strip(self.point(depths.start), self.out, depths.end - depths.start, half_width)
    }

    /// Yields the tiles that it needs, with its walls, if it is `depth` tiles deep.
    pub fn footprint(self, depth: i32) -> impl Iterator<Item = Tile> + Clone {
        let along = self.out.offset();
        let across = Tile::new(along.y, along.x);
        (0..depth).flat_map(move |deep| (-1..=1).map(move |side| self.tile + along * deep + across * side))
    }
}

impl<T> Grid<T> {
    pub fn from_fn(corner: Tile, size: Tile, value: impl FnMut(Tile) -> T) -> Self {
        Self { corner, size, values: tiles(corner, size).map(value).collect() }
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        let (x, y) = (tile.x - self.corner.x, tile.y - self.corner.y);
        (x >= 0 && y >= 0 && x < self.size.x && y < self.size.y).then(|| (y * self.size.x + x) as usize)
    }

    pub fn get(&self, tile: Tile) -> Option<&T> {
        Some(&self.values[self.index(tile)?])
    }

    pub fn get_mut(&mut self, tile: Tile) -> Option<&mut T> {
        let index = self.index(tile)?;
        Some(&mut self.values[index])
    }

    pub fn set(&mut self, tile: Tile, value: T) {
        if let Some(place) = self.get_mut(tile) {
            *place = value;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Tile, &T)> {
        tiles(self.corner, self.size).zip(&self.values)
    }
}

/// Yields the tiles of a rectangle, row by row.
pub fn tiles(corner: Tile, size: Tile) -> impl Iterator<Item = Tile> + Clone {
    (0..size.x * size.y).map(move |index| corner + Tile::new(index % size.x, index / size.x))
}

/// Yields `tile` and those within `reach` of it, diagonals included.
pub fn around(tile: Tile, reach: i32) -> impl Iterator<Item = Tile> + Clone {
    tiles(tile - Tile::new(reach, reach), Tile::new(2 * reach + 1, 2 * reach + 1))
}
