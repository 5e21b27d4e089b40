//! Waits for the button that an action is to be bound to.

use hecatia_engine::input::{Button, Key};

use super::dialog::Next;
use super::{Game, Request};
use crate::controls::{Action, Bindings, Choices, Conflict, Context, Device, Input, PadSettings};
use hecatia_sim::units::Micros;

/// Every button of a pad can be bound, so none can mean "cancel". Waiting does.
const PATIENCE: Micros = Micros::from_millis(6000);

#[derive(Debug)]
pub struct Rebinding {
    pub device: Device,
    pub action: Action,
    pub conflict: Option<(Input, Conflict)>,
    pub until: Micros,
}

impl Rebinding {
    pub fn new(device: Device, action: Action, game: &Game) -> Self {
        Self { device, action, conflict: None, until: game.after(PATIENCE) }
    }

    /// Escape gives up, unless it may well be the key that is wanted.
    pub fn can_escape(&self) -> bool {
        self.device == Device::Keyboard && !matches!(self.action, Action::Pause | Action::Back)
    }

    /// A button that is taken has to be pressed twice, and then the two actions swap.
    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        if self.can_escape() && button == Button::Key(Key::Escape) {
            return Next::Close;
        }
        let Some(input) = Input::of(button).filter(|_| Device::of(button) == self.device) else {
            return Next::close_if(game.is_back(button));
        };
        let bindings = game.devices.bindings(self.device);
        let conflict = bindings.conflict(self.action, input).map(|conflict| (input, conflict));
        if conflict.is_none_or(|(_, it)| it.can_swap && self.conflict == conflict) {
            game.bind(self.device, &bindings.rebound(self.action, input));
            return Next::Close;
        }
        (self.conflict, self.until) = (conflict, game.after(PATIENCE));
        Next::Stay
    }
}

impl Game {
    pub(super) fn is_back(&self, button: Button) -> bool {
        self.action(button, Context::Menu) == Some(Action::Back)
    }

    /// Changes what is remembered of every pad of this one's model.
    pub(super) fn change_pad(&mut self, device: Device, change: impl FnOnce(&mut PadSettings)) {
        if let Some(pad) = self.devices.pad(device) {
            let chosen = self.settings.pads.entry(pad.info.model.clone()).or_default();
            let before = chosen.clone();
            change(chosen);
            if (&before.layout, before.is_gamepad) != (&chosen.layout, chosen.is_gamepad) {
                let alike = self.devices.connected_pads().filter(|other| other.info.model == pad.info.model);
                self.requests.extend(alike.map(|pad| Request::Layout(pad.id)));
            }
            self.settings.pads.retain(|_, pad| *pad != PadSettings::default());
        }
        self.configure_devices();
    }

    fn bind(&mut self, device: Device, bindings: &Bindings) {
        let usual = self.devices.usual_bindings(device);
        if device == Device::Keyboard {
            self.settings.keyboard = Choices::between(&usual, bindings);
        }
        self.change_pad(device, |pad| pad.bindings = Choices::between(&usual, bindings));
        self.steering.release_all();
    }
}
