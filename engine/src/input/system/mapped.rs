//! Reads a pad through gilrs, which knows where gamepads keep their buttons.

use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder, MappingSource};

use crate::Error;
use crate::input::PadButton;
use crate::input::signal::{Along, Hand, RawAxis, RawButton, Role, Signal};

/// Its filters would erase the difference between 127 and 128.
///
/// `mappings` are for the pads that neither its database nor the environment has.
pub fn open(with_motors: bool, mappings: &str) -> Result<Gilrs, Error> {
    let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(with_motors);
    builder.add_mappings(mappings).build().map_err(|error| Error::NoPads(error.to_string()))
}

/// Returns whether gilrs's mapping can be trusted. It guesses one for any device.
pub fn is_mapped(pad: &Gamepad) -> bool {
    let has = |button| pad.button_code(button).is_some();
    let has_a_standard_layout = if cfg!(target_os = "linux") {
        has(Button::South) && has(Button::Start)
    } else {
        pad.uuid() == [0; 16]
    };
    pad.mapping_source() == MappingSource::SdlMappings || has_a_standard_layout
}

/// A button's `number` is left out on Linux, where it depends on the device's other buttons.
pub fn signal(pad: &Gamepad, event: EventType) -> Option<Signal> {
    let (code, button, axis, value) = match event {
        EventType::ButtonChanged(button, value, code) => (code, button, Axis::Unknown, value),
        EventType::AxisChanged(axis, value, code) => (code, Button::Unknown, axis, value),
        _ => return None,
    };
    Some(match split(code) {
        Raw::Button(code, number) => {
            Signal::Button(RawButton { code, number, meaning: meaning(button), is_down: value > 0.5 })
        }
        Raw::Axis(code) if matches!(event, EventType::ButtonChanged(..)) => {
            Signal::Axis(RawAxis { code, role: role_of_button(button), value: value * 2.0 - 1.0 })
        }
        Raw::Axis(code) => {
            let is_flipped = matches!(axis, Axis::LeftStickY | Axis::RightStickY | Axis::DPadY);
            Signal::Axis(RawAxis {
                code,
                role: role(pad, axis),
                value: if is_flipped { -value } else { value },
            })
        }
    })
}

enum Raw {
    Button(u32, Option<u32>),
    Axis(u32),
}

fn split(code: Code) -> Raw {
    let kind = code.into_u32() >> 16;
    let index = code.into_u32() & 0xffff;
    match (std::env::consts::OS, kind) {
        ("windows", 0) => Raw::Button(index, Some(index + 1)),
        // An Xbox pad's d-pad, whose codes count down from the greatest.
        ("windows", 0xffff) => Raw::Button(index, None),
        ("windows", 1) => Raw::Axis(index),
        // Hats, which it numbers apart.
        ("windows", _) => Raw::Axis(100 + index),
        // The kind is a HID page: buttons, then the desktop's axes, then a simulator's pedals.
        ("macos", 9) => Raw::Button(index, Some(index)),
        ("macos", 1 | 2) if !(0x3d..=0x3e).contains(&index) && !(0x80..=0x93).contains(&index) => {
            Raw::Axis(index)
        }
        ("macos", _) => Raw::Button(code.into_u32(), None),
        (_, 3) => Raw::Axis(index),
        _ => Raw::Button(index, None),
    }
}

fn role(pad: &Gamepad, axis: Axis) -> Role {
    // Drivers put the triggers on Z, unless the right stick is there and the triggers are buttons.
    let z_is_a_stick =
        || pad.axis_code(Axis::RightStickX).is_none() && pad.button_code(Button::LeftTrigger2).is_some();
    match axis {
        Axis::LeftStickX => Role::Stick(Hand::Left, Along::X),
        Axis::LeftStickY => Role::Stick(Hand::Left, Along::Y),
        Axis::RightStickX => Role::Stick(Hand::Right, Along::X),
        Axis::RightStickY => Role::Stick(Hand::Right, Along::Y),
        Axis::DPadX => Role::DPad(Along::X),
        Axis::DPadY => Role::DPad(Along::Y),
        Axis::LeftZ | Axis::RightZ if !is_mapped(pad) => Role::Unknown,
        Axis::LeftZ if z_is_a_stick() => Role::Stick(Hand::Right, Along::X),
        Axis::RightZ if z_is_a_stick() => Role::Stick(Hand::Right, Along::Y),
        Axis::LeftZ => Role::Trigger(PadButton::LeftTrigger),
        Axis::RightZ => Role::Trigger(PadButton::RightTrigger),
        Axis::Unknown => Role::Unknown,
    }
}

/// Where a mapping makes each half of an axis a direction, gilrs keeps one and gives it the whole.
fn role_of_button(button: Button) -> Role {
    match meaning(button) {
        Some(PadButton::Left | PadButton::Right) => Role::DPad(Along::X),
        Some(PadButton::Up | PadButton::Down) => Role::DPad(Along::Y),
        other => other.map_or(Role::Unknown, Role::Trigger),
    }
}

fn meaning(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::North => PadButton::North,
        Button::West => PadButton::West,
        Button::LeftTrigger => PadButton::LeftShoulder,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStickPress,
        Button::RightThumb => PadButton::RightStickPress,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        _ => return None,
    })
}
