//! Learns a mat by having each panel stepped on.

use hecatia_engine::input::{Contact, EventKind, PadButton, PadId};

use super::dialog::Next;
use super::{Game, Request};
use crate::controls::{Device, Pad};
use crate::rules::Micros;
use crate::settings::PadSettings;

/// The pad itself cannot cancel, since its buttons mean nothing yet. Standing still does.
const PATIENCE: Micros = Micros::from_millis(20_000);

#[derive(Debug)]
pub struct Learning {
    /// None until something is stepped on.
    pub pad: Option<PadId>,
    /// In the order of [`Pad::LEARNED`].
    pub contacts: Vec<Contact>,
    /// The panel that the last step was on, if it was already known.
    pub repeated: Option<PadButton>,
    /// A step is the newest contact, once it lifts. So a centre panel that is stood on is no step,
    /// and an arrow that closes both a button and an axis is one.
    newest: Option<Contact>,
    until: Micros,
}

impl Learning {
    pub fn new(pad: Option<PadId>, game: &Game) -> Self {
        Self { pad, contacts: Vec::new(), repeated: None, newest: None, until: game.after(PATIENCE) }
    }

    pub(super) fn handle(&mut self, event: EventKind, game: &mut Game) -> Next {
        match event {
            EventKind::Contact { pad, contact, is_down: true } if *self.pad.get_or_insert(pad) == pad => {
                self.until = game.after(PATIENCE);
                self.newest = Some(contact);
                Next::Stay
            }
            EventKind::Contact { pad, contact, is_down: false }
                if (self.pad, self.newest) == (Some(pad), Some(contact)) =>
            {
                self.repeated =
                    self.contacts.iter().position(|&known| known == contact).map(|at| Pad::LEARNED[at]);
                self.contacts.extend(self.repeated.is_none().then_some(contact));
                if self.contacts.len() == Pad::LEARNED.len() { self.finish(pad, game) } else { Next::Stay }
            }
            EventKind::Pressed(button)
                if Some(Device::of(button)) != self.pad.map(Device::Pad) && game.is_back(button) =>
            {
                if let Some(pad) = self.pad {
                    game.change_pad(Device::Pad(pad), |pad| pad.is_ignored = true);
                }
                Next::Close
            }
            _ => Next::Stay,
        }
    }

    pub(super) fn advance(&mut self, game: &mut Game) -> Next {
        Next::close_if(game.session.now >= self.until)
    }

    fn finish(&self, pad: PadId, game: &mut Game) -> Next {
        let mut layout: Vec<_> = self.contacts.iter().copied().zip(Pad::LEARNED).collect();
        layout.sort_by_key(|&(contact, _)| contact);
        game.change_pad(Device::Pad(pad), |pad| *pad = PadSettings { layout, ..PadSettings::default() });
        game.requests.push(Request::Layout(pad));
        (game.device, game.steerer) = (Device::Pad(pad), Device::Pad(pad));
        game.notify(format!("{} is ready", game.devices.name(game.device)));
        Next::Close
    }
}
