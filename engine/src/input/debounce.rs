//! One pad's closed contacts. A press counts at once, and a release once it has lasted.

use std::time::{Duration, Instant};

use super::{Button, Contact, Event, EventKind, PadButton, PadId};

pub const SHORTEST_RELEASE: Duration = Duration::from_millis(20);

struct Closed {
    contact: Contact,
    button: PadButton,
    opened: Option<Instant>,
}

pub struct Debouncer {
    pad: PadId,
    closed: Vec<Closed>,
}

impl Debouncer {
    pub fn new(pad: PadId) -> Self {
        Self { pad, closed: Vec::with_capacity(32) }
    }

    pub fn close(&mut self, contact: Contact, button: PadButton, at: Instant, events: &mut Vec<Event>) {
        self.advance(at, events);
        if let Some(closed) = self.closed.iter_mut().find(|closed| closed.contact == contact) {
            if closed.opened.take().is_some() {
                events.push(Event { at, kind: EventKind::Bounced { pad: self.pad, contact } });
            }
            return;
        }
        let closed = Closed { contact, button, opened: None };
        self.announce(&closed, true, at, events);
        self.closed.push(closed);
    }

    pub fn open(&mut self, contact: Contact, can_bounce: bool, at: Instant, events: &mut Vec<Event>) {
        self.advance(at, events);
        let Some(index) = self.closed.iter().position(|closed| closed.contact == contact) else { return };
        self.closed[index].opened.get_or_insert(at);
        if !can_bounce {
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

    /// Several contacts can be one button, which any of them keeps down.
    fn announce(&self, changed: &Closed, is_down: bool, at: Instant, events: &mut Vec<Event>) {
        let (pad, contact) = (self.pad, changed.contact);
        events.push(Event { at, kind: EventKind::Contact { pad, contact, is_down } });
        if self.closed.iter().all(|other| other.button != changed.button) {
            events.push(Event { at, kind: EventKind::of(Button::Pad(pad, changed.button), is_down) });
        }
    }
}
