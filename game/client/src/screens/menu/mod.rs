//! The list widget that every menu is made of. A menu is a [`Page`] that lists [`Row`]s.

mod draw;
mod key_repeat;
mod mouse;
mod row;

use std::any::Any;
use std::fmt::Debug;

use hecatia_engine::input::Button;
use hecatia_sim::units::{Direction, Micros};

use super::{Context, Next, Screen, ScreenInfo};
use crate::GameState;
use crate::input::{Action, InputContext};
use crate::pointer::Gesture;
use crate::run::Run;
use crate::views::pen::Pen;
use crate::words::Words;

pub use draw::{LEFT, RIGHT, ROW_HEIGHT, RowList};
pub use key_repeat::KeyRepeat;
pub use row::{Row, RowValue};

/// A press this soon after a menu opens by itself was meant for the room.
const REACTION_TIME: Micros = Micros::from_millis(600);

/// The contents of one menu.
pub trait Page: Any + Debug + Send {
    fn heading<'a>(&self, words: &'a Words) -> &'a str;

    /// Lists the rows as they are now. It is called for each press and each frame, so rows never go stale.
    fn rows(&self, game: &GameState) -> Vec<Row>;

    /// Returns two lines to show above the rows, which are then its answers.
    fn question(&self, _game: &GameState) -> Option<String> {
        None
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::List
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo::DEFAULT
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        let game = pen.context.game;
        list.draw_panel(pen, self.heading(game.words()), self.question(game).as_deref(), self.layout());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuLayout {
    /// Rows from top to bottom, which scroll if there are many.
    List,
    /// A list that a held arrow runs through.
    LongList,
    /// A list that shows every row, even if it covers the HUD.
    TallList,
    /// Rows side by side, which the page draws itself.
    Across,
}

/// A page with a cursor: the screen that a menu is.
#[derive(Debug)]
pub struct Menu<P> {
    pub page: P,
    pub cursor: usize,
    /// The top row in view, while the mouse is in charge. Under keys the list follows the cursor.
    first: Option<usize>,
    ignores_input_until: Option<Micros>,
    repeat: KeyRepeat,
}

impl<P: Page> Menu<P> {
    pub fn new(page: P) -> Self {
        Self { page, cursor: 0, first: None, ignores_input_until: None, repeat: KeyRepeat::default() }
    }

    /// Makes a menu that the player did not ask for. It ignores presses until she has had time to see it.
    pub fn unexpected(page: P, run: &Run) -> Self {
        Self::new(page).ignoring_input_until(run.after(REACTION_TIME))
    }

    pub fn ignoring_input_until(self, time: Micros) -> Self {
        Self { ignores_input_until: Some(time), ..self }
    }

    pub fn with_cursor(self, cursor: usize) -> Self {
        Self { cursor, ..self }
    }

    fn ignores_input(&self, cx: &Context) -> bool {
        self.ignores_input_until.is_some_and(|until| cx.run.session.now < until)
    }

    fn choose(&self, rows: Vec<Row>, cx: &mut Context) -> Next {
        rows.into_iter().nth(self.cursor).map_or(Next::Close, |row| row.choose(cx))
    }

    /// Moves the cursor, or changes the value under it.
    fn go(&mut self, direction: Direction, rows: Vec<Row>, cx: &mut Context) -> Next {
        self.first = None;
        let offset = direction.offset();
        let by = if self.page.layout() == MenuLayout::Across { offset.x + offset.y } else { offset.y };
        self.cursor = (self.cursor + rows.len()).saturating_add_signed(by as isize) % rows.len();
        match rows.into_iter().nth(self.cursor) {
            Some(row) if by == 0 => row.adjust(offset.x.into(), cx),
            _ => Next::Stay,
        }
    }
}

impl<P: Page> Screen for Menu<P> {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        if cx.input.is_askew(button, InputContext::Menu) {
            return Next::Stay;
        }
        self.repeat = KeyRepeat::default();
        if self.ignores_input(cx) {
            return Next::Stay;
        }
        let rows = self.page.rows(&cx.state());
        let info = self.page.info();
        let is_pause = cx.input.action(button, InputContext::Shared) == Some(Action::Pause);
        match cx.input.action(button, InputContext::Menu) {
            Some(Action::Go(direction)) => {
                self.repeat.begin(button, direction, cx);
                self.go(direction, rows, cx)
            }
            Some(Action::Confirm) => self.choose(rows, cx),
            Some(Action::Back) if info.is_root => {
                self.cursor = rows.len() - 1;
                Next::Stay
            }
            Some(Action::Back) => Next::close_if(!info.must_be_answered),
            Some(action) => match rows.into_iter().find(|row| row.shortcut == Some(action)) {
                Some(row) => row.choose(cx),
                None => {
                    cx.run_shortcut(Some(action));
                    Next::Stay
                }
            },
            None if is_pause && info.is_root => self.choose(rows, cx),
            None if is_pause => Next::BackToPlay,
            None => Next::Stay,
        }
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        self.follow_mouse(gesture, cx)
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let Some(direction) = self.repeat.due(cx) else { return Next::Stay };
        let rows = self.page.rows(&cx.state());
        let repeats = match direction {
            Direction::Up | Direction::Down => self.page.layout() == MenuLayout::LongList,
            Direction::Left | Direction::Right => rows.get(self.cursor).is_some_and(|row| row.repeats),
        };
        if repeats { self.go(direction, rows, cx) } else { Next::Stay }
    }

    fn draw(&self, pen: &mut Pen) {
        let list = RowList { rows: self.page.rows(pen.context.game), cursor: self.cursor, first: self.first };
        self.page.draw(&list, pen);
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { shows_backdrop: true, ..self.page.info() }
    }
}
