use glam::{Vec2, vec2};

/// A box whose sides are level and upright.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A box from a corner and its size, which is negative for a box that runs left or up from there.
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner.min(corner + size), max: corner.max(corner + size) }
    }

    /// A box from its middle and its size.
    pub fn centred(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size / 2.0, size)
    }

    /// Returns the width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Returns the middle.
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Returns the corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }

    /// Returns whether `point` is inside. The right and bottom edges are not.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (self.min.cmple(point) & point.cmplt(self.max)).all()
    }

    /// Returns whether the two share more than an edge.
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all()
    }

    /// Returns the box with each side moved out by `margin`.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}
