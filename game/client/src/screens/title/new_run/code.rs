//! Enters a friend's code, by typing it or by picking its symbols from a grid.

use hecatia_data::WorldSource;
use hecatia_engine::draw::Align;
use hecatia_engine::input::EventKind;
use hecatia_engine::vec2;
use hecatia_save::{CodeError, RunCode};
use hecatia_sim::units::Micros;

use crate::outbox::MenuSound;
use crate::pointer::Gesture;
use crate::screens::key_grid::{KeyGrid, Keystroke};
use crate::screens::panel::{TEXT_WIDTH, open_panel};
use crate::screens::{Context, Next, Row, RunCommand, Screen, run_text};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::words::Words;

#[derive(Debug)]
pub struct CodeEntryScreen {
    symbols: String,
    keys: KeyGrid,
}

impl Default for CodeEntryScreen {
    fn default() -> Self {
        Self { symbols: String::new(), keys: KeyGrid::new(RunCode::ALPHABET) }
    }
}

impl CodeEntryScreen {
    pub fn row(words: &Words) -> Row {
        Row::button(words.tr("A friend's code…"), |_| Next::open(Self::default())).with_help(
            words.tr("Play the very run that she played. A run's code is in its pause and its results."),
        )
    }

    fn enter(&mut self, keystroke: Option<Keystroke>, cx: &mut Context) -> Next {
        match keystroke {
            Some(Keystroke::Done) => match self.symbols.parse() {
                Ok(RunCode(params)) => return Next::Run(RunCommand::Start(WorldSource::Generated(params))),
                Err(error) => cx.refuse(explain(error, cx.words())),
            },
            Some(Keystroke::Erase) => {
                self.symbols.pop();
                cx.outbox.chime(MenuSound::Cursor);
            }
            Some(Keystroke::Symbol(symbol)) if symbol.is_alphanumeric() => {
                self.add(RunCode::symbol(symbol), cx)
            }
            Some(Keystroke::Back) => return Next::Close,
            Some(Keystroke::Symbol(_)) | None => {}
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

    /// Returns the symbols in their groups, with a blank for each that the last group lacks.
    fn shown(&self) -> String {
        let length = self.symbols.len().next_multiple_of(RunCode::GROUP).max(2 * RunCode::GROUP);
        let symbols = Vec::from_iter(format!("{:_<length$}", self.symbols).chars());
        Vec::from_iter(symbols.chunks(RunCode::GROUP).map(String::from_iter)).join("-")
    }
}

impl Screen for CodeEntryScreen {
    fn handle(&mut self, _: Micros, event: EventKind, cx: &mut Context) -> Next {
        let keystroke = self.keys.handle(event, cx);
        self.enter(keystroke, cx)
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        let keystroke = self.keys.point(gesture);
        self.enter(keystroke, cx)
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
        self.keys.draw(pen, top + 40.0, words.tr("Begin"), code.is_ok());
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
