//! The nursery, where fairies are set to work on unlocks.

mod draw;
#[cfg(test)]
mod tests;
mod text;

use hecatia_engine::input::Button;
use hecatia_sim::content::{Content, Unlock, Unlocked};
use hecatia_sim::units::Micros;

use super::grid::Grid;
use crate::GameState;
use crate::outbox::MenuSound;
use crate::pointer::Gesture;
use crate::screens::{Context, Next, Screen};
use crate::views::pen::Pen;

pub use text::{describe_kit, purpose_of};

const COLUMNS: usize = 14;
const ROWS: usize = 3;

/// The kinds of unlock, in the order that they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum UnlockKind {
    Charms,
    Duet,
    Outfit,
    Kit,
    Encounters,
    Pieces,
}

#[derive(Debug)]
pub struct NurseryScreen {
    /// Its cells are those of [`listed`].
    grid: Grid,
    /// The cell that was bought last, and when.
    bought: Option<(usize, Micros)>,
}

pub fn open(cx: &mut Context) -> Next {
    Next::open(NurseryScreen::new(&cx.state()))
}

impl NurseryScreen {
    /// Begins on the first thing that she can afford, or else the first that is closed.
    pub fn new(game: &GameState) -> Self {
        let listed = listed(&game.assets.data.content);
        let profile = game.profile;
        let rank =
            |&index: &usize| (profile.has_unlock(&listed[index].name), !profile.can_afford(listed[index]));
        let mut grid = Grid::new(listed.len(), COLUMNS, ROWS);
        grid.cell = (0..listed.len()).min_by_key(rank).unwrap_or(0);
        Self { grid, bought: None }
    }
}

impl Screen for NurseryScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        self.grid.press(button, cx, |cell, cx| self.bought = buy(cell, cx).or(self.bought))
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        self.grid.point(gesture, cx, |cell, cx| self.bought = buy(cell, cx).or(self.bought))
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        self.grid.update(cx)
    }

    fn draw(&self, pen: &mut Pen) {
        draw::screen(self, pen);
    }
}

fn buy(cell: usize, cx: &mut Context) -> Option<(usize, Micros)> {
    let is_bought = listed(&cx.assets.data.content).get(cell).is_some_and(|it| cx.profile.buy(it));
    cx.outbox.chime(if is_bought { MenuSound::GambleWon } else { MenuSound::Refused });
    is_bought.then_some((cell, cx.run.session.now))
}

fn listed(content: &Content) -> Vec<&Unlock> {
    let mut unlocks = Vec::from_iter(&content.unlocks.unlocks);
    unlocks.sort_by_key(|unlock| kind_of(unlock, content));
    unlocks
}

fn kind_of(unlock: &Unlock, content: &Content) -> UnlockKind {
    let is_duet = |name: &String| content.charm_named(name).is_ok_and(|id| content.charm(id).is_duet());
    match &unlock.opens {
        Unlocked::Charms(names) if names.iter().all(is_duet) => UnlockKind::Duet,
        Unlocked::Charms(_) => UnlockKind::Charms,
        Unlocked::Encounters(_) => UnlockKind::Encounters,
        Unlocked::Kit(_) => UnlockKind::Kit,
        Unlocked::Pieces(_) => UnlockKind::Pieces,
        Unlocked::Outfit => UnlockKind::Outfit,
    }
}
