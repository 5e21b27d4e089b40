//! Where the canvas is on a target, and a camera as `sprite.wgsl` reads it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat2, UVec2, Vec2, vec2};

use crate::draw::{Camera, Canvas, Rect};

/// A box of a target's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub corner: UVec2,
    pub size: UVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Viewport {
    pub canvas: Canvas,
    /// Of the whole target.
    pub size: UVec2,
    /// Where the canvas is.
    pub area: Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct View {
    to_pixels: [f32; 4],
    origin: [f32; 2],
    offset: [f32; 2],
    to_clip: [f32; 2],
    to_canvas: [f32; 2],
    to_texture: [f32; 2],
    padding: [f32; 2],
}

impl Area {
    pub fn whole(size: UVec2) -> Self {
        Self { corner: UVec2::ZERO, size }
    }

    pub fn draw_on(self, pass: &mut wgpu::RenderPass) {
        let (corner, size) = (self.corner.as_vec2(), self.size.as_vec2());
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        self.clip(pass);
    }

    pub fn clip(self, pass: &mut wgpu::RenderPass) {
        pass.set_scissor_rect(self.corner.x, self.corner.y, self.size.x, self.size.y);
    }
}

impl Viewport {
    pub fn new(canvas: Canvas, size: UVec2) -> Self {
        let (corner, shown) = canvas.letterbox(size);
        Self { canvas, size, area: Area { corner, size: shown } }
    }

    /// Returns the target's pixels to one of the world. A whole number comes out exact.
    pub fn density(&self, zoom: f32) -> Vec2 {
        (f64::from(zoom) * self.area.size.as_dvec2() / self.canvas.size.as_dvec2()).as_vec2()
    }

    /// Returns the pixels that show `clip`, a box on the canvas.
    pub fn clipped(&self, clip: Option<Rect>) -> Area {
        let Some(clip) = clip else { return self.area };
        let [min, max] =
            [clip.min, clip.max].map(|it| (it * self.density(1.0)).round().as_uvec2().min(self.area.size));
        Area { corner: self.area.corner + min, size: max.saturating_sub(min) }
    }

    pub fn view(&self, camera: Camera, page_side: u32) -> View {
        let scale = self.density(1.0);
        let origin = camera.position.floor();
        let to_pixels = Mat2::from_diagonal(self.density(camera.zoom)) * Mat2::from_angle(-camera.rotation);
        // On a grid that floats hold exactly, neighbouring tiles all snap the same way.
        let offset = (camera.to_canvas(origin, &self.canvas) * scale * 256.0).round() / 256.0;
        View {
            to_pixels: to_pixels.to_cols_array(),
            origin: origin.into(),
            offset: offset.into(),
            to_clip: (vec2(2.0, -2.0) / self.area.size.as_vec2()).into(),
            to_canvas: scale.recip().into(),
            to_texture: [1.0 / page_side as f32; 2],
            padding: [0.0; 2],
        }
    }

    /// Returns the `Screen` of `effect.wgsl`.
    pub fn screen(&self) -> [[f32; 2]; 4] {
        let (size, scale) = (self.size.as_vec2(), self.density(1.0));
        [self.area.corner.as_vec2() / size, scale / size, self.canvas.size.as_vec2(), scale.recip()]
            .map(Vec2::into)
    }
}
