//! Asks the desktop what winit does not tell: the keyboard's layout before any key is pressed,
//! each monitor's work area, and on X11 that the window is minimised. It also holds the screensaver off.

mod screensaver;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use glam::{IVec2, ivec2};
use winit::event::KeyEvent;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;

use super::placement::WorkArea;
use crate::input::Key;
pub use screensaver::ScreensaverHold;
#[cfg(windows)]
pub use windows::layout;
#[cfg(target_os = "linux")]
pub use x11::watch;

/// The logical pixels that are left for panels or a dock, where the system does not say.
const UNTOLD_PANELS: f32 = 72.0;

/// What each key types with no modifier.
pub type Layout = Vec<(Key, Option<char>)>;

/// What wakes the main thread, besides the window's own events.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Notice {
    GameEnded,
    /// A task that only the main thread may do.
    Task(Box<dyn FnOnce() + Send>),
    Layout(Layout),
    Mapped(bool),
}

/// Returns the layout now, where the main thread can ask for it.
#[cfg(not(windows))]
pub fn layout() -> Layout {
    Layout::new()
}

/// Returns the layout now, where there is a watcher to send its changes.
#[cfg(not(target_os = "linux"))]
pub fn watch(
    _: &ActiveEventLoop,
    _: winit::window::WindowId,
    _: winit::event_loop::EventLoopProxy<Notice>,
) -> Layout {
    layout()
}

/// Returns the work area of each monitor, the primary one first. Wayland has no primary one.
pub fn work_areas(event_loop: &ActiveEventLoop) -> Vec<WorkArea> {
    let monitors = event_loop.primary_monitor().into_iter().chain(event_loop.available_monitors());
    let work_area = |monitor: MonitorHandle| {
        let whole = WorkArea {
            corner: ivec2(monitor.position().x, monitor.position().y),
            size: ivec2(monitor.size().width as i32, monitor.size().height as i32),
            scale_factor: monitor.scale_factor() as f32,
            has_frames: true,
        };
        #[cfg(windows)]
        let told = windows::work_area(&monitor, whole);
        #[cfg(target_os = "linux")]
        let told = x11::work_area(event_loop, whole);
        #[cfg(not(any(windows, target_os = "linux")))]
        let told = None;
        let panels = (UNTOLD_PANELS * whole.scale_factor) as i32;
        told.unwrap_or(WorkArea {
            corner: whole.corner + IVec2::Y * panels / 2,
            size: whole.size - IVec2::Y * panels,
            ..whole
        })
    };
    monitors.map(work_area).filter(|area| area.size.min_element() > 0).collect()
}

/// Returns what a key that was just pressed types with no modifier.
pub fn typed(event: &KeyEvent) -> Option<char> {
    use winit::keyboard::Key::{Character, Dead};
    use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
    match event.key_without_modifiers() {
        Character(text) => text.chars().next(),
        Dead(accent) => accent,
        _ => None,
    }
}
