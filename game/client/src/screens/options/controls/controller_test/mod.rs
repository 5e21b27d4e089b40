//! The controller test: raw buttons, bounces, and chords that the keyboard blocks.
//!
//! A blocked key sends nothing at all. So the player is asked to hold a chord and tap every arrow, and
//! the arrows that never came are the blocked ones.

mod draw;

use hecatia_engine::input::{Button, Contact, EventKind, Key, PadId};
use hecatia_sim::units::{Body, Direction, Micros, Trio};

use crate::GameState;
use crate::input::{Action, Device, InputContext, Scheme};
use crate::pointer::Gesture;
use crate::screens::{Context, Menu, Next, Page, Row, Screen, ScreenInfo};
use crate::views::pen::Pen;
use crate::words::Words;

/// No finger lifts and lands again this fast.
const BOUNCE: Micros = Micros::from_millis(20);
/// A chord that is let go sooner, with no arrow seen, was not a try.
const SHORTEST_TRY: Micros = Micros::from_millis(2000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawButton {
    Key(Key),
    Contact(PadId, Contact),
}

impl RawButton {
    pub fn device(self) -> Device {
        if let Self::Contact(pad, _) = self { Device::Pad(pad) } else { Device::Keyboard }
    }
}

#[derive(Debug, Default)]
pub struct ControllerTestScreen {
    pub down: Vec<RawButton>,
    pub bounces: Vec<(RawButton, u32)>,
    /// The index in [`Self::CHORDS`] of the chord being tried. It is past the end once all have been.
    pub chord: usize,
    /// For each chord, the directions that came through.
    pub passed: [[bool; 4]; 4],
    /// Back was the last press. It is a button to test like any other, so leaving takes two presses in a row.
    pub is_leaving: bool,
    trying_since: Option<Micros>,
    last_release: Option<(RawButton, Micros)>,
}

impl ControllerTestScreen {
    pub const CHORDS: [Trio<bool>; 4] =
        [Trio([true, true, false]), Trio([false, true, true]), Trio([true, false, true]), Trio([true; 3])];

    pub fn has_found_blocking(&self) -> bool {
        self.passed[..self.chord].as_flattened().contains(&false)
    }

    fn leave(&self, cx: &Context) -> Next {
        if self.has_found_blocking() && cx.profile.settings.scheme != Scheme::Latched {
            Next::replace(Menu::new(LatchedSchemeOffer))
        } else {
            Next::Close
        }
    }

    fn set(&mut self, raw: RawButton, is_down: bool) {
        self.down.retain(|&down| down != raw);
        if is_down {
            self.down.push(raw);
        }
    }

    fn count_bounce(&mut self, raw: RawButton) {
        match self.bounces.iter_mut().find(|(known, _)| *known == raw) {
            Some((_, count)) => *count += 1,
            None => self.bounces.push((raw, 1)),
        }
    }

    fn follow_chord(&mut self, time: Micros, game: &GameState) {
        let Some(wanted) = Self::CHORDS.get(self.chord) else { return };
        let is_down = |action| {
            let means_it = |key| game.input.action(Button::Key(key), InputContext::Shared) == Some(action);
            self.down.iter().any(|&raw| matches!(raw, RawButton::Key(key) if means_it(key)))
        };
        let held = Trio::from_fn(|body| is_down(Action::Body(body)));
        let arrows = Direction::ALL.map(|direction| is_down(Action::Go(direction)));
        let passed = &mut self.passed[self.chord];
        if held == *wanted {
            for (has_passed, is_down) in passed.iter_mut().zip(arrows) {
                *has_passed |= is_down;
            }
        }
        // Two keys are enough to begin, since it may be the third that is blocked.
        match Body::ALL.into_iter().filter(|&body| held[body] && wanted[body]).count() {
            0 => {
                let was_a_try = |since| {
                    passed.contains(&true)
                        || time - since >= game.run.session.options().to_song_time(SHORTEST_TRY)
                };
                self.chord += usize::from(self.trying_since.take().is_some_and(was_a_try));
            }
            1 => {}
            _ => _ = self.trying_since.get_or_insert(time),
        }
    }
}

impl Screen for ControllerTestScreen {
    fn handle(&mut self, time: Micros, event: EventKind, cx: &mut Context) -> Next {
        match event {
            EventKind::Contact { pad, contact, is_down } => {
                self.set(RawButton::Contact(pad, contact), is_down)
            }
            EventKind::Bounced { pad, contact } => self.count_bounce(RawButton::Contact(pad, contact)),
            EventKind::Pressed(Button::Key(key)) => {
                let has_bounced = |(raw, at)| {
                    raw == RawButton::Key(key) && time - at < cx.run.session.options().to_song_time(BOUNCE)
                };
                if self.last_release.is_some_and(has_bounced) {
                    self.count_bounce(RawButton::Key(key));
                }
                self.set(RawButton::Key(key), true);
                self.follow_chord(time, &cx.state());
            }
            EventKind::Released(Button::Key(key)) => {
                self.last_release = Some((RawButton::Key(key), time));
                self.set(RawButton::Key(key), false);
                self.follow_chord(time, &cx.state());
            }
            _ => {}
        }
        let EventKind::Pressed(button) = event else { return Next::Stay };
        let was_leaving = self.is_leaving;
        self.is_leaving = cx.input.is_back(button);
        if was_leaving && self.is_leaving { self.leave(cx) } else { Next::Stay }
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        if gesture == Gesture::Back { self.leave(cx) } else { Next::Stay }
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { takes_every_button: true, ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, pen: &mut Pen) {
        draw::draw(pen, self);
    }
}

/// Offers the latched scheme, after the test has found a blocked chord.
#[derive(Debug)]
pub struct LatchedSchemeOffer;

impl Page for LatchedSchemeOffer {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Blocked chords")
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let words = game.words();
        Some(
            words
                .tr("This keyboard drops some chords. The latched\nscheme never needs two keys at once.")
                .to_owned(),
        )
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let accept = Row::button(words.tr("Use the latched scheme"), |cx| {
            cx.use_scheme(Scheme::Latched);
            Next::Close
        });
        vec![accept, Row::close(words.tr("Leave things as they are"))]
    }
}
