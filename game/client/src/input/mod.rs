//! Turns buttons into [`Control`](hecatia_sim::rhythm::Control)s: the devices, their bindings and the four schemes.

mod action;
mod bindings;
mod custom;
mod devices;
mod gestures;
mod label;
mod long_press;
mod steering;
mod stored_seats;
#[cfg(test)]
mod tests;

use hecatia_engine::Vec2;
use hecatia_engine::input::{Button, EventKind, Key, PadId, PadInfo, PadKind};
use hecatia_sim::units::Body;
use strum::VariantArray;

use crate::pointer::Pointer;

pub use action::{Action, DirectionButtonGroup, InputContext};
pub use bindings::{Bindings, Conflict, DeviceButton};
pub use custom::{CustomBindings, PadSettings};
pub use devices::{Device, Devices, Pad, kind_name};
pub use gestures::{JUMP_WINDOW, JumpReader, Jumps, StepMode, held_back_jump};
pub use label::ButtonLabel;
pub use long_press::{LongPress, LongPressStage};
pub use steering::{ButtonPress, CoOpSeat, Scheme, Steering};
pub use stored_seats::StoredSeat;

/// The state of the player's devices and window.
#[derive(Debug)]
pub struct Input {
    pub devices: Devices,
    pub steering: Steering,
    pub jumps: JumpReader,
    pub pointer: Pointer,
    /// The right stick of whichever gamepad leans it furthest.
    pub right_stick: Vec2,
    /// The key that has just gone down had a use, so what it types is not text.
    pub is_key_spent: bool,
    /// The long press that leaves a screen whose jumps are notes.
    pub leaving: LongPress,
    /// The long press that has a gamepad or the keyboard set up as a mat.
    pub standing: LongPress,
    /// Every button that is down, oldest first.
    pub down: Vec<Button>,
    /// The device that the player last touched. Hints name its buttons.
    pub last_device: Device,
    /// The device that last steered. While it is a mat, the dancer's assists apply.
    pub steering_device: Device,
    /// The window has lost the focus.
    pub is_unfocused: bool,
    /// The window is minimised.
    pub is_hidden: bool,
    /// The system does not say when the window is minimised, so one without the focus may be.
    pub hides_untold: bool,
    /// A sound device is working.
    pub has_sound: bool,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            devices: Devices::default(),
            steering: Steering::default(),
            jumps: JumpReader::default(),
            pointer: Pointer::default(),
            right_stick: Vec2::ZERO,
            is_key_spent: false,
            leaving: LongPress::default(),
            standing: LongPress::default(),
            down: Vec::with_capacity(32),
            last_device: Device::Keyboard,
            steering_device: Device::Keyboard,
            is_unfocused: false,
            is_hidden: false,
            hides_untold: false,
            has_sound: true,
        }
    }
}

impl Input {
    /// Returns what `button` is bound to in `set`.
    pub fn action(&self, button: Button, set: InputContext) -> Option<Action> {
        self.devices.bindings(Device::of(button)).action(DeviceButton::of(button)?, set)
    }

    pub fn is_back(&self, button: Button) -> bool {
        self.action(button, InputContext::Menu) == Some(Action::Back)
    }

    /// Returns the letter, digit or space that is printed on a key. Where text is taken, such a key types.
    pub fn letter_on(&self, button: Button) -> Option<char> {
        let Button::Key(key) = button else { return None };
        let printed = self.devices.label(Device::Keyboard, DeviceButton::Key(key)).as_char();
        printed.filter(|it| it.is_alphanumeric()).or((key == Key::Space).then_some(' '))
    }

    /// Returns whether `key` works menus even where text is taken, or is a mat's panel.
    pub fn is_a_control(&self, key: Key) -> bool {
        let button = Button::Key(key);
        let works_menus =
            self.action(button, InputContext::Menu).is_some() && self.letter_on(button).is_none();
        works_menus || self.devices.panel_of(key).is_some()
    }

    /// Returns whether `button` is the second direction of a stick or d-pad that was pushed a little askew.
    pub fn is_askew(&self, button: Button, set: InputContext) -> bool {
        let device = Device::of(button);
        let is_same_push = |&down: &Button| match [down, button].map(|it| self.action(it, set)) {
            _ if down == button || Device::of(down) != device => false,
            [Some(Action::Go(_)), Some(Action::Go(_))] => true,
            [Some(Action::Direct(one, _)), Some(Action::Direct(other, _))] => one == other,
            _ => false,
        };
        device != Device::Keyboard && !self.devices.is_mat(device) && self.down.iter().any(is_same_push)
    }

    /// Returns the label of the button for `action`, on the device that was last touched.
    pub fn label(&self, action: Action) -> ButtonLabel<'_> {
        self.devices.label_of(self.last_device, action).unwrap_or(ButtonLabel::UNBOUND)
    }

    /// Returns the label of the button that steers or selects `body`. A mat with no corner for her cycles instead.
    pub fn body_key(&self, body: Body, preferred: Scheme) -> ButtonLabel<'_> {
        let device = self.last_device;
        match self.scheme_of(device, preferred) {
            Scheme::Direct => {
                let usual = CoOpSeat { device, cluster: DirectionButtonGroup(body as usize) };
                self.devices.label_of_seat(self.steering.seats.map_or(usual, |seats| seats[body]))
            }
            Scheme::Chord => self.label(Action::Body(body)),
            Scheme::Latched | Scheme::DancePad => {
                self.devices.label_of(device, Action::Body(body)).unwrap_or(self.label(Action::Cycle))
            }
        }
    }

    /// Returns the scheme that `device` plays in. Co-op and mats override the `preferred` one of the settings.
    pub fn scheme_of(&self, device: Device, preferred: Scheme) -> Scheme {
        match self.steering.seats {
            Some(_) => Scheme::Direct,
            None if self.devices.is_mat(device) => Scheme::DancePad,
            None => preferred,
        }
    }

    /// Returns whether `device` steers a body in co-op.
    pub fn is_seated(&self, device: Device) -> bool {
        self.steering.seats.is_some_and(|seats| seats.0.iter().any(|seat| seat.device == device))
    }

    /// Returns whether the pad is neither recognised nor set up.
    pub fn is_unknown(&self, id: PadId) -> bool {
        self.devices.pad(Device::Pad(id)).is_some_and(|pad| pad.kind == PadKind::Unknown)
    }

    /// Returns whether `event` is a repeat, or is meant for another program.
    pub fn ignores(&self, event: EventKind) -> bool {
        match event {
            // Pads report whichever window is in front.
            EventKind::Pressed(Button::Pad(..)) | EventKind::Contact { is_down: true, .. }
                if self.is_hidden || self.is_unfocused && self.hides_untold =>
            {
                true
            }
            EventKind::Pressed(button) => self.down.contains(&button),
            _ => false,
        }
    }

    /// Keeps the buttons that are down, the last device and the focus up to date.
    pub fn track(&mut self, event: EventKind) {
        match event {
            EventKind::Pressed(button) => self.track_press(button),
            EventKind::Released(button) => {
                self.down.retain(|&down| down != button);
                self.steering.release(button);
            }
            EventKind::FocusGained => self.is_unfocused = false,
            EventKind::FocusLost => self.is_unfocused = true,
            EventKind::Shown => self.is_hidden = false,
            EventKind::Hidden => self.is_hidden = true,
            _ => {}
        }
    }

    /// Adds a pad. One that comes back under another id gets its seats back.
    pub fn plug(&mut self, id: PadId, info: PadInfo) {
        let former = self.devices.plug(id, info).map(Device::Pad);
        for seat in self.steering.seats.iter_mut().flat_map(|seats| &mut seats.0) {
            if Some(seat.device) == former {
                seat.device = Device::Pad(id);
            }
        }
    }

    /// Removes a pad, and returns whether somebody was playing with it.
    pub fn unplug(&mut self, device: Device) -> bool {
        for used in [&mut self.last_device, &mut self.steering_device] {
            if *used == device {
                *used = Device::Keyboard;
            }
        }
        self.devices.unplug(device) || self.is_seated(device)
    }

    fn track_press(&mut self, button: Button) {
        self.down.push(button);
        // Pedals or a throttle that twitch must not take the hints and the rumble from the pad in use.
        let is_unbound = InputContext::VARIANTS.iter().all(|&set| self.action(button, set).is_none());
        if is_unbound && matches!(button, Button::Pad(id, _) if self.is_unknown(id)) {
            return;
        }
        self.last_device = Device::of(button);
        self.devices.touch(self.last_device);
        self.is_unfocused = false;
        self.is_hidden = false;
        if self.devices.is_mat(self.last_device) {
            self.steering_device = self.last_device;
        }
    }
}
