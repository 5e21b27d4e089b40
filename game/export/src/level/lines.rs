//! Joins the canvas's edges into lines, and chooses each one's textures, offsets and pegging.

use super::canvas::Edge;
use super::{Action, Fill, Level, Mover, Point, Sector, SectorId};
use crate::base::Material;

/// Every wall texture is taken to repeat at this height, and within this width.
const REPEAT_HEIGHT: i32 = 128;
const REPEAT_WIDTH: i32 = 256;

/// A line, whose front is on its right.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub from: Point,
    pub to: Point,
    pub front: SectorId,
    pub back: Fill,
}

/// How one side of a line looks. An empty name is no texture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Side {
    pub upper: &'static str,
    pub middle: &'static str,
    pub lower: &'static str,
    pub offset: Point,
    pub sector: SectorId,
}

pub struct Facing {
    pub front: Side,
    pub back: Option<Side>,
    pub is_upper_unpegged: bool,
    pub is_lower_unpegged: bool,
    pub is_blocking: bool,
}

/// Joins edges, and turns each line to face away from what it moves or triggers.
pub fn join(mut edges: Vec<Edge>, sectors: &[Sector]) -> Vec<Line> {
    edges.sort_by_cached_key(|edge| {
        let way = (edge.to - edge.from).signum();
        (way, edge.from.right_of(way), edge.from.dot(way))
    });
    edges.dedup_by(|next, run| {
        let is_on = run.to == next.from
            && (run.right, run.left) == (next.right, next.left)
            && (run.to - run.from).signum() == (next.to - next.from).signum();
        if is_on {
            run.to = next.to;
        }
        is_on
    });
    // Stairs are built from the front of a line to its back, so a later stair is always behind.
    let depth =
        |fill: Fill| fill.sector().map(|id| (sectors[id].mover.is_some(), sectors[id].trigger.is_some(), id));
    let turned = |Edge { from, to, right, left }: Edge| {
        let is_facing = depth(left).is_none() || depth(right).is_some() && depth(right) < depth(left);
        let (from, to, front, back) =
            if is_facing { (from, to, right, left) } else { (to, from, left, right) };
        Some(Line { from, to, front: front.sector()?, back })
    };
    edges.into_iter().filter_map(turned).collect()
}

impl Line {
    pub fn action(&self, level: &Level) -> Option<Action> {
        match self.back {
            Fill::Solid => None,
            Fill::Panel(panel) => level.panels[usize::from(panel)].action,
            Fill::Open(back) => {
                let trigger = level.sectors[usize::from(back)].trigger?;
                trigger.from.is_none_or(|it| it == self.front).then_some(trigger.action)
            }
        }
    }

    /// Returns what a line with nothing behind it is made of.
    pub fn wall(&self, level: &Level) -> Material {
        match self.back {
            Fill::Panel(panel) => level.panels[usize::from(panel)].material,
            _ => level.sectors[self.front].wall,
        }
    }

    pub fn barrier(&self, level: &Level) -> Option<Material> {
        let [front, back] = [self.front, self.back.sector()?].map(|it| level.sectors[it].barrier);
        front.or(back).filter(|_| front != back)
    }

    pub fn facing(&self, level: &Level) -> Facing {
        let front = &level.sectors[self.front];
        let Some(back_id) = self.back.sector() else {
            let wall = self.wall(level);
            // It stands on the floor, so that a door's track stays still.
            let y = wall.y_offset.unwrap_or(front.datum - front.floor);
            return Facing {
                front: Side {
                    middle: wall.side,
                    sector: self.front,
                    offset: offset(wall, self.from, self.to, y),
                    ..Side::default()
                },
                back: None,
                is_upper_unpegged: false,
                is_lower_unpegged: true,
                is_blocking: true,
            };
        };
        let back = &level.sectors[back_id];
        let bars = self.barrier(level);
        let (low, high) = if front.floor <= back.floor { (front, back) } else { (back, front) };
        let is_door = matches!(back.mover, Some(Mover::Door(_)));
        let is_lower_unpegged = bars.is_some_and(|it| !it.side.is_empty())
            || !is_door && riser(low, high).y_offset.is_none() && back.mover.is_none();
        let is_upper_unpegged = !is_door && back.roof.y_offset.is_none() && front.roof.y_offset.is_none();
        let side = |own: &Sector, other: &Sector, sector, from, to| {
            let is_moving = own.mover.is_some() || other.mover.is_some();
            let upper = if other.roof.side.is_empty() { own.wall } else { other.roof };
            let has_upper = other.ceiling < own.ceiling && !(own.is_sky && other.is_sky);
            let lower = riser(own, other);
            let has_lower = other.floor > own.floor || is_moving;
            let top = if own.is_sky && other.is_sky { other.ceiling } else { own.ceiling };
            let (material, y) = match bars.filter(|it| !it.side.is_empty()) {
                Some(bars) => (own.wall, bars.y_offset.unwrap_or(0)),
                None if has_upper && !is_upper_unpegged => {
                    (upper, upper.y_offset.unwrap_or(own.datum - other.ceiling))
                }
                None if other.floor > own.floor && !is_lower_unpegged => (lower, lower.y_offset.unwrap_or(0)),
                None => (own.wall, own.datum - top),
            };
            let mut offset = offset(material, from, to, y);
            if bars.is_some_and(|it| !it.side.is_empty()) {
                // Bars do not repeat upward, so their offset is a true shift.
                offset.y = y;
            }
            Side {
                upper: if has_upper { upper.side } else { "" },
                middle: bars.map_or("", |it| it.side),
                lower: if has_lower { lower.side } else { "" },
                offset,
                sector,
            }
        };
        Facing {
            front: side(front, back, self.front, self.from, self.to),
            back: Some(side(back, front, back_id, self.to, self.from)),
            is_upper_unpegged,
            is_lower_unpegged,
            is_blocking: bars.is_some(),
        }
    }
}

/// Returns the side of `high`'s floor, as `low` sees it.
fn riser(low: &Sector, high: &Sector) -> Material {
    let ground = high.ground;
    let is_too_short = ground.height > 0 && high.floor - low.floor > ground.height;
    if ground.side.is_empty() || is_too_short { Material { y_offset: None, ..low.wall } } else { ground }
}

/// A pegged texture starts with its line. Any other runs on from the lines beside it.
fn offset(material: Material, from: Point, to: Point, y: i32) -> Point {
    let along = if material.y_offset.is_some() { 0 } else { from.dot((to - from).signum()) };
    Point::new((along + material.x_offset).rem_euclid(REPEAT_WIDTH), y.rem_euclid(REPEAT_HEIGHT))
}
