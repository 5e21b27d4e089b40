//! Finds a gamepad's mapping whatever its firmware, as SDL does. gilrs takes only one for the very same version.

use evdev::InputId;

use crate::input::info::is_shared_id;

const DATABASE: &str = include_str!("gamepads.txt");
/// A line begins with 32 hexadecimal digits: the bus, the vendor, the product and the version, at eight each.
const VERSION: std::ops::Range<usize> = 24..28;

/// Returns a mapping for `id`, from the line that has its bus, vendor and product and the nearest version.
pub fn nearest_mapping(id: &InputId) -> Option<String> {
    if is_shared_id(id.vendor(), id.product()) {
        return None;
    }
    let parts = [id.bus_type().0, id.vendor(), id.product(), id.version()];
    let guid: String = parts.map(|part| format!("{:04x}0000", part.swap_bytes())).concat();
    let distance = |line: &&str| {
        u16::from_str_radix(&line[VERSION], 16)
            .map_or(u16::MAX, |version| version.swap_bytes().abs_diff(id.version()))
    };
    let line =
        DATABASE.lines().filter(|line| line.starts_with(&guid[..VERSION.start])).min_by_key(distance)?;
    Some(format!("{guid},Gamepad{},", &line[guid.len()..]))
}

#[cfg(test)]
mod tests {
    use evdev::BusType;

    use super::*;

    #[test]
    fn an_xbox_series_pad_with_unlisted_firmware_has_its_triggers() {
        let mapping = nearest_mapping(&InputId::new(BusType::BUS_BLUETOOTH, 0x045e, 0x0b13, 0x0523)).unwrap();
        assert!(mapping.starts_with("050000005e040000130b000023050000,Gamepad,a:b0,"), "{mapping}");
        assert!(mapping.contains("lefttrigger:a5") && mapping.contains("righttrigger:a4"));
    }

    #[test]
    fn a_stranger_and_a_chip_that_mats_share_have_none() {
        for (vendor, product) in [(0x1234, 0x5678), (0x0079, 0x0011)] {
            assert_eq!(nearest_mapping(&InputId::new(BusType::BUS_USB, vendor, product, 0x7777)), None);
        }
    }
}
