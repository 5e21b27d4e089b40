use glam::{UVec2, Vec2, uvec2};

use super::Color;

/// The fixed-size screen that a game draws on. It is scaled to fit the window, and centred in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Canvas {
    /// Width and height.
    pub size: UVec2,
    /// The colour behind everything, and of the bars around the canvas.
    pub background: Color,
}

impl Canvas {
    /// A black canvas, at least one pixel each way.
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: uvec2(width, height).max(UVec2::ONE), background: Color::BLACK }
    }

    /// Sets the background.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Returns the corner and size of the largest canvas-shaped area centred in `target`.
    pub(crate) fn letterbox(&self, target: UVec2) -> (UVec2, UVec2) {
        let scale = (target.as_vec2() / self.size.as_vec2()).min_element();
        let size = (self.size.as_vec2() * scale).round().as_uvec2().clamp(UVec2::ONE, target);
        ((target - size) / 2, size)
    }
}

/// The part of the world that a batch shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world at the canvas's top left corner.
    pub position: Vec2,
    /// Canvas pixels to one pixel of the world.
    pub zoom: f32,
}

impl Camera {
    /// A camera with `position` at the canvas's top left corner, and no zoom.
    pub const fn at(position: Vec2) -> Self {
        Self { position, zoom: 1.0 }
    }

    /// Sets the zoom.
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::at(Vec2::ZERO)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_canvas_is_centred_and_keeps_its_shape() {
        let canvas = Canvas::new(1200, 720);
        assert_eq!(canvas.letterbox(uvec2(1920, 1080)), (uvec2(60, 0), uvec2(1800, 1080)));
        assert_eq!(canvas.letterbox(uvec2(600, 600)), (uvec2(0, 120), uvec2(600, 360)));
        assert_eq!(canvas.letterbox(UVec2::ONE), (UVec2::ZERO, UVec2::ONE));
    }
}
