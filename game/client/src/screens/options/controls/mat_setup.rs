//! Learns a mat's layout by having each panel stepped on.

use hecatia_engine::draw::Align;
use hecatia_engine::input::{Contact, EventKind, PadButton, PadId};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Micros;

use crate::GameState;
use crate::input::{Action, Device, Pad, PadSettings};
use crate::screens::panel::{TEXT_WIDTH, open_panel};
use crate::screens::{Context, Next, Screen, ScreenInfo};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::words::{phrase, tr_later};

/// The set-up gives up after this long with no step. An unknown pad cannot cancel, since its buttons mean nothing yet.
const TIMEOUT: Micros = Micros::from_millis(20_000);
/// Contacts that close this near together are under one foot, as when an arrow is both a button and an axis.
const ONE_FOOT: Micros = Micros::from_millis(30);
/// The first four panels that are asked for are the arrows.
const ARROWS: usize = 4;

#[derive(Debug)]
pub struct MatSetupScreen {
    /// The pad being learned. It is `None` until something is stepped on.
    pub pad: Option<PadId>,
    /// The contacts learned so far, in the order of [`Pad::LEARNED`].
    pub contacts: Vec<Contact>,
    /// The panel that the last step was on, if it was already known.
    pub repeated: Option<PadButton>,
    /// The closed contacts and when they closed, oldest first. Each counts as a step when it opens, unless a
    /// later one has opened first. Then it is a centre panel that the player is standing on.
    feet: Vec<(Contact, Micros)>,
    /// The device that opened this screen.
    opener: Device,
    until: Micros,
}

impl MatSetupScreen {
    pub fn new(pad: Option<PadId>, game: &GameState) -> Self {
        let opener = game.input.last_device;
        let until = game.run.after(TIMEOUT);
        Self { pad, contacts: Vec::new(), repeated: None, feet: Vec::new(), opener, until }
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

    /// Returns a device whose Back button gives up just now, preferably the one that opened the screen.
    pub fn way_out(&self) -> Device {
        if self.can_give_up(self.opener) { self.opener } else { Device::Keyboard }
    }

    /// Returns whether Back on `device` gives up. The pad being learned may have its Back under any panel,
    /// but one that has just worked the menu does not have it under an arrow.
    fn can_give_up(&self, device: Device) -> bool {
        Some(device) != self.pad.map(Device::Pad) || device == self.opener && self.contacts.len() < ARROWS
    }

    /// Returns whether a step on `pad` counts. Of several new mats, the first that is stepped on is learned.
    fn listens_to(&self, pad: PadId, game: &GameState) -> bool {
        self.pad.is_none_or(|it| it == pad) || self.contacts.is_empty() && Self::is_needed(pad, game)
    }

    fn finish(&self, pad: PadId, cx: &mut Context) -> Next {
        let words = cx.words();
        let mut layout: Vec<_> = self.contacts.iter().copied().zip(Pad::LEARNED).collect();
        layout.sort_by_key(|&(contact, _)| contact);
        cx.change_pad(Device::Pad(pad), |pad| *pad = PadSettings { layout, ..PadSettings::default() });
        cx.input.last_device = Device::Pad(pad);
        cx.input.steering_device = Device::Pad(pad);
        let name = cx.input.devices.name(Device::Pad(pad), words).to_owned();
        cx.notify(phrase!(words, "{device} is ready", device = name));
        Next::Close
    }
}

impl Screen for MatSetupScreen {
    fn handle(&mut self, time: Micros, event: EventKind, cx: &mut Context) -> Next {
        let words = cx.words();
        match event {
            EventKind::Contact { pad, contact, is_down: true } if self.listens_to(pad, &cx.state()) => {
                if self.pad.replace(pad) != Some(pad) {
                    self.feet.clear();
                }
                self.until = cx.run.after(TIMEOUT);
                self.feet
                    .pop_if(|(_, landed)| time - *landed < cx.run.session.options().to_song_time(ONE_FOOT));
                self.feet.push((contact, time));
                Next::Stay
            }
            EventKind::Contact { pad, contact, is_down: false } if self.pad == Some(pad) => {
                let Some(foot) = self.feet.iter().position(|foot| foot.0 == contact) else {
                    return Next::Stay;
                };
                self.feet.drain(..=foot);
                self.repeated =
                    self.contacts.iter().position(|&known| known == contact).map(|at| Pad::LEARNED[at]);
                if self.repeated.is_none() {
                    self.contacts.push(contact);
                }
                if self.contacts.len() == Pad::LEARNED.len() { self.finish(pad, cx) } else { Next::Stay }
            }
            EventKind::Pressed(button)
                if cx.input.is_back(button) && self.can_give_up(Device::of(button)) =>
            {
                if let Some(pad) = self.pad.filter(|&pad| cx.input.is_unknown(pad)) {
                    cx.change_pad(Device::Pad(pad), |pad| pad.is_ignored = true);
                    cx.notify(words.tr("To be asked again, choose Controls → Set up a mat"));
                }
                Next::Close
            }
            _ => Next::Stay,
        }
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        Next::close_if(cx.run.session.now >= self.until)
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo {
            trace_name: "learning",
            device: self.pad.map(Device::Pad),
            takes_every_button: true,
            ..ScreenInfo::DEFAULT
        }
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        /// In the order of [`Pad::LEARNED`]: each panel's name, and its place on the mat.
        const PANELS: [(&str, Vec2); Pad::LEARNED.len()] = [
            ("←", vec2(-1.0, 1.0)),
            ("↓", vec2(0.0, 2.0)),
            ("↑", vec2(0.0, 0.0)),
            ("→", vec2(1.0, 1.0)),
            (tr_later("Select"), vec2(-1.0, -0.85)),
            (tr_later("Start"), vec2(1.0, -0.85)),
        ];
        let game = pen.context.game;
        let y = open_panel(pen, words.tr("Set up a mat"), 146.0);
        let name = self.pad.map_or("", |pad| game.input.devices.name(Device::Pad(pad), words));
        pen.line(pen.clipped(name, TEXT_WIDTH), y - 1.0, palette::STONE, 1.0);
        pen.shade(vec2(MIDDLE - 55.0, y + 11.0), vec2(110.0, 91.0), 0.7);
        for (index, (name, place)) in PANELS.into_iter().enumerate() {
            let middle = vec2(MIDDLE, y + 41.0) + (place * vec2(35.0, 23.0)).round();
            let size = vec2(34.0, 22.0);
            let size = if place.y < 0.0 { size.with_y(14.0) } else { size };
            let color = match index.cmp(&self.contacts.len()) {
                std::cmp::Ordering::Less => palette::LEAF.faded(0.6),
                std::cmp::Ordering::Equal => palette::FIRE.faded(0.75 + 0.25 * pen.context.clock.throb()),
                std::cmp::Ordering::Greater => palette::SLATE,
            };
            pen.fill(middle - size / 2.0, size, color);
            pen.text(words.tr(name), middle - Vec2::Y * 4.0, palette::MARBLE, Align::Centre);
        }
        let next = PANELS.get(self.contacts.len()).map_or("", |panel| words.tr(panel.0));
        match self.repeated {
            None => {
                pen.line(phrase!(words, "Step on {next} and off again", next), y + 108.0, palette::GOLD, 1.0)
            }
            Some(known) => {
                pen.line(
                    phrase!(words, "That one is {known}. Step on {next}", known, next),
                    y + 108.0,
                    palette::FIRE,
                    1.0,
                );
            }
        }
        let back = |device| game.input.devices.label_of(device, Action::Back);
        if let Some(back) = back(self.way_out()).or(back(Device::Keyboard)) {
            pen.line(
                phrase!(words, "To give up, press {back} or stand still a while", back),
                y + 126.0,
                palette::ASH,
                1.0,
            );
        }
    }
}
