//! The nursery, where fairies are set to work on unlocks.

mod draw;
#[cfg(test)]
mod tests;
mod text;

use hecatia_engine::input::Button;
use hecatia_sim::content::{Content, Unlock, Unlocked};
use hecatia_sim::units::Micros;

use crate::GameState;
use crate::input::{Action, InputContext};
use crate::outbox::MenuSound;
use crate::pointer::{Gesture, Target};
use crate::screens::{Context, Next, Screen};
use crate::views::pen::Pen;

pub use draw::icon_of;
pub use text::describe_kit;

const COLUMNS: usize = 12;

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
    /// An index into [`listed`].
    cursor: usize,
    /// When the one under the cursor was bought, if it just was.
    bought_at: Option<Micros>,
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
        Self { cursor: (0..listed.len()).min_by_key(rank).unwrap_or(0), bought_at: None }
    }

    fn select(&mut self, index: usize) {
        if std::mem::replace(&mut self.cursor, index) != index {
            self.bought_at = None;
        }
    }

    fn buy(&mut self, cx: &mut Context) {
        let is_bought = listed(&cx.assets.data.content).get(self.cursor).is_some_and(|it| cx.profile.buy(it));
        if is_bought {
            self.bought_at = Some(cx.run.session.now);
        }
        cx.outbox.chime(if is_bought { MenuSound::GambleWon } else { MenuSound::Refused });
    }
}

impl Screen for NurseryScreen {
    fn press(&mut self, button: Button, cx: &mut Context) -> Next {
        match cx.input.action(button, InputContext::Menu) {
            _ if cx.input.is_askew(button, InputContext::Menu) => {}
            Some(Action::Go(direction)) => {
                let count = cx.assets.data.content.unlocks.unlocks.len().max(1) as i32;
                let by = direction.offset();
                let cells = (count as usize).next_multiple_of(COLUMNS) as i32;
                let index = (self.cursor as i32 + by.x).rem_euclid(count) + by.y * COLUMNS as i32;
                self.select(index.rem_euclid(cells).min(count - 1) as usize);
            }
            Some(Action::Confirm) => self.buy(cx),
            Some(Action::Back) => return Next::Close,
            action => cx.run_shortcut(action),
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cx: &mut Context) -> Next {
        match gesture {
            Gesture::Back => return Next::Close,
            Gesture::Hover(Target::Item(index)) => self.select(index),
            Gesture::Click(Target::Item(index)) => {
                self.select(index);
                self.buy(cx);
            }
            Gesture::Scroll(_, lines) => {
                let last = cx.assets.data.content.unlocks.unlocks.len().saturating_sub(1);
                self.select(self.cursor.saturating_add_signed(lines as isize * COLUMNS as isize).min(last));
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, pen: &mut Pen) {
        draw::screen(self, pen);
    }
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
