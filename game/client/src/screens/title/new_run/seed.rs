//! Enters a seed, by typing it or with four arrows.

use hecatia_engine::draw::{Align, TextStyle};
use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_engine::vec2;
use hecatia_sim::units::Micros;

use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::screens::panel::open_panel;
use crate::screens::{Context, Next, Screen, cycle};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::words::phrase;

const PITCH: f32 = 18.0;

#[derive(Debug)]
pub struct SeedEntryScreen {
    pub digits: [u8; Self::DIGITS],
    pub cursor: usize,
    /// The first digit that is typed clears the rest.
    has_typed: bool,
}

impl SeedEntryScreen {
    pub const DIGITS: usize = 10;

    pub fn new(seed: u64) -> Self {
        let digits =
            std::array::from_fn(|place| (seed / 10_u64.pow((Self::DIGITS - 1 - place) as u32) % 10) as u8);
        Self { digits, cursor: Self::DIGITS - 1, has_typed: false }
    }

    fn type_digit(&mut self, digit: u8) {
        if !std::mem::replace(&mut self.has_typed, true) {
            self.digits.fill(0);
        }
        self.digits.rotate_left(1);
        self.digits[Self::DIGITS - 1] = digit;
    }

    fn erase(&mut self) {
        self.digits.rotate_right(1);
        self.digits[0] = 0;
        self.has_typed = true;
    }

    fn turn_digit(&mut self, place: usize, by: i64, cx: &mut Context) -> Next {
        self.cursor = place;
        self.digits[place] = (i64::from(self.digits[place]) + by).rem_euclid(10) as u8;
        cx.outbox.chime(MenuSound::Cursor);
        Next::Stay
    }

    fn keep(&self, cx: &mut Context) -> Next {
        cx.profile.next_world.seed = self.digits.iter().fold(0, |seed, &digit| seed * 10 + u64::from(digit));
        Next::Close
    }
}

impl Screen for SeedEntryScreen {
    fn handle(&mut self, _: Micros, event: EventKind, cx: &mut Context) -> Next {
        match event {
            EventKind::Typed(digit @ '0'..='9') => self.type_digit(digit as u8 - b'0'),
            EventKind::Pressed(Button::Key(Key::Backspace)) | EventKind::Repeated(Key::Backspace) => {
                self.erase()
            }
            EventKind::Pressed(button) => return self.press(button, cx),
            _ => return Next::Stay,
        }
        cx.outbox.chime(MenuSound::Cursor);
        Next::Stay
    }

    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        let is_a_digit = cx.input.letter_on(button).is_some_and(|it| it.is_ascii_digit());
        match cx.input.action(button, InputContext::Menu) {
            _ if is_a_digit || cx.input.is_askew(button, InputContext::Menu) => Next::Stay,
            Some(Action::Go(direction)) => {
                let place = cycle(0..Self::DIGITS, self.cursor, direction.offset().x.into());
                self.turn_digit(place, (-direction.offset().y).into(), cx)
            }
            Some(Action::Confirm) => self.keep(cx),
            action => Next::close_if(action == Some(Action::Back)),
        }
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        match gesture {
            Gesture::Hover(target) => {
                self.cursor = target.item().unwrap_or(self.cursor);
                Next::Stay
            }
            Gesture::Click(Target::Item(place)) => self.turn_digit(place, 1, cx),
            Gesture::Click(Target::Step(place, by)) => self.turn_digit(place, by, cx),
            Gesture::Scroll(_, lines) => self.turn_digit(self.cursor, -lines, cx),
            Gesture::Click(Target::CONFIRM) => self.keep(cx),
            _ => Next::close_if(gesture == Gesture::Back),
        }
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let top = open_panel(pen, words.tr("Seed"), 78.0);
        let first = self.digits.iter().position(|&digit| digit > 0).unwrap_or(SeedEntryScreen::DIGITS - 1);
        for (place, digit) in self.digits.iter().enumerate() {
            let at = vec2(
                MIDDLE + (place as f32 + 0.5 - SeedEntryScreen::DIGITS as f32 / 2.0) * PITCH,
                top + 13.0,
            );
            let color = if place < first { palette::SLATE } else { palette::MARBLE };
            let style = TextStyle::new(if place == self.cursor { palette::GOLD } else { color })
                .align(Align::Centre)
                .scale(2.0);
            pen.context.art.font.draw(pen.batch, digit, at, style);
            pen.hotspot(Target::Item(place), at - vec2(PITCH / 2.0, 13.0), vec2(PITCH, 41.0));
            if place == self.cursor {
                for (arrow, by, y) in [("↑", 1, -11.0), ("↓", -1, 18.0)] {
                    pen.arrow(arrow, Target::Step(place, by), at + vec2(0.0, y), palette::STONE);
                }
            }
        }
        let keep = pen.key(Action::Confirm);
        let back = pen.key(Action::Back);
        pen.line(words.tr("Type it, or set each digit with the arrows."), top + 46.0, palette::STONE, 1.0);
        pen.hints(
            phrase!(words, "{keep}: keep it   ·   {back}: back", keep, back),
            vec2(MIDDLE, top + 60.0),
            palette::ASH,
            Align::Centre,
            &[(words.tr("Keep it"), Target::CONFIRM), (words.tr("Back"), Target::BACK)],
        );
    }
}
