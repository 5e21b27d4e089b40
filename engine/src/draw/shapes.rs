//! Lines, boxes, circles and polygons. They share a batch's one call with its sprites, and each sorts by its lowest point.

use std::cell::RefCell;

use earcut::Earcut;
use glam::{Vec2, vec2};

use super::instance::{Instance, Kind, Shape, Spot};
use super::{Batch, Color, Frame, Rect, Sprite};

thread_local! {
    /// Kept, so that filling a polygon allocates nothing.
    static TRIANGULATOR: RefCell<(Earcut<f32>, Vec<u32>)> = RefCell::new((Earcut::new(), Vec::new()));
}

impl Batch {
    /// Adds a filled box.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.push(
            Sprite::new(Frame::PIXEL, vec2(rect.min.x, rect.max.y))
                .scale(rect.size() * vec2(1.0, -1.0))
                .tint(color),
        );
    }

    /// Adds a box's border, which lies inside it.
    pub fn rect_outline(&mut self, rect: Rect, width: f32, color: Color) {
        let size = rect.size();
        let width = Vec2::splat(width).min(size / 2.0);
        let side = vec2(width.x, size.y - 2.0 * width.y);
        let level = vec2(size.x, width.y);
        for (x, height, size) in [
            (rect.min.x, size.y, level),
            (rect.min.x, width.y, level),
            (rect.min.x, size.y - width.y, side),
            (rect.max.x - width.x, size.y - width.y, side),
        ] {
            self.push(Sprite::new(Frame::PIXEL, vec2(x, rect.max.y)).lift(height).scale(size).tint(color));
        }
    }

    /// Adds a line with smooth edges and round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        self.push_shape(Kind::Capsule, from, [to.x, to.y, width / 2.0, 0.0], from.y.max(to.y), color);
    }

    /// Adds a filled circle, which is smooth at any zoom.
    pub fn circle(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.ring(centre, radius, radius, color);
    }

    /// Adds a circle's border, which lies inside it.
    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, color: Color) {
        self.push_shape(
            Kind::Capsule,
            centre,
            [centre.x, centre.y, radius, radius - width],
            centre.y + radius,
            color,
        );
    }

    /// Adds a filled polygon, which may be concave but does not cross itself.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) {
        if !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }
        let depth = lowest(corners);
        TRIANGULATOR.with_borrow_mut(|(triangulator, indices)| {
            triangulator.earcut(corners.iter().map(Vec2::to_array), &[], indices);
            for triangle in indices.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|index| corners[index as usize]);
                self.push_shape(Kind::Triangle, a, [b.x, b.y, c.x, c.y], depth, color);
            }
        });
    }

    /// Adds a line from each corner to the next, and from the last to the first.
    pub fn polygon_outline(&mut self, corners: &[Vec2], width: f32, color: Color) {
        let depth = lowest(corners);
        for (&from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.push_shape(Kind::Capsule, from, [to.x, to.y, width / 2.0, 0.0], depth, color);
        }
    }

    fn push_shape(&mut self, kind: Kind, position: Vec2, shape: [f32; 4], depth: f32, color: Color) {
        let spot = Spot::new(position, Frame::PIXEL, kind, 0, color);
        self.instances.push(Instance { spot, shape: Shape(shape), depth });
    }
}

fn lowest(corners: &[Vec2]) -> f32 {
    corners.iter().fold(f32::MIN, |lowest, corner| lowest.max(corner.y))
}
