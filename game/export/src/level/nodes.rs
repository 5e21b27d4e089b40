//! Builds the BSP tree. Every line runs along an axis or a diagonal of the cells, so every cut is exact.

use super::{Line, Point, Rect, SectorId};

/// The partitions that are tried at each node, at most.
const CANDIDATES: usize = 20;
/// A cut costs as much as this many more segs on one side than on the other.
const CUT_COST: usize = 20;

/// One side of a line, or a part of that.
#[derive(Clone, Copy, Debug)]
pub struct Seg {
    pub from: Point,
    pub to: Point,
    pub line: usize,
    pub is_back: bool,
    pub sector: SectorId,
}

#[derive(Clone, Copy, Debug)]
pub enum Child {
    Node(usize),
    Leaf(usize),
}

/// A line through `origin`, with a `way` whose parts are -1, 0 or 1.
#[derive(Clone, Copy, Debug)]
pub struct Partition {
    pub origin: Point,
    pub way: Point,
}

#[derive(Debug)]
pub struct Node {
    pub partition: Partition,
    /// The right, and then the left.
    pub children: [(Rect, Child); 2],
}

#[derive(Debug, Default)]
pub struct Tree {
    /// The root is the last.
    pub nodes: Vec<Node>,
    /// The segs of each convex subsector.
    pub leaves: Vec<Vec<Seg>>,
}

impl Seg {
    pub fn partition(&self) -> Partition {
        Partition { origin: self.from, way: (self.to - self.from).signum() }
    }
}

impl Partition {
    /// Returns how far `point` is to its right.
    pub fn side(&self, point: Point) -> i32 {
        (point.y - self.origin.y) * self.way.x - (point.x - self.origin.x) * self.way.y
    }

    pub fn reversed(self) -> Self {
        Self { way: self.way * -1, ..self }
    }

    /// Returns where it crosses the line between two points that are on its two sides.
    pub fn crossing(&self, from: Point, to: Point) -> Point {
        let way = (to - from).signum();
        from + way * (-self.side(from) / way.right_of(self.way))
    }

    /// Returns whether `seg` has a part on its right, and a part on its left.
    fn sides(&self, seg: &Seg) -> (bool, bool) {
        let (from, to) = (self.side(seg.from), self.side(seg.to));
        if from == 0 && to == 0 {
            let is_along = (seg.to - seg.from).dot(self.way) > 0;
            return (is_along, !is_along);
        }
        (from > 0 || to > 0, from < 0 || to < 0)
    }

    /// Returns `None` if it has nothing on its left. Its own seg is on its right.
    fn cost(&self, segs: &[Seg]) -> Option<usize> {
        let (mut right, mut left) = (0, 0);
        for seg in segs {
            let sides = self.sides(seg);
            right += usize::from(sides.0);
            left += usize::from(sides.1);
        }
        // A diagonal's cuts make slivers that the renderer rounds.
        let slant = if self.way.x * self.way.y == 0 { 1 } else { 2 };
        (left > 0).then(|| (right + left - segs.len()) * CUT_COST * slant + right.abs_diff(left))
    }
}

impl Tree {
    pub fn build(lines: &[Line]) -> Self {
        let mut segs = Vec::new();
        for (line, &Line { from, to, front, back }) in lines.iter().enumerate() {
            segs.push(Seg { from, to, line, is_back: false, sector: front });
            segs.extend(back.sector().map(|sector| Seg { from: to, to: from, line, is_back: true, sector }));
        }
        let mut tree = Self::default();
        tree.divide(segs);
        tree
    }

    fn divide(&mut self, segs: Vec<Seg>) -> (Rect, Child) {
        let bounds = Rect::holding(segs.iter().flat_map(|seg| [seg.from, seg.to]));
        let best = |stride: usize| {
            let partitions = segs.iter().step_by(stride).map(Seg::partition);
            partitions.filter_map(|it| Some((it.cost(&segs)?, it))).min_by_key(|it| it.0)
        };
        let stride = segs.len().div_ceil(CANDIDATES);
        let Some((_, partition)) = best(stride).or_else(|| best(1)) else {
            self.leaves.push(segs);
            return (bounds, Child::Leaf(self.leaves.len() - 1));
        };
        let mut halves = [Vec::new(), Vec::new()];
        for seg in segs {
            match partition.sides(&seg) {
                (true, true) => {
                    let cut = partition.crossing(seg.from, seg.to);
                    let first = usize::from(partition.side(seg.from) < 0);
                    halves[first].push(Seg { to: cut, ..seg });
                    halves[1 - first].push(Seg { from: cut, ..seg });
                }
                (_, is_left) => halves[usize::from(is_left)].push(seg),
            }
        }
        let children = halves.map(|half| self.divide(half));
        self.nodes.push(Node { partition, children });
        (bounds, Child::Node(self.nodes.len() - 1))
    }

    pub fn root(&self) -> Child {
        self.nodes.len().checked_sub(1).map_or(Child::Leaf(0), Child::Node)
    }
}
