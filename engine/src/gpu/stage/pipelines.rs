//! The stage shader's bindings, and its three pipelines.

use super::encode::Instance;
use crate::draw::Blend;
use crate::gpu::bindings::Bindings;
use crate::gpu::device::Gpu;
use crate::gpu::program::{PipelineSettings, Program};

pub(super) struct Pipelines {
    pub binding: wgpu::BindGroup,
    pub wall: wgpu::RenderPipeline,
    pub floor: wgpu::RenderPipeline,
    pub figures: wgpu::RenderPipeline,
}

impl Pipelines {
    pub fn new(
        gpu: &Gpu,
        bindings: &Bindings,
        format: wgpu::TextureFormat,
        uniforms: &wgpu::Buffer,
        pictures: &wgpu::TextureView,
    ) -> Self {
        let program = Program::new(&gpu.device, gpu.shaders.stage(), &[&bindings.stage], format);
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &Instance::ATTRIBUTES,
        })];
        let blend = Some(Blend::Alpha);
        Self {
            binding: bindings.bind_stage(uniforms, pictures),
            wall: program.compile("wall", "wall", PipelineSettings::default()),
            floor: program.compile("floor", "floor", PipelineSettings { blend, ..Default::default() }),
            figures: program.compile(
                "figure",
                "figure",
                PipelineSettings { blend, buffers, ..Default::default() },
            ),
        }
    }
}
