use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW};
use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;

use super::Layout;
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
