//! The sprite shader's bindings, and its two pipelines.

use std::cell::OnceCell;

use super::device::Gpu;
use super::program::{PipelineSettings, Program, group_layout};

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(super) struct Pipelines {
    pub words_layout: wgpu::BindGroupLayout,
    pub atlas_layout: wgpu::BindGroupLayout,
    program: Program,
    // Each pipeline is compiled when it is first drawn with, since most games need only one.
    blended: OnceCell<wgpu::RenderPipeline>,
    cut_out: OnceCell<wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(Gpu { device, shaders, .. }: &Gpu, format: wgpu::TextureFormat) -> Self {
        let storage = wgpu::BufferBindingType::Storage { read_only: true };
        let words_layout = group_layout(device, storage, None);
        let atlas_layout = group_layout(device, storage, Some(wgpu::TextureViewDimension::D2Array));
        let groups = [Some(&words_layout), Some(&atlas_layout)];
        let program = Program::new(device, "sprite", shaders.sprite(), &groups, format);
        Self { words_layout, atlas_layout, program, blended: OnceCell::new(), cut_out: OnceCell::new() }
    }

    pub fn blended(&self) -> &wgpu::RenderPipeline {
        self.blended.get_or_init(|| self.program.compile("blended", PipelineSettings::blended()))
    }

    pub fn cut_out(&self) -> &wgpu::RenderPipeline {
        let depth = Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            // Letting equals through gives ties to the later sprite, as the sort does.
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        });
        self.cut_out
            .get_or_init(|| self.program.compile("cut_out", PipelineSettings { depth, ..Default::default() }))
    }
}
