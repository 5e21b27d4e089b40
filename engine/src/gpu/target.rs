//! Where frames go: a window's surface, or a texture that can be read back.

use glam::{UVec2, uvec2};

use super::Backend;
use super::device::{Gpu, size_of_view};
use crate::Error;
use crate::draw::{Color, Image};

pub(super) enum Target {
    Window(Screen),
    Picture(wgpu::TextureView),
}

pub(super) struct Screen {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    is_minimised: bool,
    backend: Backend,
    /// Whether the window shows the last frame, which then need not be drawn again.
    pub is_shown: bool,
}

/// A texture to draw this frame on.
pub(super) struct Acquired {
    pub view: wgpu::TextureView,
    pub to_present: Option<wgpu::SurfaceTexture>,
}

impl Target {
    pub fn picture(gpu: &Gpu, size: UVec2) -> Result<Self, Error> {
        let size = size.max(UVec2::ONE);
        let limit = gpu.device.limits().max_texture_dimension_2d;
        Error::unless_within("pixels a side", size.max_element().into(), limit.into())?;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::COPY_SRC
            | wgpu::TextureUsages::COPY_DST;
        Ok(Self::Picture(gpu.texture("picture", size.extend(1), gpu.preferred_format(), usage, false)))
    }

    pub fn window(
        gpu: &Gpu,
        surface: wgpu::Surface<'static>,
        size: UVec2,
        vsync: bool,
    ) -> Result<Self, Error> {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let unusable = || Error::Gpu("the window's surface takes no 8-bit colour".to_owned());

        let mut config =
            surface.get_default_config(&gpu.adapter, size.x.max(1), size.y.max(1)).ok_or_else(unusable)?;
        let offered = surface.get_capabilities(&gpu.adapter);
        let mut formats = [gpu.preferred_format(), Bgra8Unorm, Rgba8Unorm].into_iter();
        config.format = formats.find(|format| offered.formats.contains(format)).ok_or_else(unusable)?;
        config.usage |= offered.usages & wgpu::TextureUsages::COPY_DST;
        let mut screen = Screen {
            surface,
            config,
            backend: gpu.info.backend,
            is_configured: false,
            is_minimised: false,
            is_shown: false,
        };
        screen.set_vsync(vsync);
        Ok(Self::Window(screen))
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        match self {
            Self::Window(screen) => screen.config.format,
            Self::Picture(view) => view.texture().format(),
        }
    }

    pub fn size(&self) -> UVec2 {
        match self {
            Self::Window(screen) => uvec2(screen.config.width, screen.config.height),
            Self::Picture(view) => size_of_view(view),
        }
    }

    pub fn resize(&mut self, gpu: &Gpu, size: UVec2) -> Result<(), Error> {
        match self {
            Self::Window(screen) => screen.resize(gpu, size),
            Self::Picture(_) => *self = Self::picture(gpu, size)?,
        }
        Ok(())
    }

    /// Returns the texture to draw on, or `None` while the window cannot be seen.
    pub fn acquire(&mut self, gpu: &Gpu) -> Result<Option<Acquired>, Error> {
        let (view, to_present) = match self {
            Self::Picture(view) => (view.clone(), None),
            Self::Window(screen) => match screen.acquire(gpu)? {
                Some(frame) => (frame.texture.create_view(&Default::default()), Some(frame)),
                None => return Ok(None),
            },
        };
        Ok(Some(Acquired { view, to_present }))
    }

    pub fn read_back(&self, gpu: &Gpu) -> Result<Image, Error> {
        let Self::Picture(view) = self else {
            return Err(Error::Gpu("a window cannot be read back".to_owned()));
        };
        let texture = view.texture();
        let row_bytes = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.buffer("readback", u64::from(row_bytes) * u64::from(texture.height()), usage);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |_| {});
        gpu.wait(gpu.queue.submit([encoder.finish()]))?;

        let bytes = buffer.get_mapped_range(..).map_err(|error| Error::Gpu(error.to_string()))?;
        let (pixels, stride): (&[Color], _) = (bytemuck::cast_slice(&bytes), row_bytes as usize / 4);
        let is_bgra = texture.format() == wgpu::TextureFormat::Bgra8Unorm;
        Ok(Image::from_fn(size_of_view(view), |at| {
            let pixel = pixels[at.y as usize * stride + at.x as usize].straight();
            if is_bgra { pixel.swapped() } else { pixel }
        }))
    }
}

impl Screen {
    pub fn set_vsync(&mut self, is_on: bool) {
        self.config.present_mode =
            if is_on { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        self.config.desired_maximum_frame_latency = frame_latency(self.backend, is_on);
        self.is_configured = false;
        self.is_shown = false;
    }

    fn resize(&mut self, gpu: &Gpu, size: UVec2) {
        self.is_shown = false;
        self.is_minimised = size.min_element() == 0;
        let size = size.min(UVec2::splat(gpu.device.limits().max_texture_dimension_2d));
        if !self.is_minimised && size != uvec2(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.is_configured = false;
        }
    }

    fn acquire(&mut self, gpu: &Gpu) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        use wgpu::CurrentSurfaceTexture::*;
        self.is_shown = false;
        if self.is_minimised {
            return Ok(None);
        }
        if !std::mem::replace(&mut self.is_configured, true) {
            self.surface.configure(&gpu.device, &self.config);
            // wgpu would panic at a surface that it has never been able to configure.
            gpu.check().inspect_err(|error| gpu.loss.note(error))?;
        }
        match self.surface.get_current_texture() {
            Success(frame) => {
                self.is_shown = true;
                return Ok(Some(frame));
            }
            Suboptimal(frame) => {
                self.is_configured = false;
                return Ok(Some(frame));
            }
            Timeout | Occluded => {}
            Outdated | Validation => self.is_configured = false,
            // Some systems make a surface only on the main thread, so it is made again with a new device.
            Lost => gpu.loss.note("the window's surface was lost"),
        }
        gpu.check().map(|()| None)
    }
}

/// Every queued frame adds a frame of input lag. But a latency of 1 leaves Metal two drawables, and in full screen it holds both.
fn frame_latency(backend: Backend, has_vsync: bool) -> u32 {
    if has_vsync && backend != Backend::Metal { 1 } else { 2 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_metal_queues_a_second_frame_under_vsync() {
        assert_eq!(Backend::PREFERRED.map(|backend| frame_latency(backend, true)), [2, 1, 1, 1]);
    }
}
