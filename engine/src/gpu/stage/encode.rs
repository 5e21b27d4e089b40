//! A stage as `stage.wgsl` reads it. The shader says what each field holds.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec3, vec2, vec3};

use super::cache::{Cache, Full};
use crate::draw::stage::{
    Depth, FLOOR_BACK_WIDTH, Figure, Layer, Lighting, Pinhole, Set, Stage, VIEWPORT, WALL_HEIGHT,
};
use crate::draw::{Canvas, Color};

/// The shader skips a layer whose row in the texture is negative.
const ABSENT: [f32; 4] = [-1.0; 4];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniforms {
    to_clip: [f32; 4],
    to_clip_offset: [f32; 2],
    texel: f32,
    pixels_per_unit: f32,
    layers: [[f32; 4]; 5],
    wall: [[f32; 4]; 3],
    fog: [f32; 4],
    fog_by_layer: [f32; 4],
    background: [f32; 4],
    distant: [f32; 4],
    ambient: [f32; 3],
    lamp_count: u32,
    lamps: [[[f32; 4]; 2]; Stage::MAX_LAMPS],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    axes: [f32; 4],
    origin: [f32; 2],
    texels: [u16; 4],
    tint: Color,
    /// Flash, fog, whether it is lit and whether it covers what is behind it.
    look: [u8; 4],
}

impl Instance {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 5] =
        wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Uint16x4, 3 => Unorm8x4, 4 => Unorm8x4];

    /// Nothing if `figure` is out of view, so that its picture is not uploaded for nothing.
    pub fn new(figure: &Figure, stage: &Stage, cache: &mut Cache) -> Result<Option<Self>, Full> {
        let Figure { transform, placement, size, .. } = figure;
        let (half, view) = (size.as_vec2() / 2.0, VIEWPORT.as_vec2() / 2.0);
        let reach = transform.matrix2.abs() * half + view + 3.0 * Pinhole::MAX_SHAKE;
        if !(transform.transform_point2(half) - view).abs().cmplt(reach).all() {
            return Ok(None);
        }
        let corner = cache.place(&figure.picture)?.as_uvec2() + figure.corner;
        let fog = if placement.is_lit { stage.lighting.fog.at(placement.depth) } else { 0.0 };
        let look = [placement.flash, fog, placement.is_lit.into(), (!placement.is_additive).into()];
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
    /// `width` is the canvas's, in the target's pixels.
    pub fn new(stage: &Stage, canvas: &Canvas, width: u32, cache: &mut Cache) -> Result<Self, Full> {
        let (camera, lighting) = match stage.only {
            Some(_) => (Pinhole::at(stage.camera.sound().x), Lighting::default()),
            None => (stage.camera.sound(), stage.lighting),
        };
        let aspect = canvas.size.x as f32 / canvas.size.y as f32;
        let scale = vec2(2.0, -2.0 * aspect) / VIEWPORT.x as f32;
        let to_clip = Affine2::from_scale_angle_translation(scale, 0.0, vec2(-1.0, 1.0)) * camera.view();
        let fog = lighting.fog;
        let mut uniforms = Self {
            to_clip: to_clip.matrix2.to_cols_array(),
            to_clip_offset: to_clip.translation.into(),
            texel: 1.0 / cache.side() as f32,
            pixels_per_unit: width as f32 / VIEWPORT.x as f32,
            layers: [ABSENT; 5],
            fog: rgb(fog.color).extend(fog.at(Depth::HORIZON)).into(),
            fog_by_layer: [Depth::HORIZON, Depth::FAR, Depth::NEAR, Depth::WALL].map(|depth| fog.at(depth)),
            background: rgb(canvas.background).extend(1.0).into(),
            distant: rgb(lighting.distant).extend(1.0).into(),
            ambient: rgb(lighting.ambient).into(),
            lamp_count: stage.lamps().len() as u32,
            ..Self::zeroed()
        };
        for (slot, lamp) in uniforms.lamps.iter_mut().zip(stage.lamps()) {
            let place = [lamp.position.x, lamp.position.y, lamp.radius.powi(-2), 0.0];
            *slot = [place, (rgb(lamp.color) * lamp.strength).extend(0.0).into()];
        }
        for layer in Layer::ALL.into_iter().filter(|&layer| stage.only.is_none_or(|only| only == layer)) {
            match stage.set.layer(layer) {
                Some(picture) => {
                    uniforms.layers[layer as usize] = scrolled(layer, cache.place(picture)?, camera.x)
                }
                None if layer == Layer::Front => uniforms.place_wall(&stage.set, camera.x, cache)?,
                None => {}
            }
        }
        Ok(uniforms)
    }

    /// The piece that the camera faces and its two neighbours are all that can be in view.
    fn place_wall(&mut self, set: &Set, camera: f32, cache: &mut Cache) -> Result<(), Full> {
        let left = camera - VIEWPORT.x as f32 / 2.0;
        let faced = set.wall().skip(1).take_while(|(start, _)| *start <= camera).count();
        let mut first = None;
        for (index, (start, picture)) in set.wall().skip(faced.saturating_sub(1)).take(3).enumerate() {
            let (start, corner) = (start - left, cache.place(picture)?);
            self.wall[index..].fill([corner.x - start, corner.y, start, 0.0]);
            let end = start + picture.size().x as f32;
            self.layers[Layer::Front as usize] = [0.0, 0.0, *first.get_or_insert(start), end];
        }
        Ok(())
    }
}

/// A tile's corner in the texture, the tiles that lie left of the viewport, and the tiles to a pixel.
fn scrolled(layer: Layer, corner: Vec2, camera: f32) -> [f32; 4] {
    let (size, middle) = (layer.file_size().as_vec2(), VIEWPORT.x as f32 / 2.0);
    let width = size.x * WALL_HEIGHT / size.y;
    let (left, width) = match layer {
        Layer::Backdrop => (width / 2.0 - middle, width),
        // The floor is sheared about the middle of the viewport, so it is measured there.
        Layer::Floor => (camera, FLOOR_BACK_WIDTH),
        _ => (camera * layer.depth().scale() - middle, width),
    };
    [corner.x, corner.y, left.rem_euclid(width) / width, 1.0 / width]
}

fn rgb(color: Color) -> Vec3 {
    vec3(color.r.into(), color.g.into(), color.b.into()) / 255.0
}
