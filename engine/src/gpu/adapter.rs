//! Finds the adapters that can draw.

use std::fmt;
use std::sync::{Arc, LazyLock};

use pollster::block_on;

use super::Shaders;
use super::link::Link;

/// A graphics API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Vulkan.
    Vulkan,
    /// Metal.
    Metal,
    /// Direct3D 12.
    Dx12,
    /// OpenGL 4.3 or OpenGL ES 3.1.
    Gl,
    /// Checks every command and draws nothing, to measure the CPU's share alone.
    Noop,
}

impl Backend {
    /// The order in which APIs are tried. One is started only if those before it have no hardware, since loading a
    /// driver takes time.
    pub(super) const PREFERRED: [Self; 4] = [Self::Metal, Self::Vulkan, Self::Dx12, Self::Gl];

    /// Returns its name in lower case.
    pub fn name(self) -> &'static str {
        self.to_wgpu().to_str()
    }

    fn to_wgpu(self) -> wgpu::Backend {
        match self {
            Self::Vulkan => wgpu::Backend::Vulkan,
            Self::Metal => wgpu::Backend::Metal,
            Self::Dx12 => wgpu::Backend::Dx12,
            Self::Gl => wgpu::Backend::Gl,
            Self::Noop => wgpu::Backend::Noop,
        }
    }

    pub(super) fn start(self, link: Option<&Arc<dyn Link>>) -> wgpu::Instance {
        // The last instance to go unloads the driver, and NVIDIA's cannot be loaded many times over.
        static VULKAN: LazyLock<wgpu::Instance> = LazyLock::new(|| Backend::Vulkan.instance(None));
        if self == Self::Vulkan && link.is_none() { VULKAN.clone() } else { self.instance(link) }
    }

    fn instance(self, link: Option<&Arc<dyn Link>>) -> wgpu::Instance {
        let mut descriptor = match link {
            Some(link) => wgpu::InstanceDescriptor::new_with_display_handle(Box::new(link.clone())),
            None => wgpu::InstanceDescriptor::new_without_display_handle(),
        };
        descriptor.backends = self.to_wgpu().into();
        descriptor.flags = wgpu::InstanceFlags::empty().with_env();
        descriptor.backend_options.noop.enable = self == Self::Noop;
        wgpu::Instance::new(descriptor)
    }
}

/// Which adapter to draw with. The default is the fastest that works.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GpuSettings {
    /// Use only this API.
    pub backend: Option<Backend>,
    /// Use only an adapter whose name contains this, in any case.
    pub adapter: Option<String>,
    /// Try first the adapter that has this [`AdapterInfo::id`]. The others follow if it is gone or fails.
    pub preferred: Option<String>,
    /// Fill in [`FrameStats::gpu`](super::FrameStats::gpu), where the adapter has timestamp queries.
    pub measure_gpu_time: bool,
    /// What to draw with.
    pub shaders: Shaders,
}

impl GpuSettings {
    pub(super) fn prefers(&self, backend: Backend) -> bool {
        self.preferred
            .as_ref()
            .and_then(|id| id.rsplit_once(" on "))
            .is_some_and(|(_, api)| api == backend.name())
    }
}

/// What is doing the drawing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AdapterInfo {
    /// The adapter's own name.
    pub name: String,
    /// The driver and its version.
    pub driver: String,
    /// The API.
    pub backend: Backend,
    /// Whether it draws on the CPU.
    pub is_software: bool,
}

impl AdapterInfo {
    /// Returns its name and its API, which stay the same when its driver is updated.
    pub fn id(&self) -> String {
        format!("{} on {}", self.name, self.backend.name())
    }

    pub(super) fn of(adapter: &wgpu::Adapter, backend: Backend) -> Self {
        let info = adapter.get_info();
        Self {
            name: info.name,
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            backend,
            is_software: info.device_type == wgpu::DeviceType::Cpu,
        }
    }
}

impl fmt::Display for AdapterInfo {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, driver {}", self.id(), self.driver)
    }
}

/// Returns every adapter that the engine can draw with.
pub fn adapters() -> Vec<AdapterInfo> {
    let of_backend = |backend: Backend| {
        usable_adapters(&backend.start(None)).into_iter().map(move |found| AdapterInfo::of(&found, backend))
    };
    Backend::PREFERRED.into_iter().flat_map(of_backend).collect()
}

/// Returns whether `settings` will come to GL.
#[cfg(target_os = "linux")]
pub(crate) fn needs_gl(settings: &GpuSettings) -> bool {
    // Whether it has any adapter, and whether that is hardware.
    let best = |backend: Backend| {
        usable_adapters(&backend.start(None))
            .first()
            .map(|found| !AdapterInfo::of(found, backend).is_software)
    };
    settings.backend.map_or_else(
        || {
            if settings.prefers(Backend::Gl) {
                return true;
            }
            let vulkan = best(Backend::Vulkan);
            vulkan != Some(true) && best(Backend::Gl) > vulkan
        },
        |backend| backend == Backend::Gl,
    )
}

/// Returns the adapters that can draw, the fastest first.
pub(super) fn usable_adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};
    let mut found = block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    found.retain(|adapter| {
        let info = adapter.get_info();
        adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::VERTEX_STORAGE)
            && !(info.backend == wgpu::Backend::Gl && is_old_desktop_gl(&info.driver_info))
    });
    found.sort_by_key(|adapter| match adapter.get_info().device_type {
        DiscreteGpu => 0,
        IntegratedGpu => 1,
        Cpu => 3,
        _ => 2,
    });
    found
}

/// Returns whether a GL version string is of desktop GL before 4.3. wgpu asks for 3.3, and NVIDIA's driver gives just
/// that. It has storage buffers as an extension, but wgpu cannot write shaders that use them.
fn is_old_desktop_gl(version: &str) -> bool {
    let mut numbers = version.split(['.', ' ']).map(str::parse::<u32>);
    matches!((numbers.next(), numbers.next()), (Some(Ok(major)), Some(Ok(minor))) if (major, minor) < (4, 3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn desktop_gl_before_4_3_is_passed_over() {
        for version in ["3.3.0 NVIDIA 580.178.04", "4.2 (Core Profile) Mesa 22.3.6"] {
            assert!(is_old_desktop_gl(version), "{version}");
        }
        for version in ["4.3.0 NVIDIA 580.178.04", "4.5 (Core Profile) Mesa 22.3.6", "OpenGL ES 3.1 Mesa", ""]
        {
            assert!(!is_old_desktop_gl(version), "{version}");
        }
    }
}
