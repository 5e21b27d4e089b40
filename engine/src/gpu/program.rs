//! Compiles pipelines, and describes their bindings. The sprite and stage shaders both use it.

use wgpu::{BindingType, ShaderStages};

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
    pub blend: Option<wgpu::BlendState>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
}

impl PipelineSettings<'_> {
    pub fn blended() -> Self {
        Self { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..Self::default() }
    }
}

impl Program {
    pub fn new(
        device: &wgpu::Device,
        label: &str,
        source: wgpu::ShaderSource,
        groups: &[Option<&wgpu::BindGroupLayout>],
        format: wgpu::TextureFormat,
    ) -> Self {
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: groups, ..Default::default() };
        Self {
            device: device.clone(),
            layout: device.create_pipeline_layout(&layout),
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source }),
            format,
        }
    }

    /// Compiles the pipeline whose entry points are `NAME_vertex` and `NAME_fragment`. It draws triangle strips.
    pub fn compile(&self, name: &str, settings: PipelineSettings) -> wgpu::RenderPipeline {
        let vertex = format!("{name}_vertex");
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&vertex),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(&vertex),
                compilation_options: Default::default(),
                buffers: settings.buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(&format!("{name}_fragment")),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend: settings.blend, ..self.format.into() })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: settings.depth,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Returns the layout of a buffer for the vertex shader and, if `texture` is given, a texture and its sampler.
pub(super) fn group_layout(
    device: &wgpu::Device,
    buffer: wgpu::BufferBindingType,
    texture: Option<wgpu::TextureViewDimension>,
) -> wgpu::BindGroupLayout {
    let entry = |binding, visibility, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let buffer = BindingType::Buffer { ty: buffer, has_dynamic_offset: false, min_binding_size: None };
    let mut entries = vec![entry(0, ShaderStages::VERTEX, buffer)];
    if let Some(view_dimension) = texture {
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let texture = BindingType::Texture { sample_type, view_dimension, multisampled: false };
        entries.push(entry(1, ShaderStages::FRAGMENT, texture));
        entries.push(entry(
            2,
            ShaderStages::FRAGMENT,
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ));
    }
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

/// Binds a buffer, a texture and a bilinear sampler, in the order of [`group_layout`].
pub(super) fn bind_texture(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    buffer: &wgpu::Buffer,
    texture: &wgpu::TextureView,
) -> wgpu::BindGroup {
    let bilinear = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    });
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some(label),
        layout,
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(texture) },
            wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&bilinear) },
        ],
    })
}
