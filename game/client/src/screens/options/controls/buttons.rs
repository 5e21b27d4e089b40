//! The list of one device's buttons, and the prompt that binds an action to a new one.

use hecatia_engine::draw::Align;
use hecatia_engine::input::{Button, Key};
use hecatia_engine::vec2;
use hecatia_sim::units::Micros;

use crate::GameState;
use crate::input::{
    Action, Bindings, ButtonLabel, Conflict, CustomBindings, Device, DeviceButton, PadSettings, StepMode,
};
use crate::pointer::{Gesture, Target};
use crate::screens::menu::{MenuLayout, RowValue};
use crate::screens::panel::open_panel;
use crate::screens::{Context, Menu, Next, Page, Row, Screen, ScreenInfo, cycle};
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::words::{Words, phrase};

/// The prompt gives up after this long. Every button of a pad can be bound, so none of them can mean "cancel".
const TIMEOUT: Micros = Micros::from_millis(6000);

#[derive(Debug)]
pub struct BindingsMenu {
    pub device: Device,
}

impl Page for BindingsMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Buttons")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let device = self.device;
        let devices = &game.input.devices;
        let mut rows = vec![
            Row::plain(words.tr("Device"))
                .with_value(RowValue::LongChoice(devices.name(device, words).to_owned()))
                .on_adjust(move |by, cx| {
                    Next::replace(Menu::new(Self { device: cycle(cx.input.devices.connected(), device, by) }))
                }),
        ];
        if devices.pad(device).is_some_and(|pad| pad.is_learned) {
            let kind = if devices.is_mat(device) { words.tr("Mat") } else { words.tr("Gamepad") };
            let row = Row::choice(words.tr("Used as"), kind, move |_, cx| {
                cx.change_pad(device, |pad| pad.is_gamepad ^= true)
            });
            rows.push(
                row.with_help(words.tr("A mat plays in the dance pad scheme, and a gamepad in yours.")),
            );
        }
        for action in Action::all() {
            let label = devices.label_of(device, action).unwrap_or(ButtonLabel::UNBOUND);
            let row = Row::button(action.title(words), move |cx| {
                Next::open(RebindScreen { device, action, conflict: None, until: cx.run.after(TIMEOUT) })
            });
            rows.push(row.with_value(RowValue::Fixed(label.to_string())));
        }
        rows.push(
            Row::button(words.tr("Reset this device"), move |cx| reset(device, cx))
                .with_help(words.tr("Forgets its buttons and its set-up.")),
        );
        rows.push(Row::back(words));
        rows
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::LongList
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { device: Some(self.device), ..ScreenInfo::DEFAULT }
    }
}

fn reset(device: Device, cx: &mut Context) -> Next {
    let words = cx.words();
    if device == Device::Keyboard {
        cx.profile.settings.keyboard = CustomBindings::default();
    }
    let name = cx.input.devices.name(device, words).to_owned();
    cx.change_pad(device, |pad| *pad = PadSettings::default());
    cx.notify(phrase!(words, "{device} is back to its usual buttons", device = name));
    // A mat that sends keys is the keyboard again.
    let device = if cx.input.devices.pad(device).is_some() { device } else { Device::Keyboard };
    Next::replace(Menu::new(BindingsMenu { device }))
}

/// Waits for the button that an action is to be bound to.
#[derive(Debug)]
pub struct RebindScreen {
    device: Device,
    action: Action,
    /// The button that was just pressed, if another action has it. Pressing it again swaps the two.
    pub conflict: Option<(DeviceButton, Conflict)>,
    until: Micros,
}

impl RebindScreen {
    /// Returns whether Escape gives up. It does not where it may well be the key that is wanted.
    fn can_escape(&self) -> bool {
        self.device == Device::Keyboard && !matches!(self.action, Action::Pause | Action::Back)
    }

    fn bind(&self, bindings: &Bindings, cx: &mut Context) {
        let usual = cx.input.devices.usual_bindings(self.device);
        if self.device == Device::Keyboard {
            cx.profile.settings.keyboard = CustomBindings::between(&usual, bindings);
        }
        cx.change_pad(self.device, |pad| pad.bindings = CustomBindings::between(&usual, bindings));
        cx.input.steering.release_all();
    }
}

impl Screen for RebindScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        if self.can_escape() && button == Button::Key(Key::Escape) {
            return Next::Close;
        }
        let Some(pressed) = DeviceButton::of(button).filter(|_| Device::of(button) == self.device) else {
            return Next::close_if(cx.input.is_back(button));
        };
        let bindings = cx.input.devices.bindings(self.device);
        // A jump cannot be handed to another action, since it would never be pressed.
        let pad = cx.input.devices.pad(self.device);
        let is_a_jump = bindings.inputs(self.action).any(|old| pad.is_some_and(|pad| pad.is_jump(old)));
        let conflict = bindings
            .conflict(self.action, pressed)
            .map(|it| (pressed, Conflict { can_swap: it.can_swap && !is_a_jump, ..it }));
        if conflict.is_none_or(|(_, it)| it.can_swap && self.conflict == conflict) {
            self.bind(&bindings.rebound(self.action, pressed), cx);
            return Next::Close;
        }
        self.conflict = conflict;
        self.until = cx.run.after(TIMEOUT);
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, _: &mut Context) -> Next {
        Next::close_if(gesture == Gesture::Back)
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        Next::close_if(cx.run.session.now >= self.until)
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { device: Some(self.device), steps: StepMode::Raw, ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let game = pen.context.game;
        let y = open_panel(pen, self.action.title(words), 52.0);
        match self.conflict {
            None => pen.line(words.tr("Press its new button."), y + 5.0, palette::MARBLE, 1.0),
            Some((button, Conflict { with, can_swap })) => {
                let key = game.input.devices.label(self.device, button);
                let with = with.title(words);
                pen.line(phrase!(words, "{key} already means \"{with}\".", key, with), y, palette::FIRE, 1.0);
                let advice = if can_swap {
                    words.tr("Press it again to swap them, or press another.")
                } else {
                    words.tr("The two cannot swap, so press another.")
                };
                pen.line(advice, y + LINE, palette::MARBLE, 1.0);
            }
        }
        let session = &game.run.session;
        let seconds = session.options().to_wall_time(self.until - session.now).0 / 1_000_000 + 1;
        let way_out = if self.can_escape() { words.tr("Press Esc or wait") } else { words.tr("Or wait") };
        pen.hints(
            phrase!(words, "{way_out} {seconds} s to leave it as it is", way_out, seconds),
            vec2(MIDDLE, y + 31.0),
            palette::ASH,
            Align::Centre,
            &[(words.tr("Cancel"), Target::BACK)],
        );
    }
}
