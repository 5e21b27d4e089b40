//! A keyboard on the screen, for a pad, a mat or the mouse: a grid of symbols, a key that erases and one that ends.

use hecatia_engine::draw::Align;
use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_engine::vec2;

use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::screens::{Context, cycle};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::words::phrase;

const COLUMNS: usize = 10;
const KEY: (f32, f32) = (22.0, 16.0);

#[derive(Debug)]
pub struct KeyGrid {
    /// ASCII, and one short of filling its rows. The key that erases follows, and the one that ends has a row to itself.
    symbols: &'static str,
    row: usize,
    /// It is kept while the cursor is on the last row.
    column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keystroke {
    Symbol(char),
    Erase,
    Done,
    Back,
}

impl KeyGrid {
    pub fn new(symbols: &'static str) -> Self {
        Self { symbols, row: 0, column: 0 }
    }

    /// Moves the cursor, or returns what `event` enters. A real keyboard types too.
    pub fn handle(&mut self, event: EventKind, cx: &mut Context) -> Option<Keystroke> {
        let button = match event {
            EventKind::Typed(typed) => {
                // Whoever types will end with Enter.
                self.row = self.last_row();
                return Some(Keystroke::Symbol(typed));
            }
            EventKind::Pressed(Button::Key(Key::Backspace)) | EventKind::Repeated(Key::Backspace) => {
                return Some(Keystroke::Erase);
            }
            EventKind::Pressed(button) => button,
            _ => return None,
        };
        match cx.input.action(button, InputContext::Menu)? {
            _ if cx.input.letter_on(button).is_some() || cx.input.is_askew(button, InputContext::Menu) => {
                None
            }
            Action::Go(direction) => {
                self.row = cycle(0..=self.last_row(), self.row, direction.offset().y.into());
                self.column = cycle(0..COLUMNS, self.column, direction.offset().x.into());
                cx.outbox.chime(MenuSound::Cursor);
                None
            }
            Action::Confirm => Some(self.keystroke(self.cursor())),
            action => (action == Action::Back).then_some(Keystroke::Back),
        }
    }

    pub fn point(&mut self, gesture: Gesture) -> Option<Keystroke> {
        match gesture {
            Gesture::Hover(Target::Item(key)) => {
                self.row = key / COLUMNS;
                self.column = key % COLUMNS;
                None
            }
            Gesture::Click(Target::Item(key)) => Some(self.keystroke(key)),
            _ => (gesture == Gesture::Back).then_some(Keystroke::Back),
        }
    }

    /// `done` is the label of the key that ends, which is dim unless it `can_end`.
    pub fn draw(&self, pen: &mut Pen, top: f32, done: &str, can_end: bool) {
        let words = pen.words();
        for key in 0..=self.done_key() {
            let (label, columns) = match self.keystroke(key) {
                Keystroke::Symbol(_) => (&self.symbols[key..=key], 1.0),
                Keystroke::Erase => ("←", 1.0),
                Keystroke::Done | Keystroke::Back => (done, COLUMNS as f32),
            };
            let column = (key % COLUMNS) as f32 - COLUMNS as f32 / 2.0;
            let corner = vec2(MIDDLE + column * KEY.0, top + (key / COLUMNS) as f32 * KEY.1);
            let size = vec2(columns * KEY.0, KEY.1);
            pen.hotspot(Target::Item(key), corner, size);
            let (edge, face, ink) = match key {
                _ if key == self.cursor() => (palette::GOLD, palette::SLATE, palette::GOLD),
                _ if key == self.done_key() && !can_end => (palette::SLATE, palette::DUSK, palette::ASH),
                _ => (palette::SLATE, palette::DUSK, palette::MARBLE),
            };
            pen.cut_box(corner + 1.0, size - 2.0, edge, face);
            pen.text(label, corner + vec2(size.x / 2.0, 4.0), ink, Align::Centre);
        }
        let (confirm, back) = (pen.key(Action::Confirm), pen.key(Action::Back));
        pen.hints(
            phrase!(words, "{confirm}: choose   ·   {back}: back", confirm, back),
            vec2(MIDDLE, top + (self.last_row() + 1) as f32 * KEY.1 + 9.0),
            palette::ASH,
            Align::Centre,
            &[(words.tr("Back"), Target::BACK)],
        );
    }

    fn done_key(&self) -> usize {
        self.symbols.len() + 1
    }

    fn last_row(&self) -> usize {
        self.done_key() / COLUMNS
    }

    fn cursor(&self) -> usize {
        (self.row * COLUMNS + self.column).min(self.done_key())
    }

    fn keystroke(&self, key: usize) -> Keystroke {
        let other = if key == self.symbols.len() { Keystroke::Erase } else { Keystroke::Done };
        self.symbols.chars().nth(key).map_or(other, Keystroke::Symbol)
    }
}
