//! Counts the visplanes and drawsegs that Doom's renderer needs for one view, by going through its steps.

use std::ops::Range;

use crate::level::{Child, Level, Mover, Point, Rect, Sector, Seg};

const COLUMNS: usize = 320;
const ROWS: f32 = 200.0;
const HALF_WIDTH: f32 = COLUMNS as f32 / 2.0;
const EYE_HEIGHT: i32 = 41;
/// A door that shuts itself is taken to be shut from further away than this.
const DOOR_REACH: i32 = 256;

/// A floor's or a ceiling's height, flat and light.
type PlaneKey = (i32, &'static str, i32);

pub struct Sight<'a> {
    level: &'a Level,
    eye: Point,
    height: i32,
    forward: (f32, f32),
    is_solid: [bool; COLUMNS],
    /// The rows of each column that are still to be drawn.
    open: [(f32, f32); COLUMNS],
    /// Each with the columns that it has been drawn in.
    planes: Vec<(PlaneKey, [bool; COLUMNS])>,
    pub walls: usize,
}

/// A seg on the screen: its two ends' columns, and the scale at each.
struct Span {
    x: [f32; 2],
    scale: [f32; 2],
}

impl<'a> Sight<'a> {
    /// Looks from `eye`, with the doors that are near it open, and all gates.
    pub fn from(level: &'a Level, eye: Point, degrees: i32) -> Self {
        let floor = level.canvas.at(eye).sector().map_or(0, |it| level.sectors[it].floor);
        let (sin, cos) = (degrees as f32).to_radians().sin_cos();
        let mut sight = Self {
            level,
            // Off the diagonals, which would be seen edge on.
            eye: eye + Point::new(3, 1),
            height: floor + EYE_HEIGHT,
            forward: (cos, -sin),
            is_solid: [false; COLUMNS],
            open: [(0.0, ROWS); COLUMNS],
            planes: Vec::new(),
            walls: 0,
        };
        sight.visit(level.tree.root());
        sight
    }

    pub fn planes(&self) -> usize {
        self.planes.len()
    }

    fn visit(&mut self, child: Child) {
        let tree = &self.level.tree;
        match child {
            Child::Leaf(leaf) => self.draw(&tree.leaves[leaf]),
            Child::Node(node) => {
                let node = &tree.nodes[node];
                let near = usize::from(node.partition.side(self.eye) < 0);
                self.visit(node.children[near].1);
                if self.may_see(node.children[1 - near].0) {
                    self.visit(node.children[1 - near].1);
                }
            }
        }
    }

    fn may_see(&self, Rect { min, max }: Rect) -> bool {
        let corners = [min, Point::new(min.x, max.y), max, Point::new(max.x, min.y)];
        let is_inside = (min.x..=max.x).contains(&self.eye.x) && (min.y..=max.y).contains(&self.eye.y);
        let mut spans = (0..4).filter_map(|it| self.project(corners[it], corners[(it + 1) % 4]));
        is_inside || spans.any(|span| self.is_solid[span.columns()].contains(&false))
    }

    /// Returns `None` if the line's front is turned away, or is outside the view's right angle.
    fn project(&self, from: Point, to: Point) -> Option<Span> {
        if (self.eye - from).right_of(to - from) <= 0 {
            return None;
        }
        // As how far each end is to the right, and ahead.
        let mut ends = [from, to].map(|point| {
            let (x, y) = ((point.x - self.eye.x) as f32, (point.y - self.eye.y) as f32);
            (y * self.forward.0 - x * self.forward.1, x * self.forward.0 + y * self.forward.1)
        });
        for side in [1.0, -1.0] {
            let [first, last] = ends.map(|(right, ahead)| ahead + side * right);
            if first <= 0.0 && last <= 0.0 {
                return None;
            }
            if first < 0.0 || last < 0.0 {
                let share = first / (first - last);
                let cut = (
                    ends[0].0 + (ends[1].0 - ends[0].0) * share,
                    ends[0].1 + (ends[1].1 - ends[0].1) * share,
                );
                ends[usize::from(last < 0.0)] = cut;
            }
        }
        let scale = ends.map(|it| HALF_WIDTH / it.1.max(0.1));
        Some(Span { x: [0, 1].map(|end| HALF_WIDTH + ends[end].0 * scale[end]), scale })
    }

    fn find(&mut self, key: PlaneKey) -> usize {
        self.planes.iter().position(|it| it.0 == key).unwrap_or_else(|| self.add(key))
    }

    fn add(&mut self, key: PlaneKey) -> usize {
        self.planes.push((key, [false; COLUMNS]));
        self.planes.len() - 1
    }

    fn draw(&mut self, segs: &[Seg]) {
        let level = self.level;
        let Some(front) = segs.first().map(|it| &level.sectors[it.sector]) else { return };
        let own = keys(front);
        let (floor, ceiling) = front.when_open();
        let is_seen = [floor < self.height, ceiling > self.height || front.is_sky];
        let mut planes = [0, 1].map(|it| is_seen[it].then(|| self.find(own[it])));
        for seg in segs {
            let Some(span) = self.project(seg.from, seg.to) else { continue };
            let line = &level.lines[seg.line];
            let back =
                if seg.is_back { Some(line.front) } else { line.back.sector() }.map(|it| &level.sectors[it]);
            let is_far = (seg.from - self.eye).dot(seg.from - self.eye) > DOOR_REACH.pow(2);
            let is_shut =
                |it: &Sector| matches!(it.mover, Some(Mover::Door(_))) && it.trigger.is_some() && is_far;
            let gap = back
                .filter(|it| !is_shut(it))
                .map(Sector::when_open)
                .filter(|it| it.1 > floor && it.0 < ceiling);
            let is_marked =
                [0, 1].map(|it| gap.is_none() || back.is_some_and(|back| keys(back)[it] != own[it]));
            if gap == Some((floor, ceiling)) && is_marked == [false; 2] && line.barrier(level).is_none() {
                continue;
            }
            let is_under_sky = front.is_sky && back.is_some_and(|it| it.is_sky);
            let ceiling = back.filter(|_| is_under_sky).map_or(ceiling, |it| it.ceiling);
            let mut columns = span.columns();
            while let Some(start) = columns.find(|&x| !self.is_solid[x]) {
                let run = start..columns.clone().find(|&x| self.is_solid[x]).unwrap_or(columns.end);
                columns.start = run.end;
                self.walls += 1;
                // A plane that has been drawn in any of these columns cannot be again.
                for plane in planes.iter_mut().zip(is_marked).filter(|it| it.1).filter_map(|it| it.0.as_mut())
                {
                    if self.planes[*plane].1[run.clone()].contains(&true) {
                        *plane = self.add(self.planes[*plane].0);
                    }
                }
                let marked = [0, 1].map(|it| planes[it].filter(|_| is_marked[it]));
                self.fill(run, &span, (floor, ceiling), gap, marked);
            }
        }
    }

    /// Draws a wall between `heights`, which has a `gap` in it if it can be seen through.
    fn fill(
        &mut self,
        run: Range<usize>,
        span: &Span,
        heights: (i32, i32),
        gap: Option<(i32, i32)>,
        planes: [Option<usize>; 2],
    ) {
        let eye = self.height;
        let slope = (span.scale[1] - span.scale[0]) / (span.x[1] - span.x[0]).max(1.0);
        for x in run {
            let scale = span.scale[0] + slope * (x as f32 - span.x[0]);
            let row = |height: i32| (ROWS / 2.0 - (height - eye) as f32 * scale).round();
            let (mut top, mut bottom) = self.open[x];
            if let Some(plane) = planes[0] {
                self.planes[plane].1[x] |= row(heights.0).max(top) < bottom;
                bottom = bottom.min(row(heights.0));
            }
            if let Some(plane) = planes[1] {
                self.planes[plane].1[x] |= row(heights.1).min(bottom) > top;
                top = top.max(row(heights.1));
            }
            match gap {
                Some((floor, ceiling)) => {
                    bottom = if floor > heights.0 { bottom.min(row(floor)) } else { bottom };
                    top = if ceiling < heights.1 { top.max(row(ceiling)) } else { top };
                }
                None => self.is_solid[x] = true,
            }
            self.open[x] = (top, bottom);
        }
    }
}

impl Span {
    fn columns(&self) -> Range<usize> {
        let [first, last] = self.x.map(|it| (it.round() as usize).min(COLUMNS));
        first..last.max(first)
    }
}

/// Returns the planes of a sector's floor and of its ceiling. All skies are one.
fn keys(sector: &Sector) -> [PlaneKey; 2] {
    let (floor, ceiling) = sector.when_open();
    let above = if sector.is_sky { (0, "", 0) } else { (ceiling, sector.roof.flat, sector.light) };
    [(floor, sector.ground.flat, sector.light), above]
}
