//! Keys and gamepads as one stream of events, each stamped with when it happened.

mod pads;

use std::time::Instant;

use serde::Deserialize;
use serde::de::value::{Error as NameError, StrDeserializer};

pub(crate) use pads::Pads;
pub use pads::pad_names;
/// A key by its place on the keyboard, whatever the layout prints on it.
pub use winit::keyboard::KeyCode as Key;

/// The key with a name such as `KeyZ`, `ArrowLeft` or `Space`.
pub fn key_named(name: &str) -> Option<Key> {
    Key::deserialize(StrDeserializer::<NameError>::new(name)).ok()
}

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// When it happened, which can be well before the frame that sees it.
    pub at: Instant,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] reports. Presses and releases of a button always alternate: there are no
/// repeats, and whatever is down is released when the focus or the gamepad goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// The player left for another window.
    FocusLost,
    /// The window has the keyboard.
    FocusGained,
}

impl EventKind {
    pub(crate) fn of(button: Button, is_down: bool) -> Self {
        if is_down { Self::Pressed(button) } else { Self::Released(button) }
    }
}

/// Anything that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A button of a gamepad.
    Pad(PadId, PadButton),
}

/// Tells connected gamepads apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PadId(usize);

impl PadId {
    /// An id for made-up events, as in tests and replays.
    pub const fn new(number: usize) -> Self {
        Self(number)
    }
}

/// A gamepad's button, by its place. The left stick presses the four directions too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// Up on the d-pad or stick.
    Up,
    /// Down on the d-pad or stick.
    Down,
    /// Left on the d-pad or stick.
    Left,
    /// Right on the d-pad or stick.
    Right,
    /// The bottom face button.
    South,
    /// The right face button.
    East,
    /// The top face button.
    North,
    /// The left face button.
    West,
    /// The upper button under the left forefinger.
    LeftShoulder,
    /// The upper button under the right forefinger.
    RightShoulder,
    /// The lower button under the left forefinger.
    LeftTrigger,
    /// The lower button under the right forefinger.
    RightTrigger,
    /// Select, Back or Share.
    Select,
    /// Start, Menu or Options.
    Start,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_found_by_their_exact_names() {
        assert_eq!(key_named("KeyZ"), Some(Key::KeyZ));
        assert_eq!(key_named("NumpadAdd"), Some(Key::NumpadAdd));
        assert_eq!(key_named("z"), None);
    }
}
