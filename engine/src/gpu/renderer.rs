use std::sync::Arc;
use std::time::Instant;

use glam::{UVec2, uvec2};
use winit::window::Window;

use super::device::Gpu;
use super::pipelines::{DEPTH_FORMAT, Pipelines};
use super::stage::StagePass;
use super::target::{Acquired, Target};
use super::timer::GpuTimer;
use super::upload::{Uploader, Viewport};
use super::{AdapterInfo, FrameStats, GpuSettings, atlas_texture};
use crate::Error;
use crate::draw::stage::Stage;
use crate::draw::{Atlas, Batch, Canvas, Image, Order};

/// Draws batches. [`app::run`](crate::app::run) makes one for a window; [`Renderer::offscreen`]
/// makes one that needs no display.
pub struct Renderer {
    target: Target,
    canvas: Canvas,
    pipelines: Pipelines,
    atlas: wgpu::BindGroup,
    uploader: Uploader,
    /// Made when a stage is first drawn.
    stage: Option<StagePass>,
    depth: Option<wgpu::TextureView>,
    timer: Option<GpuTimer>,
    gpu: Gpu,
}

impl Renderer {
    /// A renderer that draws to a picture the size of `canvas`.
    pub fn offscreen(settings: &GpuSettings, canvas: Canvas, atlas: &Atlas) -> Result<Self, Error> {
        let (gpu, _) = Gpu::open(settings, None)?;
        Self::new(Target::picture(&gpu, canvas.size)?, gpu, canvas, atlas)
    }

    pub(crate) fn on_window(
        settings: &GpuSettings,
        canvas: Canvas,
        atlas: &Atlas,
        window: Arc<Window>,
        vsync: bool,
    ) -> Result<Self, Error> {
        let (gpu, surface) = Gpu::open(settings, Some(&window))?;
        let surface = surface.ok_or_else(|| Error::Gpu("the window has no surface".to_owned()))?;
        let size = uvec2(window.inner_size().width, window.inner_size().height);
        Self::new(Target::window(&gpu, surface, size, vsync)?, gpu, canvas, atlas)
    }

    fn new(target: Target, gpu: Gpu, canvas: Canvas, atlas: &Atlas) -> Result<Self, Error> {
        let pipelines = Pipelines::new(&gpu, target.format());
        let atlas = atlas_texture::upload(&gpu, &pipelines.atlas_layout, atlas)?;
        let uploader = Uploader::new(&gpu, &pipelines.words_layout);
        let timer = GpuTimer::new(&gpu);
        // A mistake in somebody's own shader must show now, and not on some later frame.
        if gpu.shaders.sprite.is_some() {
            pipelines.blended();
            pipelines.cut_out();
        }
        let stage = gpu.shaders.stage.is_some().then(|| StagePass::new(&gpu, target.format()));
        gpu.check()?;
        Ok(Self { target, canvas, pipelines, atlas, uploader, stage, depth: None, timer, gpu })
    }

    /// Returns what is doing the drawing.
    pub fn adapter(&self) -> &AdapterInfo {
        &self.gpu.info
    }

    /// Returns how many sprites a frame is sure to fit on this adapter.
    pub fn max_sprites(&self) -> usize {
        self.uploader.max_sprites()
    }

    /// Changes the size of the picture. The canvas is scaled to fit it.
    pub fn resize(&mut self, size: UVec2) -> Result<(), Error> {
        self.target.resize(&self.gpu, size)
    }

    /// Draws a frame: each batch in one call, later ones over earlier ones.
    ///
    /// A batch that is unchanged, and at the same place in the list as last time, is not uploaded.
    pub fn draw(&mut self, batches: &[&Batch]) -> Result<FrameStats, Error> {
        self.render(None, batches)
    }

    /// Draws a frame of `stage`, in three calls, with `batches` over it.
    ///
    /// The first stage that a renderer draws compiles the shaders. To keep that pause out of play,
    /// draw `Stage::default()` under a loading screen. After it, a new picture costs only its upload.
    pub fn draw_stage(&mut self, stage: &Stage, batches: &[&Batch]) -> Result<FrameStats, Error> {
        self.render(Some(stage), batches)
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.gpu.loss.cause().is_some()
    }

    pub(crate) fn set_vsync(&mut self, is_on: bool) {
        if let Target::Window(screen) = &mut self.target {
            screen.set_vsync(is_on);
        }
    }

    pub(crate) fn render(&mut self, stage: Option<&Stage>, batches: &[&Batch]) -> Result<FrameStats, Error> {
        let mut stats = FrameStats::default();
        let mut lap_start = Instant::now();
        let mut lap = || {
            let now = Instant::now();
            now - std::mem::replace(&mut lap_start, now)
        };

        self.uploader.make_room(&self.gpu, batches)?;
        self.uploader.staging.wait(&self.gpu)?;
        if stage.is_some() {
            let format = self.target.format();
            self.stage.get_or_insert_with(|| StagePass::new(&self.gpu, format)).staging.wait(&self.gpu)?;
        }
        let Some(frame) = self.target.acquire(&self.gpu)? else { return Ok(stats) };
        stats.gpu = self.timer.as_mut().and_then(|timer| timer.collect(&self.gpu));
        stats.wait = lap();

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let viewport = Viewport { canvas: &self.canvas, size: self.canvas.letterbox(frame.size).1 };
        // The stage goes first: if it is refused, no batch has been marked as sent.
        if let Some((pass, stage)) = self.stage.as_mut().zip(stage) {
            pass.upload(&self.gpu, &mut encoder, stage, &viewport, &mut stats)?;
        }
        self.uploader.upload(&self.gpu, &mut encoder, batches, &viewport, &mut stats)?;
        stats.upload = lap().saturating_sub(stats.sort);

        if batches.iter().any(|batch| batch.order() == Order::CutOut) {
            self.fit_depth_buffer(frame.size);
        }
        self.record_passes(&mut encoder, &frame, stage.and(self.stage.as_ref()), batches, &mut stats);
        if let Some(timer) = &mut self.timer {
            timer.request(&mut encoder);
        }
        let submission = self.gpu.queue.submit([encoder.finish()]);
        if let Some(pass) = stage.and(self.stage.as_mut()) {
            pass.staging.recall(submission.clone());
        }
        self.uploader.staging.recall(submission);
        stats.submit = lap();

        if let Some(texture) = frame.to_present {
            self.gpu.queue.present(texture);
        }
        stats.wait += lap();
        self.gpu.check().map(|()| stats)
    }

    /// Blocks until the GPU has finished every frame so far.
    pub fn finish(&self) -> Result<(), Error> {
        self.gpu.wait(None)
    }

    /// Returns the last frame that an offscreen renderer drew.
    pub fn picture(&self) -> Result<Image, Error> {
        self.target.read_back(&self.gpu)
    }

    fn fit_depth_buffer(&mut self, size: UVec2) {
        self.depth.take_if(|view| uvec2(view.texture().width(), view.texture().height()) != size);
        self.depth.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            self.gpu.texture("depth", size.extend(1), DEPTH_FORMAT, usage).create_view(&Default::default())
        });
    }

    /// Blended batches that follow each other share a pass. A cut-out batch has its own, with depth.
    /// The stage opens the first pass, which is then a blended one.
    fn record_passes(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Acquired,
        mut stage: Option<&StagePass>,
        batches: &[&Batch],
        stats: &mut FrameStats,
    ) {
        let is_cut_out = |batch: &Batch| batch.order() == Order::CutOut;
        let opens_empty = batches.first().is_none_or(|batch| stage.is_some() && is_cut_out(batch));
        let runs = batches.chunk_by(|a, b| !is_cut_out(a) && !is_cut_out(b));
        let mut done = 0;
        for (nth, run) in opens_empty.then_some(&batches[..0]).into_iter().chain(runs).enumerate() {
            let cut_out = run.first().is_some_and(|batch| is_cut_out(batch));
            let mut pass =
                self.begin_pass(encoder, frame, cut_out, nth == 0, done + run.len() == batches.len());
            if let Some(stage) = stage.take() {
                stage.record(&mut pass, self.canvas.letterbox(frame.size), stats);
            }
            if !run.is_empty() {
                pass.set_pipeline(if cut_out { self.pipelines.cut_out() } else { self.pipelines.blended() });
                pass.set_bind_group(0, self.uploader.binding(), &[]);
                pass.set_bind_group(1, &self.atlas, &[]);
            }
            for (batch, header) in run.iter().zip(done as u32..).filter(|(batch, _)| !batch.is_empty()) {
                pass.draw(header * 4..header * 4 + 4, 0..batch.len() as u32);
                stats.draw_calls += 1;
                stats.instances += batch.len() as u64;
            }
            done += run.len();
        }
    }

    fn begin_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        frame: &Acquired,
        cut_out: bool,
        is_first: bool,
        is_last: bool,
    ) -> wgpu::RenderPass<'e> {
        let background = self.canvas.background;
        let [r, g, b] = [background.r, background.g, background.b].map(|channel| f64::from(channel) / 255.0);
        let load =
            if is_first { wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }) } else { wgpu::LoadOp::Load };
        let depth =
            self.depth.as_ref().filter(|_| cut_out).map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: depth,
            timestamp_writes: self.timer.as_ref().and_then(|timer| timer.writes(is_first, is_last)),
            ..Default::default()
        });
        let (corner, size) = self.canvas.letterbox(frame.size);
        pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        pass
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_an_error_that_says_so_and_no_panic() {
        let mut renderer =
            Renderer::offscreen(&GpuSettings::default(), Canvas::new(8, 8), &Atlas::new()).unwrap();
        let mut batch = Batch::new(Order::ByY);
        batch.push(crate::draw::Sprite::new(crate::draw::Frame::PIXEL, glam::Vec2::ZERO));
        renderer.draw(&[&batch]).unwrap();
        renderer.gpu.device.destroy();
        assert!(renderer.draw_stage(&Stage::default(), &[&batch]).is_err());
        assert!(renderer.finish().is_err() && renderer.is_lost());
    }
}
