//! Finds the system's pads and reads them.

mod mapped;

#[cfg(target_os = "linux")]
mod firmware;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod node;
#[cfg(target_os = "linux")]
pub use linux::System;

// Tests build it on Linux too, so that it keeps compiling.
#[cfg(any(not(target_os = "linux"), test))]
#[cfg_attr(target_os = "linux", expect(dead_code))]
mod portable;
#[cfg(any(not(target_os = "linux"), test))]
mod usb;
#[cfg(not(target_os = "linux"))]
pub use portable::System;
