//! The window and the loop.
//!
//! The system's key events carry no time, so the main thread does nothing but receive and stamp
//! them. The game runs on a thread of its own, as a plain loop, and a slow frame delays no stamp.

mod desktop;
mod keyboard;
mod mouse;
mod placement;
mod polling;
mod receiver;
mod window;

use std::sync::mpsc;

use glam::UVec2;
use winit::event_loop::{EventLoop, EventLoopProxy};

use crate::Error;
use crate::draw::{Atlas, Canvas, Image};
use crate::gpu::GpuSettings;
use desktop::Notice;
pub use placement::WindowPlace;
use receiver::Receiver;
pub use window::Window;

/// How to open a window.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WindowSettings {
    /// The text in the title bar.
    pub title: String,
    /// What is drawn on. It is scaled to fit the window, which can be resized.
    pub canvas: Canvas,
    /// The size that the window opens at, if the screen has room. With none, it is the canvas's.
    pub size: Option<UVec2>,
    /// What [`Window::place`] gave last time. It comes before `size`, and is moved and shrunk to fit.
    pub place: Option<WindowPlace>,
    /// Whether frames wait for the screen. On by default.
    pub vsync: bool,
    /// Which adapter draws.
    pub gpu: GpuSettings,
    /// For the title bar and the task bar, where the system takes one from the program.
    pub icon: Option<Image>,
    /// On Linux, the name of the program's desktop entry, by which its icon is found.
    pub desktop_id: Option<String>,
}

impl WindowSettings {
    /// A window with vsync, on the fastest adapter.
    pub fn new(title: impl Into<String>, canvas: Canvas) -> Self {
        Self {
            title: title.into(),
            canvas,
            size: None,
            place: None,
            vsync: true,
            gpu: GpuSettings::default(),
            icon: None,
            desktop_id: None,
        }
    }
}

/// Opens a window that draws from `atlas`, and closes it when `game` returns.
///
/// Call it once, from the main thread.
pub fn run<T, E>(
    settings: WindowSettings,
    atlas: &Atlas,
    game: impl FnOnce(&mut Window) -> Result<T, E> + Send,
) -> Result<T, E>
where
    T: Send,
    E: From<Error> + Send,
{
    let event_loop = open_display(&settings.gpu)?;
    let proxy = event_loop.create_proxy();
    let stop = StopOnDrop(proxy.clone());
    let (hand_over, opened) = mpsc::channel();
    let (playing, ended) = mpsc::channel();
    std::thread::scope(|scope| {
        let game = scope.spawn(move || {
            let _stop = stop;
            let parts =
                opened.recv().unwrap_or_else(|_| Err(Error::NoDisplay("it closed at once".to_owned())))?;
            let mut window = Window::new(parts);
            let outcome = game(&mut window);
            // This comes before the window, whose closing waits for the main thread.
            drop(playing);
            outcome
        });
        let ended = event_loop.run_app(&mut Receiver::new(settings, atlas, hand_over, proxy, ended));
        let outcome = game.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        ended.map_err(no_display)?;
        Ok(outcome)
    })
}

/// Checks that a window could be opened. It uses up the one call that [`run`] would make.
pub fn check_display() -> Result<(), Error> {
    open_display(&GpuSettings::default()).map(drop)
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn open_display(gpu: &GpuSettings) -> Result<EventLoop<Notice>, Error> {
    let mut builder = EventLoop::with_user_event();
    #[cfg(target_os = "linux")]
    {
        let has = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        // wgpu's GL wants a kind of surface that Mesa may not offer on Wayland, so it goes through XWayland.
        if has("DISPLAY") && (!has("WAYLAND_DISPLAY") || crate::gpu::needs_gl(gpu)) {
            // Without it winit panics, where it reports every other missing library.
            xkbcommon_dl::x11::xkbcommon_x11_option()
                .ok_or_else(|| no_display("libxkbcommon-x11 is missing"))?;
            winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
        }
    }
    builder.build().map_err(no_display)
}

fn no_display(error: impl ToString) -> Error {
    // winit puts the place in its own source before the cause.
    let message = error.to_string();
    let cause =
        message.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map(|(_, cause)| cause);
    Error::NoDisplay(cause.unwrap_or(&message).trim_end_matches('.').to_owned())
}

/// Ends the event loop however the game's thread ends.
struct StopOnDrop(EventLoopProxy<Notice>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        // It fails only if the loop has ended already.
        let _ = self.0.send_event(Notice::GameEnded);
    }
}
