//! A stage as `stage.wgsl` reads it. The shader says what each field holds.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, vec2};

use super::cache::Full;
use super::half::to_half;
use crate::draw::stage::{
    Depth, FLOOR_BACK_WIDTH, Figure, Lamp, Layer, Lighting, MARGIN, Picture, Pinhole, Set, Stage, VIEWPORT,
    WALL_HEIGHT,
};
use crate::draw::{Canvas, Color};

/// The piece of wall that the camera faces and its two neighbours are all that can be in view.
pub(super) const PIECES: usize = 3;
/// The shader skips a picture whose corner in the texture is negative.
const ABSENT: [f32; 4] = [-1.0, -1.0, 0.0, 0.0];
const WIDTH: f32 = VIEWPORT.x as f32;

/// Returns the texel where a picture starts, having put it in the texture.
pub(super) type Place<'a> = dyn FnMut(&Picture) -> Result<Vec2, Full> + 'a;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniforms {
    to_clip: [f32; 4],
    to_clip_offset: [f32; 2],
    pixels_per_unit: f32,
    texel: f32,
    colors: [Color; 4],
    tiles: [[f32; 4]; 4],
    pieces: [[f32; 4]; PIECES],
    joins: [f32; PIECES + 1],
    lamps: [PackedLamp; Stage::MAX_LAMPS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PackedLamp {
    point: [f32; 2],
    light: [u16; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    axes: [f32; 4],
    origin: [f32; 2],
    texels: [u16; 4],
    tint: Color,
    look: [u8; 4],
}

impl Instance {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 5] =
        wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Uint16x4, 3 => Unorm8x4, 4 => Unorm8x4];

    /// Returns `None` if `figure` is out of view, so that its picture is not uploaded.
    pub fn new(figure: &Figure, place: &mut Place) -> Result<Option<Self>, Full> {
        let Figure { transform, placement, size, .. } = figure;
        let half = size.as_vec2() / 2.0;
        let view = VIEWPORT.as_vec2() / 2.0;
        let reach = transform.matrix2.abs() * half + view + MARGIN;
        if !(transform.transform_point2(half) - view).abs().cmplt(reach).all() {
            return Ok(None);
        }
        let corner = place(&figure.picture)?.as_uvec2() + figure.corner;
        let depth = placement.depth.scale() / Depth::EDGE.scale();
        let look = [placement.flash, depth, placement.is_lit.into(), (!placement.is_additive).into()];
        Ok(Some(Self {
            axes: transform.matrix2.to_cols_array(),
            origin: transform.translation.into(),
            texels: [corner.x, corner.y, size.x, size.y].map(|texels| texels as u16),
            tint: placement.tint,
            look: look.map(|share| (share * 255.0 + 0.5) as u8),
        }))
    }
}

impl Uniforms {
    /// `width` is the canvas's, in the target's pixels, and `side` is the texture's.
    pub fn new(
        stage: &Stage,
        canvas: &Canvas,
        width: u32,
        side: u32,
        place: &mut Place,
    ) -> Result<Self, Full> {
        let (camera, Lighting { ambient, distant, fog }) = match stage.only {
            Some(_) => (Pinhole::at(stage.camera.clamped().x), Lighting::default()),
            None => (stage.camera.clamped(), stage.lighting),
        };
        let scale = vec2(2.0, -2.0 * canvas.size.x as f32 / canvas.size.y as f32) / WIDTH;
        let to_clip = Affine2::from_scale_angle_translation(scale, 0.0, vec2(-1.0, 1.0)) * camera.view();
        let opaque = |color| Color { a: 255, ..color };
        let mut uniforms = Self {
            to_clip: to_clip.matrix2.to_cols_array(),
            to_clip_offset: to_clip.translation.into(),
            pixels_per_unit: width as f32 / WIDTH,
            texel: 1.0 / side as f32,
            colors: [ambient, opaque(distant), opaque(fog.color).faded(fog.thickness), canvas.background],
            tiles: [ABSENT; 4],
            pieces: [ABSENT; PIECES],
            joins: [-MARGIN, WIDTH + MARGIN, WIDTH + MARGIN, WIDTH + MARGIN],
            ..Self::zeroed()
        };
        for (slot, lamp) in uniforms.lamps.iter_mut().zip(stage.lamps()) {
            *slot = PackedLamp::new(lamp);
        }
        let is_shown = |layer| stage.only.is_none_or(|only| only == layer);
        let repeating = [Layer::Backdrop, Layer::Far, Layer::Near, Layer::Floor];
        for (tile, layer) in uniforms.tiles.iter_mut().zip(repeating) {
            if let Some(picture) = stage.set.layer(layer).filter(|_| is_shown(layer)) {
                *tile = scrolled(layer, place(picture)?, camera.x);
            }
        }
        if is_shown(Layer::Front) {
            uniforms.place_wall(&stage.set, camera.x, place)?;
        }
        Ok(uniforms)
    }

    fn place_wall(&mut self, set: &Set, camera: f32, place: &mut Place) -> Result<(), Full> {
        let faced = set.wall().skip(1).take_while(|(start, _)| *start <= camera).count();
        for (index, (start, picture)) in set.wall().skip(faced.saturating_sub(1)).take(PIECES).enumerate() {
            let start = start - camera + WIDTH / 2.0;
            let corner = place(picture)?;
            self.pieces[index] = [corner.x, corner.y, start, picture.size().x as f32];
            if index > 0 {
                self.joins[index] = start.clamp(-MARGIN, WIDTH + MARGIN);
            }
        }
        Ok(())
    }
}

impl PackedLamp {
    fn new(lamp: &Lamp) -> Self {
        let Color { r, g, b, .. } = lamp.color;
        let [r, g, b] = [r, g, b].map(|channel| f32::from(channel) / 255.0 * lamp.strength);
        Self { point: lamp.position.into(), light: [r, g, b, 1.0 / lamp.radius].map(to_half) }
    }
}

/// A tile's corner in the texture, the tiles that lie left of the viewport, and the tiles to a pixel.
fn scrolled(layer: Layer, corner: Vec2, camera: f32) -> [f32; 4] {
    let size = layer.file_size().as_vec2();
    let middle = WIDTH / 2.0;
    let width = size.x * WALL_HEIGHT / size.y;
    let (left, width) = match layer {
        Layer::Backdrop => (width / 2.0 - middle, width),
        // The floor is sheared about the middle of the viewport, so it is measured there.
        Layer::Floor => (camera, FLOOR_BACK_WIDTH),
        _ => (camera * layer.depth().scale() - middle, width),
    };
    [corner.x, corner.y, left.rem_euclid(width) / width, 1.0 / width]
}
