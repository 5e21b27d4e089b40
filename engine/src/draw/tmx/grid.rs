//! Where a map's cells are, and in what order they are drawn.

use glam::{BVec2, IVec2, Vec2, Vec2Swizzles, ivec2, vec2};
use tiled::{Orientation, RenderOrder, StaggerAxis, StaggerIndex};

use crate::draw::Rect;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// The size of the box around a cell.
    pub size: Vec2,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Orthogonal {
        is_reversed: BVec2,
    },
    /// `top` is the x of the first cell's top corner.
    Isometric {
        top: f32,
    },
    Staggered(Stagger),
}

/// Diamonds or hexagons, with every other row or column shifted by half a cell.
#[derive(Clone, Copy, Debug)]
struct Stagger {
    shifts_columns: bool,
    /// 1 if the odd ones are shifted, and 0 if the even.
    parity: i32,
    /// From one cell to the next, each way.
    step: Vec2,
    is_hexagonal: bool,
}

impl Grid {
    pub fn new(map: &tiled::Map) -> Result<Self, String> {
        let mut size = vec2(map.tile_width as f32, map.tile_height as f32);
        let kind = match map.orientation {
            Orientation::Orthogonal => Kind::Orthogonal {
                is_reversed: BVec2::new(
                    matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp),
                    matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp),
                ),
            },
            Orientation::Isometric => Kind::Isometric { top: (map.height as f32 * size.x / 2.0).floor() },
            Orientation::Staggered | Orientation::Hexagonal => {
                let is_hexagonal = map.orientation == Orientation::Hexagonal;
                let shifts_columns = map.stagger_axis == StaggerAxis::X;
                let axis = if shifts_columns { Vec2::X } else { Vec2::Y };
                let side = map.hex_side_length.filter(|_| is_hexagonal).unwrap_or(0).max(0);
                let side = axis * side as f32;
                // Tiled rounds a cell down so that its slopes are whole pixels.
                let slope = ((size - side) / 2.0).trunc();
                size = slope * 2.0 + side;
                let parity = (map.stagger_index == StaggerIndex::Odd).into();
                Kind::Staggered(Stagger { shifts_columns, parity, step: size - axis * slope, is_hexagonal })
            }
            Orientation::Oblique => return Err("oblique maps are not supported".to_owned()),
        };
        if size.min_element() < 1.0 {
            return Err(format!("its cells are {} × {} pixels", map.tile_width, map.tile_height));
        }
        Ok(Self { size, kind })
    }

    pub fn is_isometric(&self) -> bool {
        matches!(self.kind, Kind::Isometric { .. })
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.kind, Kind::Staggered(Stagger { is_hexagonal: true, .. }))
    }

    /// Returns the top left corner of the box around `cell`.
    #[inline]
    pub fn corner(&self, cell: IVec2) -> Vec2 {
        let at = cell.as_vec2();
        match self.kind {
            Kind::Orthogonal { .. } => at * self.size,
            Kind::Isometric { top } => {
                vec2(at.x - at.y - 1.0, at.x + at.y) * self.size / 2.0 + vec2(top, 0.0)
            }
            Kind::Staggered(stagger) => (at + stagger.shift(cell)) * stagger.step,
        }
    }

    pub fn centre(&self, cell: IVec2) -> Vec2 {
        self.corner(cell) + self.size / 2.0
    }

    /// Returns where an object's coordinates are in the world. An isometric map measures them along its axes.
    pub fn project(&self, point: Vec2) -> Vec2 {
        let Kind::Isometric { top } = self.kind else { return point };
        vec2((point.x - point.y) * self.size.x / self.size.y / 2.0 + top, (point.x + point.y) / 2.0)
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        match self.kind {
            Kind::Orthogonal { .. } => to_cell(point / self.size),
            Kind::Isometric { top } => {
                let at = (point - vec2(top, 0.0)) / self.size;
                to_cell(vec2(at.y + at.x, at.y - at.x))
            }
            Kind::Staggered(stagger) => {
                let near = to_cell(point / stagger.step);
                let distance = |cell: IVec2| self.distance(point - self.centre(cell));
                let cells = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|back| near - back);
                cells.into_iter().min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(near)
            }
        }
    }

    /// Returns whether `area` overlaps `cell`, and does not only touch it.
    pub fn overlaps(&self, cell: IVec2, area: Rect) -> bool {
        let centre = self.centre(cell);
        self.distance(centre.max(area.min).min(area.max) - centre) < 1.0
    }

    /// Measures `offset` from a cell's middle so that all of the cell's outline is at 1.
    fn distance(&self, offset: Vec2) -> f32 {
        let share = offset.abs() / self.size * 2.0;
        match self.kind {
            Kind::Orthogonal { .. } => share.max_element(),
            Kind::Isometric { .. } => share.element_sum(),
            Kind::Staggered(Stagger { shifts_columns, step, .. }) => {
                let slope = (1.0 - step / self.size).max_element() * 2.0;
                let share = if shifts_columns { share } else { share.yx() };
                (share.x + share.y * slope).max(share.y)
            }
        }
    }

    /// Returns the box around the cells from `first` up to `end`.
    pub fn bounds(&self, (first, end): (IVec2, IVec2)) -> Rect {
        let last = (end - 1).max(first);
        // A staggered map reaches furthest at a corner or next to one.
        let xs = [first.x, (first.x + 1).min(last.x), last.x];
        let ys = [first.y, (first.y + 1).min(last.y), last.y];
        let corners = xs.into_iter().flat_map(|x| ys.map(|y| self.corner(ivec2(x, y))));
        let Rect { min, max } = box_around(corners);
        Rect { min, max: max + self.size }
    }

    /// Visits, in drawing order, every cell from `first` up to `end` whose corner is in `area`, and a few around them.
    #[inline]
    pub fn visit(&self, area: Rect, (first, end): (IVec2, IVec2), mut visit: impl FnMut(IVec2)) {
        let range = |step: Vec2, back: i32| {
            ((to_cell(area.min / step) - back).max(first), (to_cell(area.max / step) + 1).min(end))
        };
        match self.kind {
            Kind::Orthogonal { is_reversed } => {
                let (first, end) = range(self.size, 0);
                for y in first.y..end.y {
                    for x in first.x..end.x {
                        let cell = ivec2(x, y);
                        visit(IVec2::select(is_reversed, first + end - 1 - cell, cell));
                    }
                }
            }
            Kind::Isometric { top } => {
                // On the screen a column has one x - y, and a row one x + y.
                let place = |point: Vec2| to_cell((point - vec2(top, 0.0)) / self.size * 2.0 + Vec2::X);
                let (low, high) = (place(area.min), place(area.max));
                for row in low.y.max(first.element_sum())..=high.y.min(end.element_sum()) {
                    let left = ((row + low.x) >> 1).max(first.x).max(row - end.y + 1);
                    let right = ((row + high.x) >> 1).min(end.x - 1).min(row - first.y);
                    for x in left..=right {
                        visit(ivec2(x, row - x));
                    }
                }
            }
            Kind::Staggered(stagger) => {
                let (first, end) = range(stagger.step, 1);
                for y in first.y..end.y {
                    for is_lower in [false, true] {
                        for x in first.x..end.x {
                            if (stagger.shift(ivec2(x, y)).y > 0.0) == is_lower {
                                visit(ivec2(x, y));
                            }
                        }
                    }
                }
            }
        }
    }
}

impl Stagger {
    #[inline]
    fn shift(self, cell: IVec2) -> Vec2 {
        let (line, shift) = if self.shifts_columns { (cell.x, Vec2::Y) } else { (cell.y, Vec2::X) };
        if line & 1 == self.parity { shift / 2.0 } else { Vec2::ZERO }
    }
}

/// No cell is further out than this, so sums of coordinates cannot overflow.
pub(super) const FURTHEST: i32 = 1 << 28;

fn to_cell(cells: Vec2) -> IVec2 {
    cells.floor().as_ivec2().clamp(IVec2::splat(-FURTHEST), IVec2::splat(FURTHEST))
}

/// Returns the smallest box that holds `points`. With none it is inside out, and overlaps nothing.
pub(super) fn box_around(points: impl IntoIterator<Item = Vec2>) -> Rect {
    let nothing = Rect { min: Vec2::MAX, max: Vec2::MIN };
    points.into_iter().fold(nothing, |so_far, at| Rect { min: so_far.min.min(at), max: so_far.max.max(at) })
}
