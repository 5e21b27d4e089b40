//! The game's dealings with the window, the devices and the sound.

use hecatia_engine::input::{Button, EventKind, PadId, PadInfo, PadKind};
use hecatia_engine::music::Tempo;

use super::{Dialog, Game, Learning, Menu, Page, Screen, Seating};
use crate::controls::{Context, Device};
use crate::words::{phrase, tr};
use hecatia_sim::units::{Beats, Micros, SongSpeed, Ticks};

/// Time to see the room's end before being asked anything.
const AFTERGLOW: Ticks = Beats(3).ticks();
/// A press this soon after a question appears was meant for the room.
pub(super) const SURPRISE: Micros = Micros::from_millis(600);

/// A sound that a dialog makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chime {
    Cursor,
    Coin,
    Refused,
    /// The metronome's.
    Click,
    /// A bomb now has this many bodies in it.
    Charged(i32),
}

/// Something that only whoever runs the game can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// The settings hold a new layout for this pad, or none any longer.
    Layout(PadId),
}

impl Game {
    pub fn plug(&mut self, id: PadId, info: PadInfo) {
        let former = self.devices.plug(id, info).map(Device::Pad);
        self.configure_devices();
        for seat in self.steering.seats.iter_mut().flat_map(|seats| &mut seats.0) {
            if Some(seat.device) == former {
                seat.device = Device::Pad(id);
            }
        }
        self.requests.push(Request::Layout(id));
        if !self.is_unknown(id) {
            self.notify(phrase!("{id} is connected", id = self.devices.name(Device::Pad(id))).to_string());
        } else if self.screen == Screen::Title || self.session.now.0 > 0 {
            // One that was there when play began waits to be touched.
            self.learn(id);
        }
    }

    /// Holds the room until sound is back, or the player goes on without.
    pub fn lose_sound(&mut self) {
        self.has_sound = false;
        self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Calibration(_)));
        if self.dialogs.is_empty() {
            self.open(Page::SoundLost);
        } else {
            self.notify(tr("The sound device has gone"));
        }
    }

    pub fn find_sound(&mut self, device: &str) {
        self.has_sound = true;
        self.dialogs.retain(|dialog| dialog.page() != Some(Page::SoundLost));
        self.notify(phrase!("Sound is playing on {device}", device).to_string());
        self.settle();
    }

    /// The tempo that is being heard.
    pub fn hear(&mut self, tempo: Tempo) {
        let speed = SongSpeed((tempo.bpm() * 1e6 / self.session.grid.milli_bpm() as f64).round() as i64);
        if std::mem::replace(&mut self.speed, speed) != speed {
            self.settle();
        }
    }

    /// The pads that should be buzzed on the beat.
    pub fn rumbling(&self) -> impl Iterator<Item = PadId> {
        let is_wanted = self.settings.rumble && !self.settings.free_mode && self.dialogs.is_empty();
        let is_playing = move |device| match self.steering.seats {
            Some(_) => self.is_seated(device),
            None => device == self.device,
        };
        self.devices
            .connected_pads()
            .map(|pad| pad.id)
            .filter(move |&id| is_wanted && is_playing(Device::Pad(id)))
    }

    /// After a room, offers to make up for steps that were steadily early or late.
    pub fn offer_correction(&mut self) {
        let outcome = self
            .session
            .sim()
            .and_then(|sim| sim.outcome)
            .filter(|_| self.dialogs.is_empty() && self.watching.is_none());
        let Some((_, ended)) = outcome else { return };
        if self.session.tick < ended + AFTERGLOW || self.weighed.replace(ended) == Some(ended) {
            return;
        }
        if let Some(bias) = self.session.accuracy.take_bias().filter(|_| !self.has_declined_correction) {
            self.has_declined_correction = true;
            let page = Page::Correction { millis: (bias.0 as f64 / 1000.0).round() as i64 };
            self.open(Dialog::Menu(Menu::new(page).deaf_until(self.after(SURPRISE))));
        }
    }

    /// What an event means whichever screen is up.
    pub(super) fn note(&mut self, event: EventKind) {
        match event {
            EventKind::Pressed(button) => {
                self.down.push(button);
                // Pedals or a throttle that twitch must not take the HUD and the rumble from the pad in use.
                if matches!(button, Button::Pad(id, _) if self.is_unknown(id))
                    && Context::ALL.into_iter().all(|context| self.action(button, context).is_none())
                {
                    return;
                }
                self.device = Device::of(button);
                self.devices.touch(self.device);
                (self.is_away, self.is_hidden) = (false, false);
                if self.devices.is_mat(self.device) {
                    self.steerer = self.device;
                }
            }
            EventKind::Released(button) => {
                self.down.retain(|&down| down != button);
                self.steering.release(button);
            }
            EventKind::Contact { pad, is_down: true, .. } => self.learn(pad),
            EventKind::FocusGained => self.is_away = false,
            EventKind::Shown => self.is_hidden = false,
            EventKind::FocusLost => {
                self.is_away = true;
                self.interrupt();
            }
            EventKind::Hidden => {
                self.is_hidden = true;
                self.interrupt();
            }
            EventKind::Disconnected(id) => self.unplug(Device::Pad(id)),
            _ => {}
        }
    }

    fn unplug(&mut self, device: Device) {
        self.notify(phrase!("{device} is unplugged", device = self.devices.name(device)).to_string());
        // A pad that lay unused and switched itself off is no reason to stop.
        if self.devices.unplug(device) || self.is_seated(device) {
            self.interrupt();
        }
        for dialog in &mut self.dialogs {
            if let Dialog::Seating(Seating(seats)) = dialog {
                seats.truncate(seats.iter().position(|seat| seat.device == device).unwrap_or(seats.len()));
            }
        }
        self.dialogs.retain(|dialog| match dialog {
            Dialog::Learning(learning) => learning.pad.map(Device::Pad) != Some(device),
            Dialog::Rebinding(rebinding) => rebinding.device != device,
            _ => dialog.page() != Some(Page::Bindings(device)),
        });
        for last in [&mut self.device, &mut self.steerer].into_iter().filter(|last| **last == device) {
            *last = Device::Keyboard;
        }
    }

    fn is_seated(&self, device: Device) -> bool {
        self.steering.seats.is_some_and(|seats| seats.0.iter().any(|seat| seat.device == device))
    }

    pub(super) fn is_unknown(&self, id: PadId) -> bool {
        self.devices.pad(Device::Pad(id)).is_some_and(|pad| pad.kind == PadKind::Unknown)
    }

    /// Whether it is unknown, and the player has not declined to set it up.
    pub(super) fn wants_learning(&self, id: PadId) -> bool {
        let chosen =
            self.devices.pad(Device::Pad(id)).and_then(|pad| self.settings.pads.get(&pad.info.model));
        self.is_unknown(id) && !chosen.is_some_and(|it| it.is_ignored)
    }

    /// Asks about a pad if need be, unless a dialog is listening for every button.
    fn learn(&mut self, id: PadId) {
        let is_busy = matches!(
            self.dialogs.last(),
            Some(Dialog::Learning(_) | Dialog::Tester(_) | Dialog::Calibration(_))
        );
        if self.wants_learning(id) && !is_busy {
            self.open(Dialog::Learning(Learning::new(Some(id), self)));
        }
    }
}
