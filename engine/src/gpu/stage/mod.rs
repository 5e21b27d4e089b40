//! Draws a stage in three calls: all the wall's layers, the floor, and every figure.

mod cache;
mod encode;
mod half;
mod pipelines;

use wgpu::BufferUsages;

use super::FrameStats;
use super::device::Gpu;
use super::recorder::Recorder;
use super::staging::StagingRing;
use super::view::{Area, Viewport};
use crate::Error;
use crate::draw::stage::{Stage, VIEWPORT};
use cache::{Cache, Full};
use encode::{Instance, PIECES, Place, Uniforms};
use pipelines::Pipelines;

const UNIFORM_BYTES: u64 = size_of::<Uniforms>() as u64;
const MAX_FIGURES: u64 = 1 << 22;

pub(super) struct StagePass {
    pub staging: StagingRing,
    cache: Cache,
    pipelines: Pipelines,
    uniforms: wgpu::Buffer,
    figures: wgpu::Buffer,
    /// The uniforms and then the figures, of the planned frame and of the last that was sent.
    planned: Vec<u8>,
    sent: Vec<u8>,
    is_warm: bool,
}

impl StagePass {
    pub fn new(gpu: &Gpu, shared: &super::pipelines::Pipelines) -> Self {
        let cache = Cache::new(gpu);
        let uniforms = gpu.buffer("stage", UNIFORM_BYTES, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        Self {
            staging: StagingRing::default(),
            pipelines: Pipelines::new(gpu, &shared.bindings, shared.format, &uniforms, &cache.texture),
            cache,
            uniforms,
            figures: figure_buffer(gpu, 16 << 10),
            planned: Vec::with_capacity(16 << 10),
            sent: Vec::with_capacity(16 << 10),
            is_warm: false,
        }
    }

    /// Works out a frame of `stage`, and returns whether it differs from the last.
    pub fn plan(
        &mut self,
        gpu: &Gpu,
        stage: &Stage,
        viewport: &Viewport,
        stats: &mut FrameStats,
    ) -> Result<bool, Error> {
        Error::unless_within("figures", stage.figures().len() as u64, MAX_FIGURES)?;
        let encoded = self.encode(gpu, stage, viewport).or_else(|Full| {
            self.cache.clear();
            self.encode(gpu, stage, viewport)
        });
        let side = self.cache.side();
        encoded.map_err(|Full| {
            Error::Picture(format!("the stage's pictures in view do not fit in {side} × {side} pixels"))
        })?;
        // Some drivers compile a pipeline only when it draws, so the first frame draws with each.
        if !std::mem::replace(&mut self.is_warm, true) && self.planned.len() as u64 == UNIFORM_BYTES {
            self.planned.extend([0; size_of::<Instance>()]);
        }
        let new_pictures = std::mem::take(&mut self.cache.uploaded_bytes);
        stats.uploaded_bytes += new_pictures;
        Ok(new_pictures > 0 || self.planned != self.sent)
    }

    /// Sends the planned frame.
    pub fn upload(&mut self, Recorder { gpu, encoder, stats, .. }: &mut Recorder) -> Result<(), Error> {
        let bytes = self.planned.len() as u64;
        if bytes > self.figures.size() {
            self.figures = figure_buffer(gpu, bytes.next_power_of_two());
        }
        let staging = self.staging.buffer(gpu, self.figures.size());
        let mut mapped =
            staging.get_mapped_range_mut(..bytes).map_err(|error| Error::Gpu(error.to_string()))?;
        mapped.copy_from_slice(&self.planned);
        drop(mapped);
        staging.unmap();
        encoder.copy_buffer_to_buffer(staging, 0, &self.uniforms, 0, UNIFORM_BYTES);
        encoder.copy_buffer_to_buffer(staging, UNIFORM_BYTES, &self.figures, 0, bytes - UNIFORM_BYTES);
        stats.uploaded_bytes += bytes;
        std::mem::swap(&mut self.planned, &mut self.sent);
        Ok(())
    }

    /// Draws the frame that was sent. `canvas` is where the canvas is.
    pub fn record(&self, pass: &mut wgpu::RenderPass, canvas: Area, stats: &mut FrameStats) {
        let height = (canvas.size.x * VIEWPORT.y + VIEWPORT.x / 2) / VIEWPORT.x;
        Area { size: canvas.size.with_y(height.min(canvas.size.y)), ..canvas }.clip(pass);
        pass.set_bind_group(0, &self.pipelines.binding, &[]);
        pass.set_pipeline(&self.pipelines.wall);
        pass.draw(0..4, 0..PIECES as u32);
        pass.set_pipeline(&self.pipelines.floor);
        pass.draw(0..4, 0..1);
        stats.draw_calls += 2;
        let figures = (self.sent.len() - UNIFORM_BYTES as usize) / size_of::<Instance>();
        if figures > 0 {
            pass.set_pipeline(&self.pipelines.figures);
            pass.set_vertex_buffer(0, self.figures.slice(..));
            pass.draw(0..4, 0..figures as u32);
            stats.draw_calls += 1;
            stats.instances += figures as u64;
        }
    }

    fn encode(&mut self, gpu: &Gpu, stage: &Stage, viewport: &Viewport) -> Result<(), Full> {
        let side = self.cache.side();
        let place: &mut Place = &mut |picture| self.cache.place(gpu, picture);
        let uniforms = Uniforms::new(stage, &viewport.canvas, viewport.area.size.x, side, place)?;
        self.planned.clear();
        self.planned.extend_from_slice(bytemuck::bytes_of(&uniforms));
        for figure in stage.figures() {
            if let Some(instance) = Instance::new(figure, place)? {
                self.planned.extend_from_slice(bytemuck::bytes_of(&instance));
            }
        }
        Ok(())
    }
}

fn figure_buffer(gpu: &Gpu, bytes: u64) -> wgpu::Buffer {
    gpu.buffer("figures", bytes, BufferUsages::VERTEX | BufferUsages::COPY_DST)
}
