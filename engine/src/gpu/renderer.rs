use std::sync::Arc;

use glam::{UVec2, uvec2};
use winit::window::Window;

use super::atlas::AtlasTexture;
use super::choice::on_first_working;
use super::device::Gpu;
use super::painter::{Destination, Painter};
use super::pipelines::Pipelines;
use super::shaders::SpriteShader;
use super::shared::Shared;
use super::stage::StagePass;
use super::stats::Laps;
use super::target::Target;
use super::timer::GpuTimer;
use super::variant::{Shading, Variant};
use super::view::Viewport;
use super::{AdapterInfo, FrameStats, GpuSettings};
use crate::Error;
use crate::draw::stage::Stage;
use crate::draw::{Atlas, Batch, Blend, Canvas, Color, Image, RenderTarget};

/// Draws batches. [`app::run`](crate::app::run) makes one for a window; [`Renderer::offscreen`]
/// makes one that needs no display.
pub struct Renderer {
    target: Target,
    canvas: Canvas,
    painter: Painter,
    /// Made when a stage is first drawn.
    stage: Option<StagePass>,
    has_shown_stage: bool,
    timer: Option<GpuTimer>,
    atlas: Atlas,
    shared: Shared,
}

impl Renderer {
    /// A renderer that draws to a picture the size of `canvas`.
    pub fn offscreen(settings: &GpuSettings, canvas: Canvas, atlas: &Atlas) -> Result<Self, Error> {
        on_first_working(settings, None, |gpu, _| {
            Self::new(Target::picture(&gpu, canvas.size)?, gpu, canvas, atlas)
        })
    }

    pub(crate) fn on_window(
        settings: &GpuSettings,
        canvas: Canvas,
        atlas: &Atlas,
        window: Arc<Window>,
        vsync: bool,
    ) -> Result<Self, Error> {
        let size = uvec2(window.inner_size().width, window.inner_size().height);
        let canvas = canvas.background(Color { a: u8::MAX, ..canvas.background });
        on_first_working(settings, Some(&window), |gpu, surface| {
            let surface = surface.ok_or_else(|| Error::Gpu("the window has no surface".to_owned()))?;
            Self::new(Target::window(&gpu, surface, size, vsync)?, gpu, canvas, atlas)
        })
    }

    fn new(target: Target, gpu: Gpu, canvas: Canvas, atlas: &Atlas) -> Result<Self, Error> {
        let sprite = gpu.shaders.read()?;
        let mut texture = AtlasTexture::new(target.format(), matches!(sprite, SpriteShader::Format1(_)));
        let mut pipelines = Pipelines::new(&gpu, sprite, target.format());
        texture.update(&gpu, &pipelines.bindings, &atlas.pictures())?;
        // A driver that cannot compile them, or a mistake in somebody's own shader, must show now and not on some later frame.
        let all = [Shading::Plain, Shading::Tinted, Shading::Sharp, Shading::Round, Shading::CutOut];
        for &shading in if gpu.shaders.sprite.is_some() { &all[..] } else { &all[..1] } {
            let variant = Variant {
                shading,
                blend: Blend::Alpha,
                is_shaped: true,
                is_shrunk: true,
                has_untextured: false,
            };
            pipelines.batch(variant, None, texture.is_array());
        }
        let stage = gpu.shaders.stage.is_some().then(|| StagePass::new(&gpu, &pipelines));
        gpu.check()?;
        let renderer = Self {
            target,
            canvas,
            painter: Painter::new(&gpu, &pipelines),
            stage,
            has_shown_stage: false,
            timer: GpuTimer::new(&gpu),
            atlas: atlas.clone(),
            shared: Shared::new(gpu, pipelines, texture),
        };
        renderer.publish_scale();
        Ok(renderer)
    }

    /// Returns what is doing the drawing.
    pub fn adapter(&self) -> &AdapterInfo {
        &self.shared.gpu.info
    }

    /// Returns the atlas that it draws from, to add and remove frames.
    pub fn atlas(&mut self) -> &mut Atlas {
        &mut self.atlas
    }

    /// Returns how many sprites a frame is sure to fit on this adapter.
    pub fn max_sprites(&self) -> usize {
        self.painter.uploader.max_sprites()
    }

    /// Changes the size of the picture. The canvas is scaled to fit it.
    pub fn resize(&mut self, size: UVec2) -> Result<(), Error> {
        self.target.resize(&self.shared.gpu, size)?;
        self.publish_scale();
        Ok(())
    }

    /// Tells the fonts how far the canvas is stretched. A minimized window keeps the scale that it had.
    fn publish_scale(&self) {
        let size = self.target.size();
        if size.min_element() > 0 {
            let shown = self.canvas.letterbox(size).1;
            self.atlas.pictures().screen_scale = Some(shown.as_vec2() / self.canvas.size.as_vec2());
        }
    }

    /// Draws a frame: each batch in at most one call, later ones over earlier ones.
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

    /// Draws `batches` on `target`, whose pixels are their canvas. With no `background`, they go over what is there.
    pub fn draw_to(
        &mut self,
        target: RenderTarget,
        background: Option<Color>,
        batches: &[&Batch],
    ) -> Result<FrameStats, Error> {
        self.shared.draw_to(&self.atlas.pictures(), target, background, batches)
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.shared.gpu.loss.cause().is_some()
    }

    pub(crate) fn set_vsync(&mut self, is_on: bool) {
        if let Target::Window(screen) = &mut self.target {
            screen.set_vsync(is_on);
        }
    }

    /// Has the next frame drawn even if nothing has changed, since the system has lost the window's picture.
    pub(crate) fn expose(&mut self) {
        if let Target::Window(screen) = &mut self.target {
            screen.is_shown = false;
        }
    }

    /// Returns whether the window shows the last frame that was asked for.
    pub(crate) fn is_shown(&self) -> bool {
        matches!(&self.target, Target::Window(screen) if screen.is_shown)
    }

    pub(crate) fn render(&mut self, stage: Option<&Stage>, batches: &[&Batch]) -> Result<FrameStats, Error> {
        let mut stats = FrameStats::default();
        let mut laps = Laps::start();
        for batch in batches {
            batch.text.note_drawn_on_screen();
        }
        let viewport = Viewport::new(self.canvas, self.target.size());
        let is_changed = self.plan(stage, batches, &viewport, &mut stats)?;
        stats.upload = laps.next();
        if !is_changed && self.is_shown() {
            return self.shared.gpu.check().map(|()| stats);
        }

        let shared = &mut self.shared;
        let mut stage = stage.and(self.stage.as_mut());
        self.painter.uploader.staging.wait(&shared.gpu)?;
        if let Some(stage) = &mut stage {
            stage.staging.wait(&shared.gpu)?;
        }
        let Some(frame) = self.target.acquire(&shared.gpu)? else { return Ok(stats) };
        stats.gpu = self.timer.as_mut().and_then(|timer| timer.collect(&shared.gpu));
        stats.wait = laps.next();

        let mut encoder = shared.gpu.device.create_command_encoder(&Default::default());
        let mut recorder = shared.recorder(&mut encoder, &mut stats);
        self.painter.upload(&mut recorder, batches, &viewport)?;
        if let Some(stage) = &mut stage {
            stage.upload(&mut recorder)?;
        }
        recorder.stats.upload += laps.next().saturating_sub(recorder.stats.sort);

        let timestamps = self.timer.as_ref().and_then(|timer| timer.start(recorder.encoder));
        let to = Destination { view: &frame.view, kept: None, stage: stage.as_deref(), timestamps };
        self.painter.record(&mut recorder, &viewport, to);
        if let Some(timer) = &mut self.timer {
            timer.request(&mut encoder);
        }
        let submission = shared.gpu.queue.submit([encoder.finish()]);
        self.has_shown_stage = stage.is_some();
        if let Some(stage) = stage {
            stage.staging.recall(submission.clone());
        }
        self.painter.uploader.staging.recall(submission);
        stats.submit = laps.next();

        if let Some(texture) = frame.to_present {
            shared.gpu.queue.present(texture);
        }
        stats.wait += laps.next();
        shared.gpu.check().map(|()| stats)
    }

    /// Blocks until the GPU has finished every frame so far.
    pub fn finish(&self) -> Result<(), Error> {
        self.shared.gpu.wait(None)
    }

    /// Returns the last frame that an offscreen renderer drew.
    pub fn picture(&self) -> Result<Image, Error> {
        self.target.read_back(&self.shared.gpu)
    }

    /// Works out the frame, and returns whether it differs from the last.
    fn plan(
        &mut self,
        stage: Option<&Stage>,
        batches: &[&Batch],
        viewport: &Viewport,
        stats: &mut FrameStats,
    ) -> Result<bool, Error> {
        let shared = &mut self.shared;
        let pictures = self.atlas.pictures();
        self.painter.follow(batches, viewport, &pictures, &mut shared.atlas)?;
        shared.update_atlas(&pictures, stats)?;
        let mut is_changed = self.painter.plan(batches, viewport, &shared.atlas);
        if let Some(stage) = stage {
            let pass = self.stage.get_or_insert_with(|| StagePass::new(&shared.gpu, &shared.pipelines));
            is_changed |= pass.plan(&shared.gpu, stage, viewport, stats)?;
        }
        Ok(is_changed || stage.is_some() != self.has_shown_stage)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_an_error_that_says_so_and_no_panic() {
        let mut renderer =
            Renderer::offscreen(&GpuSettings::default(), Canvas::new(8, 8), &Atlas::new()).unwrap();
        let mut batch = Batch::new(crate::draw::Order::ByY);
        batch.push(crate::draw::Sprite::new(crate::draw::Frame::PIXEL, glam::Vec2::ZERO));
        renderer.draw(&[&batch]).unwrap();
        renderer.shared.gpu.device.destroy();
        assert!(renderer.draw_stage(&Stage::default(), &[&batch]).is_err());
        assert!(renderer.finish().is_err() && renderer.is_lost());
    }
}
