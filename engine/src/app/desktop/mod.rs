//! Asks the desktop what winit does not tell: the keyboard's layout before any key is pressed,
//! and on X11 that the window is minimised. It also holds the screensaver off.

mod screensaver;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use winit::event::KeyEvent;

use crate::input::Key;
pub use screensaver::ScreensaverHold;
#[cfg(windows)]
pub use windows::layout;
#[cfg(target_os = "linux")]
pub use x11::watch;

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
    _: &winit::event_loop::ActiveEventLoop,
    _: winit::window::WindowId,
    _: winit::event_loop::EventLoopProxy<Notice>,
) -> Layout {
    layout()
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
