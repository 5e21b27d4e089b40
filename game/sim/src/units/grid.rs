//! Directions, tiles and points.

use std::ops::{Add, Mul, Sub};

use serde::Deserialize;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Up,
    #[default]
    Down,
    Left,
    Right,
}

crate::all_variants!(Direction);
crate::variant_names!(Direction);

impl Direction {
    pub fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }

    pub fn is_across(self, other: Self) -> bool {
        (self.offset().x == 0) != (other.offset().x == 0)
    }

    /// Returns the direction that is nearest to `way`.
    pub fn of(way: Tile) -> Self {
        match (way.x.abs() >= way.y.abs(), way.x < 0, way.y < 0) {
            (true, true, _) => Self::Left,
            (true, false, _) => Self::Right,
            (false, _, true) => Self::Up,
            (false, _, false) => Self::Down,
        }
    }

    pub fn offset(self) -> Tile {
        [Tile::new(0, -1), Tile::new(0, 1), Tile::new(-1, 0), Tile::new(1, 0)][self as usize]
    }
}

/// A cell of a room, from the top left, or the way from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Tile {
    pub const DIAGONALS: [Self; 4] = [Self::new(1, 1), Self::new(-1, 1), Self::new(-1, -1), Self::new(1, -1)];

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn toward(self, direction: Direction) -> Self {
        self + direction.offset()
    }

    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// Returns the steps to `other` when diagonal steps are allowed.
    pub fn reach_to(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub fn is_a_knights_move_from(self, other: Self) -> bool {
        self.steps_to(other) == 3 && self.reach_to(other) == 2
    }

    /// Returns how far this offset goes the way of the unit `stride`.
    pub fn along(self, stride: Self) -> i32 {
        self.x * stride.x + self.y * stride.y
    }

    /// Returns how far this offset goes to the right of the unit `stride`.
    pub fn across(self, stride: Self) -> i32 {
        self.y * stride.x - self.x * stride.y
    }

    /// Returns the tiles after this one, `stride` apart.
    pub fn ray(self, stride: Self) -> impl Iterator<Item = Self> + Clone {
        (1..).map(move |steps| self + stride * steps)
    }

    pub fn centre(self) -> SubTilePoint {
        SubTilePoint {
            x: self.x * SubTilePoint::PER_TILE + SubTilePoint::PER_TILE / 2,
            y: self.y * SubTilePoint::PER_TILE + SubTilePoint::PER_TILE / 2,
        }
    }
}

impl Add for Tile {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Tile {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Tile {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

/// A place finer than a tile, or a velocity in such units a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SubTilePoint {
    pub x: i32,
    pub y: i32,
}

impl SubTilePoint {
    pub const PER_TILE: i32 = 96;

    pub fn tile(self) -> Tile {
        Tile::new(self.x.div_euclid(Self::PER_TILE), self.y.div_euclid(Self::PER_TILE))
    }
}

impl SubTilePoint {
    pub fn length(self) -> i32 {
        (self.x.pow(2) + self.y.pow(2)).isqrt()
    }

    /// Returns the direction that is nearest to this way.
    pub fn direction(self) -> Direction {
        Direction::of(Tile::new(self.x, self.y))
    }

    /// Returns the same direction with this `length`. A point with no direction stays as it is.
    pub fn with_length(self, length: i32) -> Self {
        let old = self.length().max(1);
        Self { x: self.x * length / old, y: self.y * length / old }
    }
}

impl Sub for SubTilePoint {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Add for SubTilePoint {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}
