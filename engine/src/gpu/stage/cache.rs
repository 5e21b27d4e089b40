//! One texture that holds whichever stage pictures have been drawn lately.
//!
//! A picture is uploaded when it first comes into view. When the texture is full it is emptied, and
//! refills with what is in view, so a frame's uploads are bounded by what it shows.

use std::collections::HashMap;

use etagere::{AtlasAllocator, size2};
use glam::{UVec2, Vec2, uvec2, uvec3};

use crate::draw::stage::{BORDER, Picture};
use crate::gpu::device::Gpu;

/// Not a power of two, or a software rasterizer's rows would all fight for the same cache lines.
const SIDE: u32 = 3600;

/// There was no room for a picture.
pub(super) struct Full;

pub(super) struct Cache {
    pub texture: wgpu::TextureView,
    pub uploaded_bytes: u64,

    allocator: AtlasAllocator,
    corners: HashMap<u64, UVec2>,
}

impl Cache {
    pub fn new(gpu: &Gpu) -> Self {
        let side = SIDE.min(gpu.device.limits().max_texture_dimension_2d);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture(
            "stage pictures",
            uvec3(side, side, 1),
            wgpu::TextureFormat::Rgba8Unorm,
            usage,
            false,
        );
        let allocator = AtlasAllocator::new(size2(side as i32, side as i32));
        Self { texture, uploaded_bytes: 0, allocator, corners: HashMap::new() }
    }

    pub fn side(&self) -> u32 {
        self.texture.texture().width()
    }

    pub fn clear(&mut self) {
        self.allocator.clear();
        self.corners.clear();
    }

    /// Returns the texel where `picture` starts, inside its border.
    pub fn place(&mut self, gpu: &Gpu, picture: &Picture) -> Result<Vec2, Full> {
        let corner = match self.corners.get(&picture.id()) {
            Some(&corner) => corner,
            None => self.upload(gpu, picture)?,
        };
        Ok((corner + BORDER).as_vec2())
    }

    fn upload(&mut self, gpu: &Gpu, picture: &Picture) -> Result<UVec2, Full> {
        let size = picture.texels().size();

        let room = self.allocator.allocate(size2(size.x as i32, size.y as i32)).ok_or(Full)?.rectangle.min;
        let corner = uvec2(room.x as u32, room.y as u32);
        self.uploaded_bytes +=
            gpu.write_texture(self.texture.texture(), corner.extend(0), size, picture.texels().pixels());
        self.corners.insert(picture.id(), corner);
        Ok(corner)
    }
}
