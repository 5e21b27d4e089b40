//! The controller test: raw buttons, bounces, and chords that the keyboard blocks.
//!
//! A blocked key sends nothing at all. So the player is asked to hold a chord and tap every arrow, and
//! the arrows that never came are the blocked ones.

use hecatia_engine::input::{Button, Contact, EventKind, Key, PadId};

use super::dialog::Next;
use super::{Game, Page};
use crate::controls::{Action, Context, Device, Scheme};
use hecatia_sim::units::{Body, Direction, Micros, Trio};

/// No finger lifts and lands again this fast.
const BOUNCE: Micros = Micros::from_millis(20);
/// A chord that is let go sooner, with no arrow seen, was not a try.
const SHORTEST_TRY: Micros = Micros::from_millis(2000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Raw {
    Key(Key),
    Contact(PadId, Contact),
}

impl Raw {
    pub fn device(self) -> Device {
        if let Self::Contact(pad, _) = self { Device::Pad(pad) } else { Device::Keyboard }
    }
}

#[derive(Debug, Default)]
pub struct Tester {
    pub down: Vec<Raw>,
    pub bounces: Vec<(Raw, u32)>,
    /// Which of [`Tester::CHORDS`] is being tried. Past the last, all have been.
    pub chord: usize,
    /// For each chord, the directions that came through.
    pub passed: [[bool; 4]; 4],
    /// Back is a button to test like any other, so it takes two presses running to leave.
    pub is_leaving: bool,
    trying_since: Option<Micros>,
    last_release: Option<(Raw, Micros)>,
}

impl Tester {
    pub const CHORDS: [Trio<bool>; 4] =
        [Trio([true, true, false]), Trio([false, true, true]), Trio([true, false, true]), Trio([true; 3])];

    pub fn has_found_blocking(&self) -> bool {
        self.passed[..self.chord].as_flattened().contains(&false)
    }

    pub(super) fn handle(&mut self, time: Micros, event: EventKind, game: &mut Game) -> Next {
        match event {
            EventKind::Contact { pad, contact, is_down } => self.set(Raw::Contact(pad, contact), is_down),
            EventKind::Bounced { pad, contact } => self.count_bounce(Raw::Contact(pad, contact)),
            EventKind::Pressed(Button::Key(key)) => {
                let has_bounced =
                    |(raw, at)| raw == Raw::Key(key) && time - at < game.session.options().real(BOUNCE);
                if self.last_release.is_some_and(has_bounced) {
                    self.count_bounce(Raw::Key(key));
                }
                self.set(Raw::Key(key), true);
                self.follow_chord(time, game);
            }
            EventKind::Released(Button::Key(key)) => {
                self.last_release = Some((Raw::Key(key), time));
                self.set(Raw::Key(key), false);
                self.follow_chord(time, game);
            }
            _ => {}
        }
        let is_done = match event {
            EventKind::Pressed(button) => {
                std::mem::replace(&mut self.is_leaving, game.is_back(button)) && self.is_leaving
            }
            _ => false,
        };
        match is_done {
            true if self.has_found_blocking() && game.settings.scheme != Scheme::Latched => {
                Next::Replace(Page::OfferLatched.into())
            }
            _ => Next::close_if(is_done),
        }
    }

    fn set(&mut self, raw: Raw, is_down: bool) {
        self.down.retain(|&down| down != raw);
        self.down.extend(is_down.then_some(raw));
    }

    fn count_bounce(&mut self, raw: Raw) {
        match self.bounces.iter_mut().find(|(known, _)| *known == raw) {
            Some((_, count)) => *count += 1,
            None => self.bounces.push((raw, 1)),
        }
    }

    fn follow_chord(&mut self, time: Micros, game: &Game) {
        let Some(wanted) = Self::CHORDS.get(self.chord) else { return };
        let is_down = |action| {
            let means_it = |key| game.action(Button::Key(key), Context::Shared) == Some(action);
            self.down.iter().any(|&raw| matches!(raw, Raw::Key(key) if means_it(key)))
        };
        let held = Trio::from_fn(|body| is_down(Action::Body(body)));
        let arrows = Direction::ALL.map(|direction| is_down(Action::Go(direction)));
        let passed = &mut self.passed[self.chord];
        if held == *wanted {
            passed.iter_mut().zip(arrows).for_each(|(has_passed, is_down)| *has_passed |= is_down);
        }
        // Two keys are enough to begin, since it may be the third that is blocked.
        match Body::ALL.into_iter().filter(|&body| held[body] && wanted[body]).count() {
            0 => {
                let was_a_try = |since| {
                    passed.contains(&true) || time - since >= game.session.options().real(SHORTEST_TRY)
                };
                self.chord += usize::from(self.trying_since.take().is_some_and(was_a_try));
            }
            1 => {}
            _ => _ = self.trying_since.get_or_insert(time),
        }
    }
}
