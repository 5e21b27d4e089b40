//! Enters the browser's search where there is no keyboard.

use hecatia_engine::draw::Align;
use hecatia_engine::input::EventKind;
use hecatia_engine::vec2;
use hecatia_sim::units::Micros;

use super::LONGEST_QUERY;
use crate::outbox::MenuSound;
use crate::pointer::Gesture;
use crate::screens::key_grid::{KeyGrid, Keystroke};
use crate::screens::panel::{TEXT_WIDTH, open_panel};
use crate::screens::{Context, Next, Screen};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};

#[derive(Debug)]
pub struct SearchScreen {
    query: String,
    keys: KeyGrid,
}

impl SearchScreen {
    pub fn new(query: &str) -> Self {
        Self { query: query.to_owned(), keys: KeyGrid::new("abcdefghijklmnopqrstuvwxyz-' 0123456789") }
    }

    fn enter(&mut self, keystroke: Option<Keystroke>, cx: &mut Context) -> Next {
        match keystroke {
            Some(Keystroke::Symbol(symbol)) if self.query.chars().count() < LONGEST_QUERY => {
                self.query.extend(symbol.to_lowercase())
            }
            Some(Keystroke::Erase) => _ = self.query.pop(),
            Some(Keystroke::Done) => {
                cx.profile.parade.wanted_search = Some(self.query.clone());
                return Next::Close;
            }
            _ => return Next::close_if(keystroke == Some(Keystroke::Back)),
        }
        cx.outbox.chime(MenuSound::Cursor);
        Next::Stay
    }
}

impl Screen for SearchScreen {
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
        let top = open_panel(pen, words.tr("Search"), 128.0);
        pen.fit(
            format_args!("{}_", self.query),
            vec2(MIDDLE, top + 4.0),
            TEXT_WIDTH,
            palette::MARBLE,
            Align::Centre,
        );
        self.keys.draw(pen, top + 20.0, words.tr("Search"), true);
    }
}
