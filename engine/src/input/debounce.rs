//! One pad's closed contacts. A press counts at once, and a release once it has lasted.

use std::time::{Duration, Instant};

use super::{Button, Contact, Event, EventKind, PadButton, PadId};

pub const SHORTEST_RELEASE: Duration = Duration::from_millis(20);

/// A contact that has been closed this long is past the bouncing of its press.
const SETTLED: Duration = Duration::from_millis(100);

/// How far a contact's release can be believed.
#[derive(Clone, Copy)]
pub enum Switch {
    /// A mat's, which is always waited for.
    Rough,
    /// A gamepad's. Its firmware debounces it, so the end of a hold is believed until the pad shows otherwise.
    Fine,
    /// An analogue axis, which has its hysteresis.
    None,
}

struct Closed {
    contact: Contact,
    since: Instant,
    button: PadButton,
    opened: Option<Instant>,
}

pub struct Debouncer {
    pad: PadId,
    closed: Vec<Closed>,
    /// The last release that was believed at once.
    believed: Option<(Contact, Instant)>,
    has_bounced: bool,
}

impl Debouncer {
    pub fn new(pad: PadId) -> Self {
        Self { pad, closed: Vec::with_capacity(32), believed: None, has_bounced: false }
    }

    pub fn close(&mut self, contact: Contact, button: PadButton, at: Instant, events: &mut Vec<Event>) {
        self.advance(at, events);
        if let Some(closed) = self.closed.iter_mut().find(|closed| closed.contact == contact) {
            if closed.opened.take().is_some() {
                self.has_bounced = true;
                events.push(Event { at, kind: EventKind::Bounced { pad: self.pad, contact } });
            }
            return;
        }
        self.has_bounced |=
            self.believed.is_some_and(|(last, opened)| last == contact && at < opened + SHORTEST_RELEASE);
        let closed = Closed { contact, since: at, button, opened: None };
        self.announce(&closed, true, at, events);
        self.closed.push(closed);
    }

    pub fn open(&mut self, contact: Contact, switch: Switch, at: Instant, events: &mut Vec<Event>) {
        self.advance(at, events);
        let Some(index) = self.closed.iter().position(|closed| closed.contact == contact) else { return };
        self.closed[index].opened.get_or_insert(at);
        let is_believed = match switch {
            Switch::Rough => false,
            Switch::Fine => !self.has_bounced && at >= self.closed[index].since + SETTLED,
            Switch::None => true,
        };
        if is_believed {
            self.believed = matches!(switch, Switch::Fine).then_some((contact, at));
            self.release(index, at, events);
        }
    }

    /// Lets through the releases that are too long by `now` to be bounces, each at its own time.
    pub fn advance(&mut self, now: Instant, events: &mut Vec<Event>) {
        while let Some((_, index)) =
            self.oldest_open().filter(|&(opened, _)| opened + SHORTEST_RELEASE <= now)
        {
            self.release(index, now, events);
        }
    }

    pub fn release_all(&mut self, now: Instant, events: &mut Vec<Event>) {
        while !self.closed.is_empty() {
            self.release(self.oldest_open().map_or(0, |(_, index)| index), now, events);
        }
    }

    fn oldest_open(&self) -> Option<(Instant, usize)> {
        self.closed.iter().enumerate().filter_map(|(index, closed)| Some((closed.opened?, index))).min()
    }

    fn release(&mut self, index: usize, now: Instant, events: &mut Vec<Event>) {
        let closed = self.closed.remove(index);
        self.announce(&closed, false, closed.opened.unwrap_or(now), events);
    }

    /// Reports a button's change. Several contacts can be one button, which any of them keeps down.
    fn announce(&self, changed: &Closed, is_down: bool, at: Instant, events: &mut Vec<Event>) {
        let pad = self.pad;
        let contact = changed.contact;
        events.push(Event { at, kind: EventKind::Contact { pad, contact, is_down } });
        if self.closed.iter().all(|other| other.button != changed.button) {
            events.push(Event { at, kind: EventKind::of(Button::Pad(pad, changed.button), is_down) });
        }
    }
}
