//! Enters a friend's code, by typing it or by picking its symbols from a grid.

use hecatia_data::WorldSource;
use hecatia_engine::draw::Align;
use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_engine::vec2;
use hecatia_save::{CodeError, RunCode};
use hecatia_sim::units::{Direction, Micros};

use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::screens::panel::{TEXT_WIDTH, open_panel};
use crate::screens::{Context, Next, Row, RunCommand, Screen, cycle, run_text};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::words::{Words, phrase};

const COLUMNS: usize = 10;
/// The keys after the alphabet. The one that erases fills the grid, and the other has a row to itself.
const ERASE: usize = RunCode::ALPHABET.len();
const BEGIN: usize = ERASE + 1;
const ROWS: usize = BEGIN / COLUMNS + 1;
const KEY: (f32, f32) = (22.0, 16.0);

#[derive(Debug, Default)]
pub struct CodeEntryScreen {
    symbols: String,
    row: usize,
    /// It is kept while the cursor is on the last row.
    column: usize,
}

impl CodeEntryScreen {
    pub fn row(words: &Words) -> Row {
        Row::button(words.tr("A friend's code…"), |_| Next::open(Self::default())).with_help(
            words.tr("Play the very run that she played. A run's code is in its pause and its results."),
        )
    }

    fn cursor(&self) -> usize {
        (self.row * COLUMNS + self.column).min(BEGIN)
    }

    fn use_key(&mut self, key: usize, cx: &mut Context) -> Next {
        match key {
            BEGIN => match self.symbols.parse() {
                Ok(RunCode(params)) => return Next::Run(RunCommand::Start(WorldSource::Generated(params))),
                Err(error) => cx.refuse(explain(error, cx.words())),
            },
            ERASE => {
                self.symbols.pop();
                cx.outbox.chime(MenuSound::Cursor);
            }
            _ => self.add(RunCode::ALPHABET.chars().nth(key), cx),
        }
        Next::Stay
    }

    fn add(&mut self, symbol: Option<char>, cx: &mut Context) {
        let symbol = symbol.filter(|_| self.symbols.len() < RunCode::LONGEST);
        self.symbols.extend(symbol);
        cx.outbox.chime(match symbol {
            None => MenuSound::Refused,
            Some(_) if self.symbols.parse::<RunCode>().is_ok() => MenuSound::Coin,
            Some(_) => MenuSound::Cursor,
        });
    }

    fn go(&mut self, direction: Direction, cx: &mut Context) -> Next {
        self.row = cycle(0..ROWS, self.row, direction.offset().y.into());
        self.column = cycle(0..COLUMNS, self.column, direction.offset().x.into());
        cx.outbox.chime(MenuSound::Cursor);
        Next::Stay
    }

    /// Returns the symbols in their groups, with a blank for each that the last group lacks.
    fn shown(&self) -> String {
        let length = self.symbols.len().next_multiple_of(RunCode::GROUP).max(2 * RunCode::GROUP);
        let symbols = Vec::from_iter(format!("{:_<length$}", self.symbols).chars());
        Vec::from_iter(symbols.chunks(RunCode::GROUP).map(String::from_iter)).join("-")
    }
}

impl Screen for CodeEntryScreen {
    fn handle(&mut self, _: Micros, event: EventKind, cx: &mut Context) -> Next {
        match event {
            EventKind::Typed(typed) if typed.is_alphanumeric() => {
                // Whoever types will end with Enter.
                self.row = ROWS - 1;
                self.add(RunCode::symbol(typed), cx);
                Next::Stay
            }
            EventKind::Pressed(Button::Key(Key::Backspace)) | EventKind::Repeated(Key::Backspace) => {
                self.use_key(ERASE, cx)
            }
            EventKind::Pressed(button) => self.press(button, cx),
            _ => Next::Stay,
        }
    }

    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        match cx.input.action(button, InputContext::Menu) {
            _ if cx.input.letter_on(button).is_some() || cx.input.is_askew(button, InputContext::Menu) => {
                Next::Stay
            }
            Some(Action::Go(direction)) => self.go(direction, cx),
            Some(Action::Confirm) => self.use_key(self.cursor(), cx),
            action => Next::close_if(action == Some(Action::Back)),
        }
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        match gesture {
            Gesture::Hover(Target::Item(key)) => {
                self.row = key / COLUMNS;
                self.column = key % COLUMNS;
                Next::Stay
            }
            Gesture::Click(Target::Item(key)) => self.use_key(key, cx),
            _ => Next::close_if(gesture == Gesture::Back),
        }
    }

    fn draw(&self, pen: &mut Pen) {
        let words = pen.words();
        let top = open_panel(pen, words.tr("A friend's code"), 132.0);
        let code = self.symbols.parse::<RunCode>();
        let (about, color) = match code {
            Ok(RunCode(params)) => (run_text::describe(params, pen.context.game.assets), palette::LEAF),
            Err(CodeError::Length) => (words.tr("Type it, or pick each symbol.").to_owned(), palette::STONE),
            Err(_) => (
                words.tr("Not a code yet. If that is all of it, look for a slip.").to_owned(),
                palette::STONE,
            ),
        };
        let ink = if code.is_ok() { palette::LEAF } else { palette::MARBLE };
        pen.fit_scaled(self.shown(), vec2(MIDDLE, top + 2.0), TEXT_WIDTH, ink, Align::Centre, 2.0);
        pen.fit(about, vec2(MIDDLE, top + 24.0), TEXT_WIDTH, color, Align::Centre);
        for key in 0..=BEGIN {
            let (label, columns) = match key {
                BEGIN => (words.tr("Begin"), COLUMNS as f32),
                ERASE => ("←", 1.0),
                _ => (&RunCode::ALPHABET[key..=key], 1.0),
            };
            let column = (key % COLUMNS) as f32 - COLUMNS as f32 / 2.0;
            let corner = vec2(MIDDLE + column * KEY.0, top + 40.0 + (key / COLUMNS) as f32 * KEY.1);
            let size = vec2(columns * KEY.0, KEY.1);
            pen.hotspot(Target::Item(key), corner, size);
            let (edge, face, ink) = match key {
                _ if key == self.cursor() => (palette::GOLD, palette::SLATE, palette::GOLD),
                BEGIN if code.is_err() => (palette::SLATE, palette::DUSK, palette::ASH),
                _ => (palette::SLATE, palette::DUSK, palette::MARBLE),
            };
            pen.cut_box(corner + 1.0, size - 2.0, edge, face);
            pen.text(label, corner + vec2(size.x / 2.0, 4.0), ink, Align::Centre);
        }
        let (confirm, back) = (pen.key(Action::Confirm), pen.key(Action::Back));
        pen.hints(
            phrase!(words, "{confirm}: choose   ·   {back}: back", confirm, back),
            vec2(MIDDLE, top + 113.0),
            palette::ASH,
            Align::Centre,
            &[(words.tr("Back"), Target::BACK)],
        );
    }
}

fn explain(error: CodeError, words: &Words) -> &str {
    match error {
        CodeError::Length => words.tr("A code is in groups of three, so a symbol is missing"),
        CodeError::Symbol(_) | CodeError::Slip => {
            words.tr("That code does not add up, so a symbol is mistyped")
        }
        CodeError::Unknown => words.tr("That code is mistyped, or is from another version of the game"),
    }
}
