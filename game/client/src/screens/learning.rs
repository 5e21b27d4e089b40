//! Learns a mat by having each panel stepped on.

use hecatia_engine::input::{Contact, EventKind, PadButton, PadId};

use super::Game;
use super::dialog::Next;
use crate::controls::{Device, Pad, PadSettings};
use crate::words::{phrase, tr};
use hecatia_sim::units::Micros;

/// An unknown pad cannot cancel, since its buttons mean nothing yet. Standing still does.
const PATIENCE: Micros = Micros::from_millis(20_000);
/// Contacts that close this near together are under one foot, as when an arrow is both a button and an axis.
const ONE_FOOT: Micros = Micros::from_millis(30);
/// The arrows are asked for first.
const ARROWS: usize = 4;

#[derive(Debug)]
pub struct Learning {
    /// None until something is stepped on.
    pub pad: Option<PadId>,
    /// In the order of [`Pad::LEARNED`].
    pub contacts: Vec<Contact>,
    /// The panel that the last step was on, if it was already known.
    pub repeated: Option<PadButton>,
    /// Where her feet are and when they landed, oldest first. Each is a step when it lifts, unless a
    /// later one has lifted first: then it is a centre panel that she is standing on.
    feet: Vec<(Contact, Micros)>,
    /// What the player was holding when it opened.
    opener: Device,
    until: Micros,
}

impl Learning {
    pub fn new(pad: Option<PadId>, game: &Game) -> Self {
        let (opener, until) = (game.device, game.after(PATIENCE));
        Self { pad, contacts: Vec::new(), repeated: None, feet: Vec::new(), opener, until }
    }

    pub(super) fn handle(&mut self, time: Micros, event: EventKind, game: &mut Game) -> Next {
        match event {
            EventKind::Contact { pad, contact, is_down: true } if self.listens_to(pad, game) => {
                if self.pad.replace(pad) != Some(pad) {
                    self.feet.clear();
                }
                self.until = game.after(PATIENCE);
                self.feet.pop_if(|(_, landed)| time - *landed < game.session.options().real(ONE_FOOT));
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
                self.contacts.extend(self.repeated.is_none().then_some(contact));
                if self.contacts.len() == Pad::LEARNED.len() { self.finish(pad, game) } else { Next::Stay }
            }
            EventKind::Pressed(button) if game.is_back(button) && self.can_give_up(Device::of(button)) => {
                if let Some(pad) = self.pad.filter(|&pad| game.is_unknown(pad)) {
                    game.change_pad(Device::Pad(pad), |pad| pad.is_ignored = true);
                    game.notify(tr("To be asked again, choose Controls → Set up a mat"));
                }
                Next::Close
            }
            _ => Next::Stay,
        }
    }

    /// A device whose Back button gives up just now. It is the player's own, if that can be.
    pub fn way_out(&self) -> Device {
        if self.can_give_up(self.opener) { self.opener } else { Device::Keyboard }
    }

    /// A pad that is being learned may have its Back under any panel. But one that has just worked
    /// the menu has not got it under an arrow.
    fn can_give_up(&self, device: Device) -> bool {
        Some(device) != self.pad.map(Device::Pad) || device == self.opener && self.contacts.len() < ARROWS
    }

    /// With several new mats plugged in, it is whichever she steps on.
    fn listens_to(&self, pad: PadId, game: &Game) -> bool {
        self.pad.is_none_or(|it| it == pad) || self.contacts.is_empty() && game.wants_learning(pad)
    }

    pub(super) fn advance(&mut self, game: &mut Game) -> Next {
        Next::close_if(game.session.now >= self.until)
    }

    fn finish(&self, pad: PadId, game: &mut Game) -> Next {
        let mut layout: Vec<_> = self.contacts.iter().copied().zip(Pad::LEARNED).collect();
        layout.sort_by_key(|&(contact, _)| contact);
        game.change_pad(Device::Pad(pad), |pad| *pad = PadSettings { layout, ..PadSettings::default() });
        (game.device, game.steerer) = (Device::Pad(pad), Device::Pad(pad));
        game.notify(phrase!("{device} is ready", device = game.devices.name(game.device)).to_string());
        Next::Close
    }
}
