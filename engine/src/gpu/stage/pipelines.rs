//! The stage shader's bindings, and its three pipelines.

use super::encode::Instance;
use crate::gpu::device::Gpu;
use crate::gpu::program::{PipelineSettings, Program, bind_texture, group_layout};

pub(super) struct Pipelines {
    pub binding: wgpu::BindGroup,
    pub wall: wgpu::RenderPipeline,
    pub floor: wgpu::RenderPipeline,
    pub figures: wgpu::RenderPipeline,
}

impl Pipelines {
    pub fn new(
        Gpu { device, shaders, .. }: &Gpu,
        format: wgpu::TextureFormat,
        uniforms: &wgpu::Buffer,
        pictures: &wgpu::Texture,
    ) -> Self {
        let layout =
            group_layout(device, wgpu::BufferBindingType::Uniform, Some(wgpu::TextureViewDimension::D2));
        let program = Program::new(device, "stage", shaders.stage(), &[Some(&layout)], format);
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &Instance::ATTRIBUTES,
        })];
        Self {
            binding: bind_texture(
                device,
                "stage",
                &layout,
                uniforms,
                &pictures.create_view(&Default::default()),
            ),
            wall: program.compile("wall", PipelineSettings::default()),
            floor: program.compile("floor", PipelineSettings::blended()),
            figures: program.compile("figure", PipelineSettings { buffers, ..PipelineSettings::blended() }),
        }
    }
}
