use glam::ivec2;
use windows_sys::Win32::Foundation::RECT;
use windows_sys::Win32::Graphics::Gdi::{GetMonitorInfoW, MONITORINFO};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW};
use winit::keyboard::PhysicalKey;
use winit::monitor::MonitorHandle;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::platform::windows::MonitorHandleExtWindows;

use super::Layout;
use crate::app::placement::WorkArea;
use crate::input::key::TYPING_KEYS;

/// Returns the layout of the calling thread, which must be the window's.
pub fn layout() -> Layout {
    let typed = |key| {
        let scancode = PhysicalKey::Code(key).to_scancode()?;
        // SAFETY: it takes two numbers and gives one, zero for any that it does not know.
        #[expect(unsafe_code)]
        let code = unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        // The top bit marks a dead key.
        char::from_u32(code & 0xffff)
    };
    TYPING_KEYS.iter().map(|&(key, _)| (key, typed(key))).collect()
}

/// Returns the part of the `whole` monitor that the task bar leaves.
pub fn work_area(monitor: &MonitorHandle, whole: WorkArea) -> Option<WorkArea> {
    let empty = RECT { left: 0, top: 0, right: 0, bottom: 0 };
    let mut info =
        MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, rcMonitor: empty, rcWork: empty, dwFlags: 0 };
    // SAFETY: `info` is as large as it says, and a monitor that has gone only makes the call fail.
    #[expect(unsafe_code)]
    let is_told = unsafe { GetMonitorInfoW(monitor.hmonitor(), &mut info) } != 0;
    let RECT { left, top, right, bottom } = info.rcWork;
    is_told.then_some(WorkArea { corner: ivec2(left, top), size: ivec2(right - left, bottom - top), ..whole })
}
