//! The events that have not been taken yet.

use super::{Event, EventKind};

/// A game that never asks for its events must not collect them for ever.
pub const MAX_UNREAD: usize = 4096;

pub struct Queue(Vec<Event>);

impl Queue {
    pub fn new() -> Self {
        Self(Vec::with_capacity(256))
    }

    pub fn push(&mut self, mut event: Event) {
        match &mut event.kind {
            // Clicks carry their own places, so only the last move matters.
            EventKind::MouseMoved(_) => self.0.retain(|old| !matches!(old.kind, EventKind::MouseMoved(_))),
            EventKind::KeysRelabelled if self.has(|kind| kind == EventKind::KeysRelabelled) => return,
            EventKind::Wheel(lines) => {
                let last = self.0.iter().rposition(|old| !matches!(old.kind, EventKind::MouseMoved(_)));
                if let Some(index) = last
                    && let EventKind::Wheel(earlier) = self.0[index].kind
                {
                    *lines += earlier;
                    self.0.remove(index);
                }
            }
            _ => {}
        }
        let rivals = self.0.iter().filter(|old| is_plentiful(old.kind) == is_plentiful(event.kind));
        if self.0.len() < MAX_UNREAD || rivals.count() < MAX_UNREAD {
            self.0.push(event);
        }
    }

    pub fn take_oldest(&mut self) -> Option<Event> {
        let (oldest, _) = self.0.iter().enumerate().min_by_key(|(_, event)| event.at)?;
        Some(self.0.remove(oldest))
    }

    pub fn has(&self, is_wanted: impl Fn(EventKind) -> bool) -> bool {
        self.0.iter().any(|event| is_wanted(event.kind))
    }
}

/// These are counted apart, so that they cannot take the room of a key's press.
fn is_plentiful(kind: EventKind) -> bool {
    use EventKind::*;
    matches!(
        kind,
        Repeated(_)
            | Typed(_)
            | MouseMoved(_)
            | MousePressed(..)
            | MouseReleased(..)
            | Wheel(_)
            | MouseEntered
            | MouseLeft
    )
}
