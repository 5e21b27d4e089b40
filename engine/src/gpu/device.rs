//! Opens an adapter's device, and notes what goes wrong on it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use glam::{UVec2, UVec3};
use pollster::block_on;

use super::{AdapterInfo, Backend, GpuSettings, Shaders};
use crate::Error;
use crate::draw::Color;

pub(super) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub info: AdapterInfo,
    pub shaders: Shaders,
    /// Why the driver took the device away, as when it is updated or resets.
    pub loss: Fault,
    /// wgpu reports faults by callback, and would otherwise panic.
    fault: Fault,
}

/// The first thing that went wrong, which any thread may note.
#[derive(Clone, Default)]
pub(super) struct Fault(Arc<OnceLock<String>>);

impl Fault {
    pub fn note(&self, cause: impl ToString) {
        self.0.get_or_init(|| cause.to_string());
    }

    pub fn cause(&self) -> Option<&String> {
        self.0.get()
    }
}

impl Gpu {
    pub fn on(adapter: wgpu::Adapter, info: AdapterInfo, settings: &GpuSettings) -> Result<Self, Error> {
        let mut features = wgpu::Features::empty();
        features
            .set(wgpu::Features::TIMESTAMP_QUERY, settings.measure_gpu_time && info.backend != Backend::Noop);
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: features & adapter.features(),
            // The noop adapter claims to have no limits, and would really allocate that much.
            required_limits: if info.backend == Backend::Noop {
                wgpu::Limits::default()
            } else {
                adapter.limits()
            },
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))
        .map_err(|error| Error::Gpu(error.to_string()))?;

        let loss = Fault::default();
        let fault = Fault::default();
        let on_loss = loss.clone();
        let on_error = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| on_error.note(error)));
        device.set_device_lost_callback(move |_, why| on_loss.note(format!("the device was lost: {why}")));
        Ok(Self { adapter, device, queue, info, shaders: settings.shaders.clone(), loss, fault })
    }

    /// Fails if anything has gone wrong on this device.
    pub fn check(&self) -> Result<(), Error> {
        self.loss.cause().or(self.fault.cause()).map_or(Ok(()), |cause| Err(Error::Gpu(cause.clone())))
    }

    /// Blocks until `submission`, or else everything, is done.
    pub fn wait(&self, submission: Option<wgpu::SubmissionIndex>) -> Result<(), Error> {
        let poll = || self.device.poll(wgpu::PollType::Wait { submission_index: submission, timeout: None });
        // wgpu panics if the device is lost during the wait, having called back to say so.
        match catch_unwind(AssertUnwindSafe(poll)) {
            Ok(Ok(_)) => {}
            Ok(Err(error)) => self.fault.note(error),
            Err(_) => self.loss.note("the device stopped answering"),
        }
        self.check()
    }

    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let mapped_at_creation = usage.contains(wgpu::BufferUsages::MAP_WRITE);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation,
        })
    }

    /// Returns a view of a new texture. `is_array` is how shaders see it, which GL fixes when it is made.
    pub fn texture(
        &self,
        label: &str,
        size: UVec3,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
        is_array: bool,
    ) -> wgpu::TextureView {
        let dimension = is_array.then_some(wgpu::TextureViewDimension::D2Array);
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: dimension,
        });
        texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    /// Writes a box of `size` at `origin`, whose z is the layer, and returns how many bytes that was.
    pub fn write_texture(
        &self,
        texture: &wgpu::Texture,
        origin: UVec3,
        size: UVec2,
        texels: &[Color],
    ) -> u64 {
        let origin = wgpu::Origin3d { x: origin.x, y: origin.y, z: origin.z };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
            bytemuck::cast_slice(texels),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.x * 4), ..Default::default() },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
        size_of_val(texels) as u64
    }

    /// Returns the format to draw in. Blue first is what screens take and llvmpipe's fast path needs, but GL ES lacks it.
    pub fn preferred_format(&self) -> wgpu::TextureFormat {
        if self.info.backend == Backend::Gl {
            wgpu::TextureFormat::Rgba8Unorm
        } else {
            wgpu::TextureFormat::Bgra8Unorm
        }
    }
}

pub(super) fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}
