//! Keys, typed text, the mouse, gamepads and dance mats as one stream of events, each stamped with when it happened.
//! A [`Window`](crate::app::Window) also says what is held now, and what has happened since the last frame.
//!
//! A pad's input passes through three stages. The system reports raw buttons and axes. Those
//! become [`Contact`]s, which are down or up and do not bounce. A layout, built in or learned,
//! then says which [`PadButton`] each contact is.

mod axes;
mod button;
mod contact;
mod control;
mod debounce;
mod hub;
mod ignored;
mod info;
pub(crate) mod key;
mod mats;
mod pad;
mod pads;
mod queue;
mod rumble;
mod signal;
mod state;
mod system;
#[cfg(test)]
mod tests;

use std::time::Instant;

use glam::Vec2;

pub use button::PadButton;
pub use contact::{Contact, UnknownName};
pub use control::Control;
pub(crate) use hub::Hub;
pub use info::{Family, PadInfo, PadKind};
pub(crate) use key::Labels;
pub use key::{key_name, key_named, us_label};
pub(crate) use pads::Pads;
pub use pads::pads;
pub use signal::Hand;
pub(crate) use system::System;
/// A button of the mouse.
pub use winit::event::MouseButton;
/// A key by its place on the keyboard, whatever the layout prints on it.
pub use winit::keyboard::KeyCode as Key;

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// When it happened, which can be well before the frame that sees it. A pad's release can be held
    /// back for 20 ms in case it is a bounce, so it can arrive after events that are later than it.
    pub at: Instant,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] reports. Presses and releases of a button always alternate: there are no
/// repeats. Keys are released when the focus goes, and a pad's buttons when the pad does.
///
/// The mouse has events of its own, so that the click that focuses a window is not "any key".
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// The window is minimised or wholly covered. Its keys have been released.
    Hidden,
    /// The window can be seen again.
    Shown,
    /// A pad was plugged in, or was there at the start. It has its built-in layout, and one that
    /// is set before the next event is taken applies to its first press.
    Connected(PadId),
    /// A pad went away. Its buttons have been released.
    Disconnected(PadId),
    /// A contact closed or opened. It comes just before the press or release that it causes.
    Contact {
        /// Whose it is.
        pad: PadId,
        /// Which it is.
        contact: Contact,
        /// Whether it closed.
        is_down: bool,
    },
    /// A contact opened for under 20 ms, which was ignored.
    Bounced {
        /// Whose it is.
        pad: PadId,
        /// Which it is.
        contact: Contact,
    },
    /// [`Window::key_label`](crate::app::Window::key_label) has new answers.
    KeysRelabelled,
    /// A key has been held for long enough to repeat, at the rate that the player's desktop sets.
    Repeated(Key),
    /// A character was typed, through the layout, Shift, dead keys and any input method. It follows its key's press
    /// or repeat. Control characters and shortcuts such as Ctrl+C type nothing.
    Typed(char),
    /// The pointer moved to this point of the canvas. Only the latest move waits to be taken.
    MouseMoved(Vec2),
    /// A mouse button went down at this point of the canvas.
    MousePressed(MouseButton, Vec2),
    /// A mouse button came up at this point of the canvas. All do when the focus goes.
    MouseReleased(MouseButton, Vec2),
    /// The wheel turned by this many lines, in fractions on a touchpad. Up and left are positive.
    Wheel(Vec2),
    /// The pointer came over the window.
    MouseEntered,
    /// The pointer left the window. A drag keeps it until its button comes up.
    MouseLeft,
}

/// A window reports no NaN.
impl Eq for EventKind {}

impl EventKind {
    pub(crate) fn of(button: Button, is_down: bool) -> Self {
        if is_down { Self::Pressed(button) } else { Self::Released(button) }
    }
}

/// A key, or a button of a pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A button of a gamepad or a mat.
    Pad(PadId, PadButton),
}

/// Tells pads apart. A pad that is plugged in takes the id of one of its model that was pulled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PadId(usize);

impl PadId {
    /// An id for made-up events, as in tests and replays.
    pub const fn new(number: usize) -> Self {
        Self(number)
    }
}
