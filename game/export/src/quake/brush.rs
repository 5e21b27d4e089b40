//! Brushes and entities in the text of a `.map` file.

use std::fmt::{Display, Write};
use std::ops::Range;

use crate::level::{Child, Level, Partition, Point, Rect, SectorId};

/// A convex outline, clockwise as it is seen from above.
pub type Outline = Vec<Point>;

/// An upright prism.
pub struct Brush {
    pub outline: Outline,
    pub heights: Range<i32>,
    pub side: &'static str,
    /// The texture of its top and its bottom.
    pub flat: &'static str,
}

pub struct Entity {
    fields: Vec<(&'static str, String)>,
    pub brushes: Vec<Brush>,
}

impl Brush {
    pub fn plain(outline: Outline, heights: Range<i32>, texture: &'static str) -> Self {
        Self { outline, heights, side: texture, flat: texture }
    }

    /// A plane is three points, which go clockwise as they are seen from outside.
    fn write(&self, level: &Level, out: &mut String) {
        let points: Vec<_> = self.outline.iter().map(|&it| level.export(it)).collect();
        let Range { start: low, end: high } = self.heights;
        let mut plane = |corners: [(Point, i32); 3], texture: &str| {
            for (Point { x, y }, z) in corners {
                let _ = write!(out, "( {x} {y} {z} ) ");
            }
            let _ = writeln!(out, "{texture} 0 0 0 1 1");
        };
        plane([0, 1, 2].map(|it| (points[it], high)), self.flat);
        plane([2, 1, 0].map(|it| (points[it], low)), self.flat);
        for (index, &from) in points.iter().enumerate() {
            let to = points[(index + 1) % points.len()];
            plane([(to, high), (from, high), (from, low)], self.side);
        }
    }
}

impl Entity {
    pub fn new(class: &str) -> Self {
        Self { fields: Vec::new(), brushes: Vec::new() }.with("classname", class)
    }

    pub fn with(mut self, key: &'static str, value: impl Display) -> Self {
        self.fields.push((key, value.to_string()));
        self
    }

    pub fn at(self, level: &Level, point: Point, height: i32) -> Self {
        let Point { x, y } = level.export(point);
        self.with("origin", format_args!("{x} {y} {height}"))
    }

    pub fn made_of(self, brushes: impl IntoIterator<Item = Brush>) -> Self {
        Self { brushes: brushes.into_iter().collect(), ..self }
    }

    pub fn write(&self, level: &Level, out: &mut String) {
        out.push_str("{\n");
        for (key, value) in &self.fields {
            let _ = writeln!(out, "\"{key}\" \"{value}\"");
        }
        for brush in &self.brushes {
            out.push_str("{\n");
            brush.write(level, out);
            out.push_str("}\n");
        }
        out.push_str("}\n");
    }
}

pub fn outline_of(Rect { min, max }: Rect) -> Outline {
    vec![min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
}

/// Returns a strip along a line, from `depths.start` to `depths.end` on its right.
pub fn beside(from: Point, to: Point, depths: Range<i32>) -> Outline {
    let way = (to - from).signum();
    let [near, far] = [depths.start, depths.end].map(|depth| Point::new(-way.y, way.x) * depth);
    vec![from + near, to + near, to + far, from + far]
}

/// Returns the shape of every subsector, with its sector.
pub fn subsectors(level: &Level) -> Vec<(SectorId, Outline)> {
    let mut shapes = Vec::new();
    let mut waiting = vec![(level.tree.root(), outline_of(level.bounds))];
    while let Some((child, outline)) = waiting.pop() {
        match child {
            Child::Node(node) => {
                let node = &level.tree.nodes[node];
                waiting.push((node.children[0].1, clipped(&outline, node.partition)));
                waiting.push((node.children[1].1, clipped(&outline, node.partition.reversed())));
            }
            Child::Leaf(leaf) => {
                let segs = &level.tree.leaves[leaf];
                let outline = segs.iter().fold(outline, |outline, seg| clipped(&outline, seg.partition()));
                shapes.extend(segs.first().filter(|_| outline.len() >= 3).map(|seg| (seg.sector, outline)));
            }
        }
    }
    shapes
}

/// Returns the part of `outline` that is on the right of `by`.
fn clipped(outline: &[Point], by: Partition) -> Outline {
    let mut kept = Vec::new();
    for (index, &from) in outline.iter().enumerate() {
        let to = outline[(index + 1) % outline.len()];
        if by.side(from) >= 0 {
            kept.push(from);
        }
        if by.side(from).signum() * by.side(to).signum() < 0 {
            kept.push(by.crossing(from, to));
        }
    }
    kept
}
