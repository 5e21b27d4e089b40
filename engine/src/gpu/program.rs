//! Compiles pipelines. Every one draws triangle strips.

use wgpu::{BlendComponent, BlendFactor, BlendState};

use crate::draw::Blend;

/// One shader, and what all of its pipelines share.
pub(super) struct Program {
    device: wgpu::Device,
    layout: wgpu::PipelineLayout,
    module: wgpu::ShaderModule,
    format: wgpu::TextureFormat,
}

/// What sets one of a program's pipelines apart.
#[derive(Default)]
pub(super) struct PipelineSettings<'a> {
    /// With none, it replaces what is behind it.
    pub blend: Option<Blend>,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub constants: &'a [(&'a str, f64)],
}

impl Program {
    pub fn new(
        device: &wgpu::Device,
        wgsl: &str,
        groups: &[&wgpu::BindGroupLayout],
        format: wgpu::TextureFormat,
    ) -> Self {
        let groups: Vec<_> = groups.iter().copied().map(Some).collect();
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &groups, ..Default::default() };
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        Self {
            device: device.clone(),
            layout: device.create_pipeline_layout(&layout),
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            format,
        }
    }

    /// Compiles the pipeline whose entry points are `VERTEX_vertex` and `FRAGMENT_fragment`.
    pub fn compile(&self, vertex: &str, fragment: &str, settings: PipelineSettings) -> wgpu::RenderPipeline {
        let options =
            wgpu::PipelineCompilationOptions { constants: settings.constants, ..Default::default() };
        let blend = settings.blend.map(blend_state);
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(&format!("{vertex}_vertex")),
                compilation_options: options.clone(),
                buffers: settings.buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(&format!("{fragment}_fragment")),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Every colour is premultiplied. Light leaves the opacity as it is.
fn blend_state(blend: Blend) -> BlendState {
    use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, Zero};
    let sum = |src_factor, dst_factor| BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    let color = match blend {
        Blend::Alpha => return BlendState::PREMULTIPLIED_ALPHA_BLENDING,
        Blend::Add => sum(One, One),
        Blend::Multiply => sum(Dst, OneMinusSrcAlpha),
        Blend::Screen => sum(One, OneMinusSrc),
    };
    BlendState { color, alpha: sum(Zero, One) }
}
