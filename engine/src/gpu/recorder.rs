//! Records passes, and counts their calls.

use glam::UVec2;
use wgpu::TextureUsages;

use super::FrameStats;
use super::atlas::AtlasTexture;
use super::device::{Gpu, size_of_view};
use super::pipelines::Pipelines;
use super::view::Area;
use crate::draw::{Blend, Color};

/// All that a pass needs of a renderer.
pub(super) struct Recorder<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a mut Pipelines,
    pub atlas: &'a AtlasTexture,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub stats: &'a mut FrameStats,
}

/// A texture that is drawn on and then read.
#[derive(Clone)]
pub(super) struct Scratch {
    pub view: wgpu::TextureView,
    pub source: wgpu::BindGroup,
}

/// Where a pass draws.
#[derive(Clone)]
pub(super) struct Pass<'a> {
    pub view: &'a wgpu::TextureView,
    pub area: Area,
    /// What the whole texture is cleared to first.
    pub background: Option<Color>,
    pub timestamps: Option<wgpu::RenderPassTimestampWrites<'a>>,
}

impl Scratch {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, size: UVec2) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST;
        let view = gpu.texture("scratch", size.extend(1), pipelines.format, usage, false);
        Self { source: pipelines.bindings.bind_source(&view), view }
    }

    pub fn size(&self) -> UVec2 {
        size_of_view(&self.view)
    }
}

impl<'a> Pass<'a> {
    /// Draws on all of `view`, over what is there.
    pub fn over(view: &'a wgpu::TextureView) -> Self {
        Self { view, area: Area::whole(size_of_view(view)), background: None, timestamps: None }
    }

    /// Draws on all of `view`, whose old picture a tiled GPU then need not load.
    pub fn anew(view: &'a wgpu::TextureView) -> Self {
        Self { background: Some(Color::CLEAR), ..Self::over(view) }
    }
}

impl Recorder<'_> {
    /// Returns `scratch`, which is made anew unless it is of `size`.
    pub fn fit<'s>(&self, scratch: &'s mut Option<Scratch>, size: UVec2) -> &'s Scratch {
        scratch.take_if(|scratch| scratch.size() != size);
        scratch.get_or_insert_with(|| Scratch::new(self.gpu, self.pipelines, size))
    }

    pub fn begin(&mut self, Pass { view, area, background, timestamps }: Pass) -> wgpu::RenderPass<'static> {
        let load = background.map_or(wgpu::LoadOp::Load, |color| {
            let [r, g, b, a] =
                bytemuck::cast::<_, [u8; 4]>(color.premultiplied()).map(|it| f64::from(it) / 255.0);
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
        });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            timestamp_writes: timestamps,
            ..Default::default()
        });
        area.draw_on(&mut pass);
        pass.forget_lifetime()
    }

    /// Draws all of `source` with a fragment shader of `blit.wgsl`.
    pub fn blit(&mut self, source: &Scratch, fragment: &'static str, blend: Option<Blend>, to: Pass) {
        self.blit_instance(source, fragment, blend, to, 0);
    }

    /// Copies `source` into an area that is a texel larger on each side, which repeats its edge.
    pub fn copy_with_border(&mut self, source: &Scratch, to: Pass) {
        self.blit_instance(source, "copy", None, to, 1);
    }

    fn blit_instance(
        &mut self,
        source: &Scratch,
        fragment: &'static str,
        blend: Option<Blend>,
        to: Pass,
        instance: u32,
    ) {
        let mut pass = self.begin(to);
        pass.set_pipeline(self.pipelines.blit(fragment, blend));
        pass.set_bind_group(0, &source.source, &[]);
        pass.draw(0..4, instance..instance + 1);
        self.stats.draw_calls += 1;
    }
}
