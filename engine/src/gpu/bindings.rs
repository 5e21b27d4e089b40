//! What the shaders bind: the layouts of their groups, and the samplers.

use std::num::NonZeroU64;

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, BufferBindingType, FilterMode, ShaderStages,
    TextureView,
};

pub(super) struct Bindings {
    /// A camera, or an effect's screen.
    pub view: BindGroupLayout,
    /// The uniforms of a user's shader.
    pub values: BindGroupLayout,
    pub one_page: BindGroupLayout,
    pub pages: BindGroupLayout,
    /// A texture to copy or change.
    pub source: BindGroupLayout,
    pub stage: BindGroupLayout,
    nearest: wgpu::Sampler,
    bilinear: wgpu::Sampler,
    device: wgpu::Device,
}

impl Bindings {
    pub fn new(device: &wgpu::Device) -> Self {
        let entry =
            |binding, visibility, ty| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let buffer = |visibility, ty, has_dynamic_offset| {
            entry(0, visibility, BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None })
        };
        let texture = |visibility, view_dimension| {
            let sample_type = wgpu::TextureSampleType::Float { filterable: true };
            entry(1, visibility, BindingType::Texture { sample_type, view_dimension, multisampled: false })
        };
        let layout = |entries: &[_]| {
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        let sampler = |filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        let (vertex, fragment) = (ShaderStages::VERTEX, ShaderStages::FRAGMENT);
        let (flat, array) = (wgpu::TextureViewDimension::D2, wgpu::TextureViewDimension::D2Array);
        let frames = buffer(vertex, BufferBindingType::Storage { read_only: true }, false);
        let sampled = entry(2, fragment, BindingType::Sampler(wgpu::SamplerBindingType::Filtering));
        Self {
            view: layout(&[buffer(vertex, BufferBindingType::Uniform, true)]),
            values: layout(&[buffer(fragment, BufferBindingType::Uniform, true)]),
            one_page: layout(&[frames, texture(fragment, flat), sampled]),
            pages: layout(&[frames, texture(fragment, array), sampled]),
            source: layout(&[texture(vertex | fragment, flat), sampled]),
            stage: layout(&[
                buffer(vertex, BufferBindingType::Uniform, false),
                texture(fragment, flat),
                sampled,
            ]),
            nearest: sampler(FilterMode::Nearest),
            bilinear: sampler(FilterMode::Linear),
            device: device.clone(),
        }
    }

    pub fn atlas(&self, is_array: bool) -> &BindGroupLayout {
        if is_array { &self.pages } else { &self.one_page }
    }

    pub fn bind_atlas(
        &self,
        table: &wgpu::Buffer,
        pages: &TextureView,
        is_array: bool,
        filter: FilterMode,
    ) -> BindGroup {
        let sampler = if filter == FilterMode::Nearest { &self.nearest } else { &self.bilinear };
        let resources = [
            table.as_entire_binding(),
            BindingResource::TextureView(pages),
            BindingResource::Sampler(sampler),
        ];
        self.bind(self.atlas(is_array), 0, resources)
    }

    pub fn bind_stage(&self, uniforms: &wgpu::Buffer, pictures: &TextureView) -> BindGroup {
        let sampler = BindingResource::Sampler(&self.bilinear);
        self.bind(
            &self.stage,
            0,
            [uniforms.as_entire_binding(), BindingResource::TextureView(pictures), sampler],
        )
    }

    pub fn bind_source(&self, source: &TextureView) -> BindGroup {
        self.bind(
            &self.source,
            1,
            [BindingResource::TextureView(source), BindingResource::Sampler(&self.bilinear)],
        )
    }

    /// Binds `bytes` of `buffer`, from an offset that each draw gives.
    pub fn bind_window(&self, layout: &BindGroupLayout, buffer: &wgpu::Buffer, bytes: usize) -> BindGroup {
        let window = wgpu::BufferBinding { buffer, offset: 0, size: NonZeroU64::new(bytes as u64) };
        self.bind(layout, 0, [BindingResource::Buffer(window)])
    }

    fn bind<const N: usize>(
        &self,
        layout: &BindGroupLayout,
        first: u32,
        resources: [BindingResource; N],
    ) -> BindGroup {
        let entries: Vec<_> = (first..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}
