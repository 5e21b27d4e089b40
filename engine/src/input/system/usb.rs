//! What gilrs does not know of a pad on Windows and macOS, asked of the system's USB and HID devices.

/// A vendor and a product.
pub type UsbId = (u16, u16);

const MICROSOFT: u16 = 0x045e;
const SWITCH_PRO: UsbId = (0x057e, 0x2009);
/// The class of interface that Xbox pads have in place of HID.
const VENDOR_SPECIFIC: u8 = 0xff;
/// The subclasses of the Xbox 360's protocol, and of the later one.
const XBOX_PROTOCOLS: [u8; 2] = [0x5d, 0x47];

/// Returns a device's own name. Windows gives every plain HID pad the same one, in the player's language.
pub fn product_name(id: UsbId) -> Option<String> {
    #[cfg(windows)]
    if let Ok(devices) = hidapi::HidApi::new() {
        let alike = devices.device_list().filter(|device| (device.vendor_id(), device.product_id()) == id);
        return alike
            .filter_map(|device| device.product_string())
            .find(|name| !name.trim().is_empty())
            .map(str::to_owned);
    }
    let _ = id;
    None
}

/// Returns the pads that are on a cable and cannot be read over one, each with what to tell the player.
pub fn unreadable_pads() -> Vec<(UsbId, &'static str)> {
    #[cfg(target_os = "macos")]
    if let Ok(devices) = nusb::MaybeFuture::wait(nusb::list_devices()) {
        let advise = |device: nusb::DeviceInfo| {
            let id = (device.vendor_id(), device.product_id());
            let interfaces = Vec::from_iter(device.interfaces().map(|it| (it.class(), it.subclass())));
            Some((id, advice_on_macos(id, &interfaces)?))
        };
        return devices.filter_map(advise).collect();
    }
    Vec::new()
}

/// macOS keeps a wired Xbox pad to itself. A wired Switch Pro awaits a handshake, and its reports read as noise.
#[cfg_attr(not(any(target_os = "macos", test)), expect(dead_code))]
fn advice_on_macos(id: UsbId, interfaces: &[(u8, u8)]) -> Option<&'static str> {
    let speaks_xbox =
        |&(class, subclass): &(u8, u8)| class == VENDOR_SPECIFIC && XBOX_PROTOCOLS.contains(&subclass);
    if id == SWITCH_PRO {
        Some("a Switch Pro controller works only over Bluetooth on macOS, so unplug its cable")
    } else if id.0 == MICROSOFT && interfaces.iter().any(speaks_xbox) {
        Some("an Xbox controller works only over Bluetooth on macOS, so unplug its cable")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macos_advises_bluetooth_for_a_wired_xbox_or_switch_pad_but_not_for_a_mouse_or_a_mat() {
        let is_advised = |id, interface| advice_on_macos(id, &[interface]).is_some();
        assert!(is_advised((0x045e, 0x0b12), (0xff, 0x47)) && is_advised(SWITCH_PRO, (3, 0)));
        assert!(!is_advised((0x045e, 0x0040), (3, 1)) && !is_advised((0x03eb, 0x8041), (3, 0)));
    }
}
