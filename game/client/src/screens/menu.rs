//! Moving through a menu.

use hecatia_engine::input::Button;

use super::dialog::Next;
use super::{Dialog, Game, Item, Page, Screen};
use crate::controls::{Action, Context, Device};
use hecatia_sim::units::{Direction, Micros};

const REPEAT_DELAY: Micros = Micros::from_millis(400);
const REPEAT_PERIOD: Micros = Micros::from_millis(70);

#[derive(Debug)]
pub struct Menu {
    pub page: Page,
    pub cursor: usize,
    /// Presses before this were meant for whatever was there before.
    pub(super) deaf_until: Option<Micros>,
    pub(super) repeat: Repeat,
}

/// A direction that is being held, and when it next counts.
#[derive(Debug, Default)]
pub(super) struct Repeat(Option<(Button, Direction, Micros)>);

impl Repeat {
    pub fn begin(&mut self, button: Button, direction: Direction, game: &Game) {
        // A dancer rests on her arrows.
        self.0 =
            (!game.devices.is_mat(Device::of(button))).then(|| (button, direction, game.after(REPEAT_DELAY)));
    }

    pub fn due(&mut self, game: &Game) -> Option<Direction> {
        self.0.take_if(|(button, ..)| !game.down.contains(button));
        let (_, direction, due) = self.0.as_mut().filter(|it| it.2 <= game.session.now)?;
        *due = game.after(REPEAT_PERIOD);
        Some(*direction)
    }
}

impl Menu {
    pub fn new(page: Page) -> Self {
        Self { page, cursor: 0, deaf_until: None, repeat: Repeat::default() }
    }

    pub(super) fn deaf_until(self, time: Micros) -> Self {
        Self { deaf_until: Some(time), ..self }
    }

    pub fn item(&self, game: &Game) -> Item {
        self.page.items(game).nth(self.cursor).unwrap_or(Item::Back)
    }

    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        if game.is_askew(button, Context::Menu) {
            return Next::Stay;
        }
        self.repeat = Repeat::default();
        let is_pause = game.action(button, Context::Shared) == Some(Action::Pause);
        match game.action(button, Context::Menu) {
            _ if self.deaf_until.is_some_and(|until| game.session.now < until) => Next::Stay,
            Some(Action::Go(direction)) => {
                self.repeat.begin(button, direction, game);
                self.go(direction, game);
                Next::Stay
            }
            Some(Action::Confirm) => self.choose(self.item(game), game),
            Some(Action::Back) if self.page == Page::Title => {
                self.cursor = self.page.items(game).count() - 1;
                Next::Stay
            }
            Some(Action::Back) if self.page.must_be_answered() => Next::Stay,
            Some(Action::Back) => Next::Close,
            Some(Action::Restart)
                if self.page.items(game).any(|it| it == Item::Restart) && self.page == Page::Pause =>
            {
                self.choose(Item::Restart, game)
            }
            Some(action) => {
                game.toggle(action);
                Next::Stay
            }
            None if is_pause && self.page == Page::Title => self.choose(self.item(game), game),
            None if is_pause
                && game.screen == Screen::Room
                && !game
                    .dialogs
                    .iter()
                    .filter_map(Dialog::page)
                    .chain([self.page])
                    .any(Page::must_be_answered) =>
            {
                Next::CloseAll
            }
            None => Next::Stay,
        }
    }

    pub(super) fn repeat(&mut self, game: &mut Game) -> Next {
        if let Some(direction) = self.repeat.due(game) {
            let is_slider = self.item(game).is_a_slider();
            let is_long = matches!(self.page, Page::Bindings(_) | Page::Replays);
            if if direction.offset().x == 0 { is_long } else { is_slider } {
                self.go(direction, game);
            }
        }
        Next::Stay
    }

    fn go(&mut self, direction: Direction, game: &mut Game) {
        let (count, way) = (self.page.items(game).count(), direction.offset());
        let by = if self.page.is_a_row() { way.x + way.y } else { way.y };
        self.cursor = (self.cursor + count).saturating_add_signed(by as isize) % count;
        if by == 0 {
            self.adjust(self.item(game), way.x.into(), game);
        }
    }
}
