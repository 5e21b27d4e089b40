//! Turns batches into a frame, in a window or a picture. Everything that knows wgpu is here.

mod adapter;
mod atlas;
mod bindings;
mod choice;
mod device;
mod effects;
mod frame_target;
mod link;
mod painter;
mod pipelines;
mod program;
mod recorder;
mod render_target;
mod renderer;
mod shaders;
mod shared;
mod slot;
mod stage;
mod staging;
mod stats;
mod still;
mod target;
mod timer;
mod upload;
mod variant;
mod view;

#[cfg(target_os = "linux")]
pub(crate) use adapter::needs_gl;
pub use adapter::{AdapterInfo, Backend, GpuSettings, adapters};
pub use frame_target::FrameTarget;
pub use renderer::Renderer;
pub use shaders::Shaders;
pub use stats::{FrameStats, StatsOverlay};
