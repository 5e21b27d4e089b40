//! Puts an atlas on the GPU: its pages as a texture array, and a table of where each frame is.

use glam::uvec3;

use super::device::Gpu;
use super::program::bind_texture;
use crate::Error;
use crate::draw::{Atlas, pack};

pub(super) fn upload(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    atlas: &Atlas,
) -> Result<wgpu::BindGroup, Error> {
    let limits = gpu.device.limits();
    let packed = pack(atlas, limits.max_texture_dimension_2d, limits.max_texture_array_layers)?;
    let side = packed.side;
    let texture = gpu.texture(
        "atlas",
        uvec3(side, side, packed.pages.len() as u32),
        wgpu::TextureFormat::Rgba8Unorm,
        wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
    );
    for (z, page) in (0..).zip(&packed.pages) {
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: 0, z },
                ..texture.as_image_copy()
            },
            bytemuck::cast_slice(page),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(side * 4), ..Default::default() },
            wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        );
    }
    let pages = texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2Array),
        ..Default::default()
    });
    let placements: &[u8] = bytemuck::cast_slice(&packed.placements);
    let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
    let frames = gpu.buffer("frames", placements.len() as u64, usage);
    gpu.queue.write_buffer(&frames, 0, placements);
    Ok(bind_texture(&gpu.device, "atlas", layout, &frames, &pages))
}
