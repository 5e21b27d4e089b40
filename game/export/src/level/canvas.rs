//! A level's plan, painted in cells of a quarter tile. A cell on a diagonal of its tile has two halves.

use hecatia_sim::units::{Direction, Tile};

use super::space::Grid;
use super::{Fill, Point, Rect, TILE};

pub const CELL: i32 = 16;
const CELLS: i32 = TILE / CELL;

/// What fills the half that touches the top edge, and the half that touches the bottom.
pub type Cell = [Fill; 2];

pub struct Canvas(Grid<Option<Box<[Cell; (CELLS * CELLS) as usize]>>>);

/// The edge between two fills, along one side or the diagonal of a cell.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Point,
    pub to: Point,
    pub right: Fill,
    pub left: Fill,
}

/// Whether the diagonal of the cell at `corner` falls to the right. That of any other rises, if it has one.
pub fn falls(corner: Point) -> bool {
    (corner.x - corner.y) % TILE == 0
}

fn index(corner: Point) -> usize {
    (corner.y.rem_euclid(TILE) / CELL * CELLS + corner.x.rem_euclid(TILE) / CELL) as usize
}

fn corners(rect: Rect) -> impl Iterator<Item = Point> {
    let columns = (rect.max.x - rect.min.x) / CELL;
    let rows = (rect.max.y - rect.min.y) / CELL;
    (0..columns * rows).map(move |it| rect.min + Point::new(it % columns, it / columns) * CELL)
}

impl Canvas {
    pub fn new(size: Tile) -> Self {
        Self(Grid::from_fn(Tile::default(), size, |_| None))
    }

    /// Returns the cell whose top left is `corner`.
    pub fn cell(&self, corner: Point) -> Cell {
        match self.0.get(corner.tile()) {
            Some(Some(cells)) => cells[index(corner)],
            _ => [Fill::Solid; 2],
        }
    }

    /// Returns what is at `point`, or on one side of it if that is on an edge.
    pub fn at(&self, point: Point) -> Fill {
        let inside = Point::new(point.x.rem_euclid(CELL), point.y.rem_euclid(CELL));
        let corner = point - inside;
        let is_below = if falls(corner) { inside.y > inside.x } else { inside.x + inside.y > CELL };
        self.cell(corner)[usize::from(is_below)]
    }

    fn set(&mut self, corner: Point, cell: Cell) {
        if let Some(cells) = self.0.get_mut(corner.tile()) {
            cells.get_or_insert_with(|| Box::new([[Fill::Solid; 2]; _]))[index(corner)] = cell;
        }
    }

    pub fn fill(&mut self, rect: Rect, fill: Fill) {
        for corner in corners(rect) {
            self.set(corner, [fill; 2]);
        }
    }

    /// Paints the four triangles between a tile's diagonals, which are in the order of [`Direction::ALL`].
    pub fn fill_quarters(&mut self, tile: Tile, fills: [Fill; 4]) {
        let middle = Point::middle_of(tile);
        for corner in corners(Rect::around(middle, TILE / 2)) {
            let half = |y: i32| {
                let way = corner + Point::new(CELL / 2, y) - middle;
                fills[Direction::of(Tile::new(way.x, way.y)) as usize]
            };
            self.set(corner, [half(1), half(CELL - 1)]);
        }
    }

    /// Returns every edge that has open space on a side. Each runs down, or else to the right.
    pub fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        let mut add = |from: Point, to: Point, right: Fill, left: Fill| {
            if right != left && (right.sector().is_some() || left.sector().is_some()) {
                edges.push(Edge { from, to, right, left });
            }
        };
        let is_painted = |tile: Tile| matches!(self.0.get(tile), Some(Some(_)));
        for (tile, cells) in self.0.iter() {
            // A cell gives the edges on its top and its left, which may be those of an empty tile.
            if cells.is_none() && !is_painted(tile - Tile::new(1, 0)) && !is_painted(tile - Tile::new(0, 1)) {
                continue;
            }
            for corner in corners(Rect::around(Point::middle_of(tile), TILE / 2)) {
                let [top, bottom] = self.cell(corner);
                let (east, south) = (Point::new(CELL, 0), Point::new(0, CELL));
                add(corner, corner + east, top, self.cell(corner - south)[1]);
                let west = self.cell(corner - east)[usize::from(!falls(corner - east))];
                if falls(corner) {
                    add(corner, corner + south, west, bottom);
                    add(corner, corner + east + south, bottom, top);
                } else {
                    add(corner, corner + south, west, top);
                    add(corner + east, corner + south, top, bottom);
                }
            }
        }
        edges
    }
}
