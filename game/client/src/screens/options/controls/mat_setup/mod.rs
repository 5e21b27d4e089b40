//! Learns a mat's layout by having each panel stepped on.

mod draw;
mod learner;

use hecatia_engine::input::{Button, Contact, EventKind, Key, PadButton, PadId, key_name};
use hecatia_sim::units::Micros;

use self::learner::{Learner, ONE_FOOT, Sensor};
use crate::GameState;
use crate::input::{Action, Device, InputContext, JUMP_WINDOW, Pad, PadSettings, StepMode};
use crate::pointer::Gesture;
use crate::screens::{Context, Next, Screen, ScreenInfo};
use crate::views::pen::Pen;
use crate::words::phrase;

/// The set-up gives up after this long with no step. An unknown pad cannot cancel, since its buttons mean nothing yet.
const TIMEOUT: Micros = Micros::from_millis(20_000);
/// With the arrows learned, this long with no step means that there are no more panels.
const LAST_CALL: Micros = Micros::from_millis(10_000);
/// The jump that ends the set-up does so when a foot lifts, or after this long.
const LANDING: Micros = Micros::from_millis(400);

#[derive(Debug)]
pub struct MatSetupScreen {
    /// The pad being learned. It is `None` until something is stepped on.
    pub pad: Option<PadId>,
    /// The mat sends keys.
    learns_keys: bool,
    learner: Learner,
    /// The device that worked the menu to open this screen.
    opener: Option<Device>,
    opened_at: Micros,
    /// The contacts of the step that opened this screen, before anything was asked.
    opening_step: Vec<Contact>,
    until: Micros,
}

impl MatSetupScreen {
    /// Learns whatever is stepped on first.
    pub fn new(game: &GameState) -> Self {
        Self { opener: Some(game.input.last_device), ..Self::of(Device::Keyboard, game) }
    }

    /// Learns a device that has just been plugged in or stepped on.
    pub fn of(device: Device, game: &GameState) -> Self {
        Self {
            pad: if let Device::Pad(pad) = device { Some(pad) } else { None },
            learns_keys: false,
            learner: Learner::default(),
            opener: None,
            opened_at: game.run.session.now,
            opening_step: Vec::new(),
            until: game.run.after(TIMEOUT),
        }
    }

    /// Returns whether a pad is unknown, and the player has not declined to set it up.
    pub fn is_needed(id: PadId, game: &GameState) -> bool {
        let settings = game
            .input
            .devices
            .pad(Device::Pad(id))
            .and_then(|pad| game.profile.settings.pads.get(&pad.info.model));
        game.input.is_unknown(id) && !settings.is_some_and(|it| it.is_ignored)
    }

    /// Returns the panel that is to be stepped on.
    pub fn asks(&self) -> Option<PadButton> {
        self.learner.asks()
    }

    /// Returns a device whose Back button gives up just now, preferably the one that opened the screen.
    fn way_out(&self) -> Option<Device> {
        self.opener.into_iter().chain([Device::Keyboard]).find(|&device| self.can_give_up(device))
    }

    /// Returns whether Back on `device` gives up. The device being learned may have its Back under any panel, but
    /// one that has just worked the menu does not have it under an arrow, and a mat that sends keys has it as Select.
    fn can_give_up(&self, device: Device) -> bool {
        match device {
            Device::Keyboard => !self.learns_keys || self.asks() != Some(PadButton::Select),
            Device::Pad(pad) => {
                self.pad != Some(pad) || self.opener == Some(device) && !self.learner.has_arrows()
            }
        }
    }

    /// Returns whether a step on `pad` counts. Of several new mats, the first that is stepped on is learned.
    fn listens_to(&self, pad: PadId, game: &GameState) -> bool {
        self.pad.is_none_or(|it| it == pad) || self.learner.learned.is_empty() && Self::is_needed(pad, game)
    }

    /// Returns whether `key` may be a panel. The keyboard keeps the key that confirms, unless it is to be Start.
    fn listens_to_key(&self, key: Key, game: &GameState) -> bool {
        let confirms = game.input.action(Button::Key(key), InputContext::Menu) == Some(Action::Confirm);
        (self.learns_keys || !self.learner.has_begun()) && (!confirms || self.learner.has_arrows())
    }

    /// Returns whether a contact that closes at `time` belongs to the step or jump that opened the screen.
    fn is_opening_step(&self, time: Micros, game: &GameState) -> bool {
        let since = game.run.session.options().to_wall_time(time - self.opened_at);
        since < if self.opening_step.is_empty() { ONE_FOOT } else { JUMP_WINDOW }
    }

    fn land(&mut self, sensor: Sensor, time: Micros, cx: &Context) -> Next {
        self.learner.land(sensor, time, cx.run.session.options());
        self.wait(cx)
    }

    fn lift(&mut self, sensor: Sensor, cx: &mut Context) -> Next {
        self.learner.lift(sensor);
        if self.learner.has_jumped || self.asks().is_none() { self.finish(cx) } else { self.wait(cx) }
    }

    fn wait(&mut self, cx: &Context) -> Next {
        self.until = cx.run.after(match &self.learner {
            learner if learner.has_jumped => LANDING,
            learner if learner.has_arrows() => LAST_CALL,
            _ => TIMEOUT,
        });
        Next::Stay
    }

    fn finish(&self, cx: &mut Context) -> Next {
        let words = cx.words();
        let mut settings = PadSettings::default();
        for (sensor, panel) in self.learner.layout() {
            match sensor {
                Sensor::Contact(contact) => settings.layout.push((contact, panel)),
                Sensor::Key(key) => settings.keys.push((key, panel)),
            }
        }
        // They are sorted as the settings file sorts them.
        settings.layout.sort_by_key(|row| row.0);
        settings.keys.sort_by_key(|row| key_name(row.0));
        let device = Device::Pad(self.pad.filter(|_| !self.learns_keys).unwrap_or(Pad::KEY_MAT));
        if self.learns_keys {
            cx.profile.settings.pads.insert(Pad::KEY_MAT_MODEL.to_owned(), settings);
            cx.configure_devices();
        } else {
            cx.change_pad(device, |pad| *pad = settings);
        }
        cx.input.last_device = device;
        cx.input.steering_device = device;
        let name = cx.input.devices.name(device, words).to_owned();
        cx.notify(phrase!(words, "{device} is ready", device = name));
        if let Some(jumps) = cx.input.devices.jumps(device) {
            let [confirm, back] = [Action::Confirm, Action::Back]
                .map(|action| jumps.label(action, StepMode::Menu).unwrap_or_default());
            cx.notify(phrase!(
                words,
                "Jump on {confirm} to choose, and on {back} to go back or pause",
                confirm,
                back
            ));
        }
        Next::Close
    }

    fn give_up(&self, cx: &mut Context) -> Next {
        let words = cx.words();
        if let Some(pad) = self.pad.filter(|&pad| cx.input.is_unknown(pad)) {
            cx.change_pad(Device::Pad(pad), |pad| pad.is_ignored = true);
            cx.notify(words.tr("To be asked again, choose Controls → Set up a mat"));
        }
        Next::Close
    }
}

impl Screen for MatSetupScreen {
    fn handle(&mut self, time: Micros, event: EventKind, cx: &mut Context) -> Next {
        match event {
            EventKind::Contact { contact, is_down: true, .. } if self.is_opening_step(time, &cx.state()) => {
                self.opening_step.push(contact);
                Next::Stay
            }
            EventKind::Contact { pad, contact, is_down: true } if self.listens_to(pad, &cx.state()) => {
                // A pad that sends both keys and buttons is learned by its buttons.
                if self.pad != Some(pad) || self.learns_keys {
                    self.learner = Learner::default();
                }
                self.pad = Some(pad);
                self.learns_keys = false;
                self.land(Sensor::Contact(contact), time, cx)
            }
            EventKind::Contact { pad, contact, is_down: false } if self.pad == Some(pad) => {
                self.opening_step.retain(|&closed| closed != contact);
                self.lift(Sensor::Contact(contact), cx)
            }
            EventKind::Pressed(button)
                if cx.input.is_back(button) && self.can_give_up(Device::of(button)) =>
            {
                self.give_up(cx)
            }
            EventKind::Pressed(Button::Key(key)) if self.listens_to_key(key, &cx.state()) => {
                self.learns_keys = true;
                self.land(Sensor::Key(key), time, cx)
            }
            EventKind::Released(Button::Key(key)) if self.learns_keys => self.lift(Sensor::Key(key), cx),
            _ => Next::Stay,
        }
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        if gesture == Gesture::Back { self.give_up(cx) } else { Next::Stay }
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        // Four keys that answered a question about a pad were more likely a puzzled hand's.
        let is_in_doubt = self.learns_keys && self.pad.is_some() && !self.learner.has_jumped;
        match cx.run.session.now >= self.until {
            true if self.learner.has_arrows() && !is_in_doubt => self.finish(cx),
            is_late => Next::close_if(is_late),
        }
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo {
            trace_name: "learning",
            device: self.pad.map(Device::Pad),
            takes_every_button: true,
            steps: StepMode::Raw,
            ..ScreenInfo::DEFAULT
        }
    }

    fn draw(&self, pen: &mut Pen) {
        draw::draw(pen, self);
    }
}
