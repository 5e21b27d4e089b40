//! Draws a stage in three calls: all the wall's layers, the floor, and every figure.

mod cache;
mod encode;
mod pipelines;

use glam::UVec2;
use wgpu::BufferUsages;

use super::FrameStats;
use super::device::Gpu;
use super::staging::StagingRing;
use super::upload::Viewport;
use crate::Error;
use crate::draw::stage::{Stage, VIEWPORT};
use cache::{Cache, Full};
use encode::{Instance, PIECES, Uniforms};
use pipelines::Pipelines;

const UNIFORM_BYTES: u64 = size_of::<Uniforms>() as u64;
const MAX_FIGURES: u64 = 1 << 22;

pub(super) struct StagePass {
    pub staging: StagingRing,
    cache: Cache,
    pipelines: Pipelines,
    uniforms: wgpu::Buffer,
    figures: wgpu::Buffer,
    instances: Vec<Instance>,
    is_warm: bool,
}

impl StagePass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let cache = Cache::new(gpu);
        let uniforms = gpu.buffer("stage", UNIFORM_BYTES, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        Self {
            staging: StagingRing::default(),
            pipelines: Pipelines::new(gpu, format, &uniforms, &cache.texture),
            cache,
            uniforms,
            figures: figure_buffer(gpu, 16 << 10),
            instances: Vec::with_capacity(512),
            is_warm: false,
        }
    }

    pub fn upload(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        stage: &Stage,
        viewport: &Viewport,
        stats: &mut FrameStats,
    ) -> Result<(), Error> {
        Error::unless_within("figures", stage.figures().len() as u64, MAX_FIGURES)?;
        let uniforms = self.encode(stage, viewport).or_else(|Full| {
            self.cache.clear();
            self.encode(stage, viewport)
        });
        let side = self.cache.side();
        let uniforms = uniforms.map_err(|Full| {
            Error::Picture(format!("the stage's pictures in view do not fit in {side} × {side} pixels"))
        })?;
        // Some drivers compile a pipeline only when it draws, so the first frame draws with each.
        if !std::mem::replace(&mut self.is_warm, true) && self.instances.is_empty() {
            self.instances.push(bytemuck::Zeroable::zeroed());
        }

        let figures: &[u8] = bytemuck::cast_slice(&self.instances);
        let bytes = UNIFORM_BYTES + figures.len() as u64;
        if figures.len() as u64 > self.figures.size() {
            self.figures = figure_buffer(gpu, bytes.next_power_of_two());
        }
        let staging = self.staging.buffer(gpu, bytes, UNIFORM_BYTES + self.figures.size());
        let mut mapped =
            staging.get_mapped_range_mut(..bytes).map_err(|error| Error::Gpu(error.to_string()))?;
        mapped.slice(..UNIFORM_BYTES as usize).copy_from_slice(bytemuck::bytes_of(&uniforms));
        mapped.slice(UNIFORM_BYTES as usize..).copy_from_slice(figures);
        drop(mapped);
        staging.unmap();
        encoder.copy_buffer_to_buffer(staging, 0, &self.uniforms, 0, UNIFORM_BYTES);
        encoder.copy_buffer_to_buffer(staging, UNIFORM_BYTES, &self.figures, 0, figures.len() as u64);
        stats.uploaded_bytes += bytes + std::mem::take(&mut self.cache.uploaded_bytes);
        Ok(())
    }

    /// `corner` and `size` are the canvas's, in the target's pixels.
    pub fn record(
        &self,
        pass: &mut wgpu::RenderPass,
        (corner, size): (UVec2, UVec2),
        stats: &mut FrameStats,
    ) {
        let height = (size.x * VIEWPORT.y + VIEWPORT.x / 2) / VIEWPORT.x;
        pass.set_scissor_rect(corner.x, corner.y, size.x, height.min(size.y));
        pass.set_bind_group(0, &self.pipelines.binding, &[]);
        pass.set_pipeline(&self.pipelines.wall);
        pass.draw(0..4, 0..PIECES as u32);
        pass.set_pipeline(&self.pipelines.floor);
        pass.draw(0..4, 0..1);
        stats.draw_calls += 2;
        if !self.instances.is_empty() {
            pass.set_pipeline(&self.pipelines.figures);
            pass.set_vertex_buffer(0, self.figures.slice(..));
            pass.draw(0..4, 0..self.instances.len() as u32);
            stats.draw_calls += 1;
            stats.instances += self.instances.len() as u64;
        }
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
    }

    fn encode(&mut self, stage: &Stage, viewport: &Viewport) -> Result<Uniforms, Full> {
        let uniforms = Uniforms::new(stage, viewport.canvas, viewport.size.x, &mut self.cache)?;
        self.instances.clear();
        for figure in stage.figures() {
            self.instances.extend(Instance::new(figure, &mut self.cache)?);
        }
        Ok(uniforms)
    }
}

fn figure_buffer(gpu: &Gpu, bytes: u64) -> wgpu::Buffer {
    gpu.buffer("figures", bytes, BufferUsages::VERTEX | BufferUsages::COPY_DST)
}
