//! What each key and gamepad button means.

use hecatia_engine::input::{Button, Key, PadButton};

use crate::rhythm::Control;
use crate::rules::{Body, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Steer(Control),
    /// All three body keys at once.
    Everyone,
    Confirm,
    Pause,
    Restart,
    Stats,
    Fullscreen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
}

const fn body(body: Body) -> Action {
    Action::Steer(Control::Body(body))
}

const fn go(direction: Direction) -> Action {
    Action::Steer(Control::Direction(direction))
}

/// Each with the name that the screen gives it. An action's first binding is the one shown.
const KEYS: &[(Key, &str, Action)] = &[
    (Key::KeyZ, "Z", body(Body::Hell)),
    (Key::KeyX, "X", body(Body::Earth)),
    (Key::KeyC, "C", body(Body::Moon)),
    (Key::KeyV, "V", Action::Everyone),
    (Key::ArrowUp, "↑", go(Direction::Up)),
    (Key::ArrowDown, "↓", go(Direction::Down)),
    (Key::ArrowLeft, "←", go(Direction::Left)),
    (Key::ArrowRight, "→", go(Direction::Right)),
    (Key::Enter, "Enter", Action::Confirm),
    (Key::NumpadEnter, "Enter", Action::Confirm),
    (Key::Escape, "Esc", Action::Pause),
    (Key::KeyP, "P", Action::Pause),
    (Key::KeyR, "R", Action::Restart),
    (Key::F3, "F3", Action::Stats),
    (Key::F11, "F11", Action::Fullscreen),
];

const PAD: &[(PadButton, &str, Action)] = &[
    (PadButton::LeftShoulder, "LB", body(Body::Hell)),
    (PadButton::RightShoulder, "RB", body(Body::Earth)),
    (PadButton::RightTrigger, "RT", body(Body::Moon)),
    (PadButton::LeftTrigger, "LT", Action::Everyone),
    (PadButton::Up, "↑", go(Direction::Up)),
    (PadButton::Down, "↓", go(Direction::Down)),
    (PadButton::Left, "←", go(Direction::Left)),
    (PadButton::Right, "→", go(Direction::Right)),
    (PadButton::South, "A", Action::Confirm),
    (PadButton::Start, "Start", Action::Pause),
];

impl Action {
    pub fn of(button: Button) -> Option<(Self, Device)> {
        match button {
            Button::Key(key) => KEYS.iter().find(|row| row.0 == key).map(|row| (row.2, Device::Keyboard)),
            Button::Pad(_, pressed) => {
                PAD.iter().find(|row| row.0 == pressed).map(|row| (row.2, Device::Pad))
            }
            _ => None,
        }
    }

    pub fn label(self, device: Device) -> &'static str {
        let label = match device {
            Device::Keyboard => KEYS.iter().find(|row| row.2 == self).map(|row| row.1),
            Device::Pad => PAD.iter().find(|row| row.2 == self).map(|row| row.1),
        };
        label.unwrap_or("")
    }

    pub fn holds(self, control: Control) -> bool {
        self == Self::Steer(control) || self == Self::Everyone && matches!(control, Control::Body(_))
    }
}
