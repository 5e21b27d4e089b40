//! The dancer's menu: one arrow a choice, while the world is held.

use hecatia_engine::input::Button;

use super::dialog::Next;
use super::{Game, InventoryScreen, Page};
use crate::controls::{Action, Context};
use hecatia_sim::units::{Body, Direction};

#[derive(Clone, Copy, Debug, Default)]
pub enum Quick {
    #[default]
    Deeds,
    Bodies,
    Meals,
}

impl Quick {
    /// Whose arrow it is. Down is nobody's alone.
    pub fn body_at(direction: Direction) -> Option<Body> {
        [Some(Body::Earth), None, Some(Body::Hell), Some(Body::Moon)][direction as usize]
    }

    pub(super) fn press(&mut self, button: Button, game: &mut Game) -> Next {
        let is_pause = game.action(button, Context::Shared) == Some(Action::Pause);
        let direction = match game.action(button, Context::Menu) {
            Some(Action::Go(direction)) => direction,
            action => {
                return Next::close_if(is_pause || matches!(action, Some(Action::Back | Action::Confirm)));
            }
        };
        match (*self, direction) {
            (Self::Bodies, _) => {
                game.steering.select(Self::body_at(direction));
                return Next::Close;
            }
            (Self::Meals, Direction::Down) => return Next::Replace(InventoryScreen::dialog(game)),
            (Self::Meals, _) => Self::body_at(direction).into_iter().for_each(|body| game.feed(body)),
            (_, Direction::Right) => return Next::Replace(Page::Pause.into()),
            (_, Direction::Left) => *self = Self::Bodies,
            (_, Direction::Up) => return game.bomb_prompt().map_or(Next::Stay, Next::Replace),
            (_, Direction::Down) => *self = Self::Meals,
        }
        Next::Stay
    }
}
