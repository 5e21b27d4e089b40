use super::{Button, Key, MouseButton, PadButton, PadId};

/// Something to ask a window about, as in `window.is_down(Key::Space)`. Keys and buttons of every kind convert to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A button of one pad.
    Pad(PadId, PadButton),
    /// A button of whichever pad.
    AnyPad(PadButton),
}

impl Control {
    /// Returns whether `actual`, which is one device's, answers to this.
    pub(super) fn covers(self, actual: Self) -> bool {
        match (self, actual) {
            (Self::AnyPad(wanted), Self::Pad(_, button)) => wanted == button,
            _ => self == actual,
        }
    }
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Control {
    fn from(button: PadButton) -> Self {
        Self::AnyPad(button)
    }
}

impl From<(PadId, PadButton)> for Control {
    fn from((pad, button): (PadId, PadButton)) -> Self {
        Self::Pad(pad, button)
    }
}

impl From<Button> for Control {
    fn from(button: Button) -> Self {
        match button {
            Button::Key(key) => Self::Key(key),
            Button::Pad(pad, button) => Self::Pad(pad, button),
        }
    }
}
