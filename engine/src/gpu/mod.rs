//! Turns batches into a frame, in a window or a picture. Everything that knows wgpu is here.

mod adapter;
mod atlas_texture;
mod device;
mod frame_target;
mod link;
mod pipelines;
mod program;
mod renderer;
mod shaders;
mod stage;
mod staging;
mod stats;
mod target;
mod timer;
mod upload;

#[cfg(target_os = "linux")]
pub(crate) use adapter::needs_gl;
pub use adapter::{AdapterInfo, Backend, GpuSettings, adapters};
pub use frame_target::FrameTarget;
pub use renderer::Renderer;
pub use shaders::Shaders;
pub use stats::{FrameStats, StatsOverlay};
