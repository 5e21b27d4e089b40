//! The shapes that a volley marks on the floor.

use serde::Deserialize;

use crate::content::within;
use crate::units::{Direction, Tile};

/// The steps of angle in a quarter turn.
const QUARTER_TURN: i32 = 12;

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Figure {
    /// The tiles whose measure is in a band. The first band begins at `slide` times the note's digit.
    Bands {
        by: Measure,
        #[serde(default = "one", deserialize_with = "within::<_, _, 1, 24>")]
        width: i32,
        /// The distance from one band to the next, or 0 for a single band.
        #[serde(default, deserialize_with = "within::<_, _, 0, 48>")]
        every: i32,
        #[serde(default = "one", deserialize_with = "within::<_, _, { -24 }, 24>")]
        slide: i32,
    },
    /// A picture, centred on its aim.
    Stamp(Picture),
    /// A picture that repeats over the whole floor.
    Tiled(Picture),
}

/// A number for each tile, by where it is from the figure's middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Measure {
    Rows,
    Columns,
    /// Rows, counted both up and down.
    MirroredRows,
    MirroredColumns,
    /// Diagonals, as / and as \.
    Rising,
    Falling,
    Rings,
    Diamonds,
    /// The angle, clockwise from the right, in 48ths of a turn.
    Spokes,
    /// The angle in 24ths of a turn, plus the distance.
    Spiral,
}

/// Rows of `x` and `.`, with a space between them.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Picture {
    size: Tile,
    cells: Vec<bool>,
}

/// A place that a figure is laid on, and the way that the figure's right points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    pub tile: Tile,
    pub facing: Direction,
}

impl Figure {
    /// Whether it has the tile that is `way` from its middle, on a note with this digit.
    pub(super) fn covers(&self, way: Tile, digit: usize) -> bool {
        match self {
            &Self::Bands { by, width, every, slide } => {
                let along = by.of(way) - slide * digit as i32;
                (0..width).contains(&along.checked_rem_euclid(every).unwrap_or(along))
            }
            Self::Stamp(picture) => picture.has(way + Tile::new(picture.size.x / 2, picture.size.y / 2)),
            Self::Tiled(picture) => {
                picture.has(Tile::new(way.x.rem_euclid(picture.size.x), way.y.rem_euclid(picture.size.y)))
            }
        }
    }
}

impl Measure {
    fn of(self, way @ Tile { x, y }: Tile) -> i32 {
        // This is rounded to the nearest tile.
        let distance = ((4 * (x * x + y * y)).isqrt() + 1) / 2;
        match self {
            Self::Rows => y,
            Self::Columns => x,
            Self::MirroredRows => y.abs(),
            Self::MirroredColumns => x.abs(),
            Self::Rising => x + y,
            Self::Falling => x - y,
            Self::Rings => distance,
            Self::Diamonds => x.abs() + y.abs(),
            Self::Spokes => angle(way),
            Self::Spiral => angle(way) / 2 + distance,
        }
    }
}

impl Picture {
    fn has(&self, Tile { x, y }: Tile) -> bool {
        (0..self.size.x).contains(&x)
            && (0..self.size.y).contains(&y)
            && self.cells[(y * self.size.x + x) as usize]
    }
}

impl TryFrom<String> for Picture {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let rows = text.split_whitespace();
        let width = rows.clone().next().map_or(0, str::len);
        if rows.clone().any(|row| row.len() != width) {
            return Err("the rows of a picture must be equally long");
        }
        if !text.contains('x') || rows.clone().flat_map(str::chars).any(|cell| !matches!(cell, 'x' | '.')) {
            return Err("a picture is rows of x and ., with at least one x");
        }
        let cells = rows.clone().flat_map(str::chars).map(|cell| cell == 'x').collect();
        Ok(Self { size: Tile::new(width as i32, rows.count() as i32), cells })
    }
}

impl Anchor {
    pub fn upright(tile: Tile) -> Self {
        Self { tile, facing: Direction::Right }
    }

    /// Returns where `tile` is in the figure's own directions.
    pub fn way_to(self, tile: Tile) -> Tile {
        let way = tile - self.tile;
        let right = self.facing.offset();
        Tile::new(way.x * right.x + way.y * right.y, way.y * right.x - way.x * right.y)
    }

    /// Returns the tile that is `way` from it in the figure's own directions.
    pub fn reaching(self, way: Tile) -> Tile {
        let right = self.facing.offset();
        self.tile + right * way.x + Tile::new(-right.y, right.x) * way.y
    }
}

/// Returns an angle that is measured round a diamond, which needs no trigonometry.
fn angle(mut way: Tile) -> i32 {
    for quarter in 0..4 {
        if way.x > 0 && way.y >= 0 {
            return quarter * QUARTER_TURN + QUARTER_TURN * way.y / (way.x + way.y);
        }
        way = Tile::new(way.y, -way.x);
    }
    0
}

fn one() -> i32 {
    1
}
