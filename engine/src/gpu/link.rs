//! How the driver reaches a window.
//!
//! On X11 a driver talks to the server in every frame. Over the window's own connection, each reply
//! wakes the thread that waits for keys, and the two fight for the connection's lock. So Vulkan is
//! given a connection of its own.

use std::sync::Arc;

use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use winit::window::Window;

use super::Backend;

pub(super) trait Link: HasDisplayHandle + HasWindowHandle + std::fmt::Debug + Send + Sync {}

impl Link for Window {}

pub(super) fn open(window: &Arc<Window>, backend: Backend) -> Arc<dyn Link> {
    match backend {
        #[cfg(target_os = "linux")]
        Backend::Vulkan if let Some(link) = x11::SecondConnection::open(window) => Arc::new(link),
        _ => window.clone(),
    }
}

#[cfg(target_os = "linux")]
mod x11 {
    use std::num::NonZeroU32;
    use std::ptr::NonNull;

    use winit::raw_window_handle::{
        DisplayHandle, HandleError, RawWindowHandle, WindowHandle, XcbDisplayHandle, XcbWindowHandle,
    };
    use x11rb::xcb_ffi::XCBConnection;

    use super::*;

    #[derive(Debug)]
    pub struct SecondConnection {
        connection: XCBConnection,
        screen: i32,
        id: NonZeroU32,
        _window: Arc<Window>,
    }

    impl SecondConnection {
        pub fn open(window: &Arc<Window>) -> Option<Self> {
            let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
            let id = NonZeroU32::new(handle.window.try_into().ok()?)?;
            let (connection, screen) = XCBConnection::connect(None).ok()?;
            Some(Self { connection, screen: screen as i32, id, _window: window.clone() })
        }
    }

    impl Link for SecondConnection {}

    #[expect(unsafe_code)]
    impl HasDisplayHandle for SecondConnection {
        fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
            let raw =
                XcbDisplayHandle::new(NonNull::new(self.connection.get_raw_xcb_connection()), self.screen);
            // SAFETY: `self` owns the connection, and the handle borrows `self`.
            Ok(unsafe { DisplayHandle::borrow_raw(raw.into()) })
        }
    }

    #[expect(unsafe_code)]
    impl HasWindowHandle for SecondConnection {
        fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
            // SAFETY: `self` keeps the window open, and an X11 window's id holds on every connection.
            Ok(unsafe { WindowHandle::borrow_raw(XcbWindowHandle::new(self.id).into()) })
        }
    }
}
