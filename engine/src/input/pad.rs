//! One pad: from its raw signals, through its layout, to events.

use std::time::Instant;

use super::axes::{Axes, Reading};
use super::contact::Place;
use super::debounce::{Debouncer, Switch};
use super::mats::{BUTTONS_PER_PLAYER, Mat};
use super::rumble::Motor;
use super::signal::{DeviceId, Identity, RawAxis, RawButton};
use super::{Contact, Event, Family, PadButton, PadId, PadInfo, PadKind};

/// Which of a device's buttons are a pad's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Only,
    First,
    Second,
}

impl Seat {
    pub fn all_of(identity: &Identity) -> &'static [Self] {
        let is_shared = Mat::of(identity).is_some_and(|mat| mat.has_second_player)
            && identity.button_count > BUTTONS_PER_PLAYER as usize;
        if is_shared { &[Self::First, Self::Second] } else { &[Self::Only] }
    }

    pub fn info(self, identity: &Identity) -> PadInfo {
        let mut info = PadInfo::of(identity, Mat::of(identity));
        if self == Self::Second {
            info.name += " (second)";
            info.model += " second";
        }
        info
    }
}

struct Layout {
    built_in: PadInfo,
    mat: Option<&'static Mat>,
    learned: Option<Vec<(Contact, PadButton)>>,
}

impl Layout {
    /// `meaning` is what the contact would be on a gamepad.
    fn button(&self, contact: Contact, number: Option<u32>, meaning: Option<PadButton>) -> PadButton {
        use PadButton::*;
        let button = match (&self.learned, self.mat) {
            (Some(learned), _) => learned.iter().find(|row| row.0 == contact).map(|row| row.1),
            // Some drivers present a mat's arrows as a d-pad.
            (None, Some(mat)) => number
                .and_then(|number| mat.button(number))
                .or(meaning.filter(|button| matches!(button, Up | Down | Left | Right | Select | Start))),
            (None, None) => meaning.filter(|_| self.built_in.kind != PadKind::Unknown),
        };
        button.unwrap_or(Other(contact))
    }
}

pub struct Pad {
    pub info: PadInfo,
    /// `None` once the pad is unplugged.
    pub device: Option<DeviceId>,
    pub motor: Option<Motor>,
    seat: Seat,
    layout: Layout,
    pub axes: Axes,
    contacts: Debouncer,
    /// The time of its last signal. None is taken to be earlier.
    latest: Instant,
    polled: Instant,
}

impl Pad {
    pub fn new(id: PadId, device: DeviceId, identity: &Identity, seat: Seat, at: Instant) -> Self {
        let info = seat.info(identity);
        Self {
            device: Some(device),
            motor: identity.motor.clone(),
            seat,
            layout: Layout { built_in: info.clone(), mat: Mat::of(identity), learned: None },
            axes: Axes::new(&identity.axes),
            contacts: Debouncer::new(id),
            latest: at,
            polled: at,
            info,
        }
    }

    pub fn button(&mut self, raw: RawButton, at: Instant, events: &mut Vec<Event>) {
        let of_second = raw.number.filter(|&number| number > BUTTONS_PER_PLAYER);
        let number = match (self.seat, of_second) {
            (Seat::Only, _) | (Seat::First, None) => raw.number,
            (Seat::Second, Some(number)) => Some(number - BUTTONS_PER_PLAYER),
            _ => return,
        };
        self.reach(at, events);
        let contact = Contact(Place::Button(raw.code));
        if raw.is_down {
            self.contacts.close(
                contact,
                self.layout.button(contact, number, raw.meaning),
                self.latest,
                events,
            );
        } else {
            self.contacts.open(contact, self.switch(), self.latest, events);
        }
    }

    pub fn axis(&mut self, raw: RawAxis, at: Instant, events: &mut Vec<Event>) {
        if self.seat != Seat::Second {
            self.reach(at, events);
            // Reports that arrive during a poll all have its stamp, but no report has an axis twice.
            if self.axes.is_unsettled(raw.code) {
                self.settle_axes(events);
            }
            self.axes.set(raw, self.reading());
        }
    }

    /// Moves on to `now`. Every signal up to then must have been given.
    pub fn advance(&mut self, now: Instant, events: &mut Vec<Event>) {
        self.polled = now;
        self.settle_axes(events);
        self.contacts.advance(now, events);
    }

    /// Returns the time of its last release.
    pub fn unplug(&mut self, at: Instant, events: &mut Vec<Event>) -> Instant {
        self.reach(at, events);
        self.release_all(events);
        self.device = None;
        self.motor = None;
        self.latest
    }

    /// Sets the pad's layout. With no `rows`, the pad has its built-in layout again.
    pub fn set_layout(
        &mut self,
        is_mat: bool,
        rows: Option<&[(Contact, PadButton)]>,
        events: &mut Vec<Event>,
    ) {
        self.release_all(events);
        self.layout.learned = rows.map(<[_]>::to_vec);
        self.info = self.layout.built_in.clone();
        let Some(rows) = rows else { return };
        self.info = self.info.clone().having(|button| rows.iter().any(|row| row.1 == button));
        self.info.kind = match self.info.kind {
            _ if is_mat => PadKind::Mat,
            PadKind::Mat | PadKind::Unknown => PadKind::Gamepad(Family::Generic),
            gamepad => gamepad,
        };
    }

    fn release_all(&mut self, events: &mut Vec<Event>) {
        self.settle_axes(events);
        self.latest = self.latest.max(self.polled);
        self.contacts.release_all(self.latest, events);
    }

    /// Signals with one stamp are one report, and a later stamp ends it.
    fn reach(&mut self, at: Instant, events: &mut Vec<Event>) {
        if at > self.latest {
            self.settle_axes(events);
            self.latest = at;
        }
    }

    fn settle_axes(&mut self, events: &mut Vec<Event>) {
        let switch = self.switch();
        self.axes.settle(self.reading(), |change| {
            if change.is_down {
                let button = self.layout.button(change.contact, None, change.meaning);
                self.contacts.close(change.contact, button, self.latest, events);
            } else {
                let switch = if change.is_switch { switch } else { Switch::None };
                self.contacts.open(change.contact, switch, self.latest, events);
            }
        });
    }

    fn switch(&self) -> Switch {
        if let PadKind::Gamepad(_) = self.info.kind { Switch::Fine } else { Switch::Rough }
    }

    fn reading(&self) -> Reading {
        match self.info.kind {
            PadKind::Gamepad(_) => Reading::Sticks,
            PadKind::Mat if self.layout.learned.is_some() => Reading::Arrows,
            _ => Reading::Undecided,
        }
    }
}
