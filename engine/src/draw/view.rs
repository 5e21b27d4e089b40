use glam::{UVec2, Vec2, uvec2};

use super::{Color, Rect};

/// The fixed-size screen that a game draws on. It is scaled to fit the window, and centred in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Canvas {
    /// Width and height.
    pub size: UVec2,
    /// The colour behind everything, and of the bars around the canvas. Only a window ignores its opacity.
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

    fn middle(&self) -> Vec2 {
        self.size.as_vec2() / 2.0
    }

    /// Turns `point` clockwise about the middle.
    fn turn(&self, point: Vec2, radians: f32) -> Vec2 {
        if radians == 0.0 {
            point
        } else {
            self.middle() + Vec2::from_angle(radians).rotate(point - self.middle())
        }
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
    /// The point of the world at the canvas's top left corner, before any rotation.
    pub position: Vec2,
    /// Canvas pixels to one pixel of the world.
    pub zoom: f32,
    /// Radians that the camera is turned clockwise about the middle of the canvas. The picture turns the other way.
    pub rotation: f32,
}

impl Camera {
    /// A camera with `position` at the canvas's top left corner, and no zoom.
    pub const fn at(position: Vec2) -> Self {
        Self { position, zoom: 1.0, rotation: 0.0 }
    }

    /// Sets the zoom.
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Sets the rotation.
    pub const fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// A camera with `centre` in the middle of `canvas`, at `zoom`.
    pub fn centred(centre: Vec2, zoom: f32, canvas: &Canvas) -> Self {
        Self::at(centre - canvas.middle() / zoom).zoom(zoom)
    }

    /// Returns the point of the world that is shown at `point` of the canvas.
    pub fn to_world(self, point: Vec2, canvas: &Canvas) -> Vec2 {
        self.position + canvas.turn(point, self.rotation) / self.zoom
    }

    /// Returns the point of the canvas that shows `point` of the world.
    pub fn to_canvas(self, point: Vec2, canvas: &Canvas) -> Vec2 {
        canvas.turn((point - self.position) * self.zoom, -self.rotation)
    }

    /// Returns the smallest box around all of the world that is in view.
    pub fn view(self, canvas: &Canvas) -> Rect {
        let corners = Rect::new(Vec2::ZERO, canvas.size.as_vec2()).corners();
        let [first, rest @ ..] = corners.map(|corner| Rect::new(self.to_world(corner, canvas), Vec2::ZERO));
        rest.into_iter().fold(first, Rect::union)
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
