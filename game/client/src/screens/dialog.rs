//! The stack of dialogs.

use hecatia_engine::input::{Button, EventKind};

use super::{
    BombPrompt, Browser, Calibration, Game, InventoryScreen, Learning, Map, Menu, MusicRoom, Page, Quick,
    Rebinding, Screen, Seating, SeedEntry, Talk, Tester,
};
use crate::controls::{Action, Context, Device};
use hecatia_sim::units::Micros;

#[derive(Debug)]
pub enum Dialog {
    Menu(Menu),
    Quick(Quick),
    Bomb(BombPrompt),
    Rummage(InventoryScreen),
    Map(Map),
    MusicRoom(MusicRoom),
    Browser(Browser),
    Talk(Talk),
    Seed(SeedEntry),
    Rebinding(Rebinding),
    Seating(Seating),
    Learning(Learning),
    Calibration(Calibration),
    Tester(Tester),
}

/// What becomes of a dialog.
pub(super) enum Next {
    Stay,
    Close,
    Open(Dialog),
    Replace(Dialog),
    CloseAll,
    /// It stays, and the game then does this, which may open other dialogs over it or close them all.
    Then(Box<dyn FnOnce(&mut Game)>),
}

impl Next {
    pub fn then(deed: impl FnOnce(&mut Game) + 'static) -> Self {
        Self::Then(Box::new(deed))
    }

    pub fn close_if(is_done: bool) -> Self {
        if is_done { Self::Close } else { Self::Stay }
    }
}

impl From<Page> for Dialog {
    fn from(page: Page) -> Self {
        Self::Menu(Menu::new(page))
    }
}

impl From<Quick> for Dialog {
    fn from(quick: Quick) -> Self {
        Self::Quick(quick)
    }
}

impl Dialog {
    pub fn page(&self) -> Option<Page> {
        if let Self::Menu(menu) = self { Some(menu.page) } else { None }
    }

    pub(super) fn handle(&mut self, time: Micros, event: EventKind, game: &mut Game) -> Next {
        match (self, event) {
            (Self::Menu(menu), EventKind::Pressed(button)) => menu.press(button, game),
            (Self::Quick(quick), EventKind::Pressed(button)) => quick.press(button, game),
            (Self::Bomb(prompt), EventKind::Pressed(button)) => prompt.press(button, game),
            (Self::Rummage(rummage), EventKind::Pressed(button)) => rummage.press(button, game),
            (Self::Map(map), EventKind::Pressed(button)) => map.press(button, game),
            (Self::Seed(entry), EventKind::Pressed(button)) => entry.press(button, game),
            (Self::Talk(talk), EventKind::Pressed(button)) => talk.press(button, game),
            (Self::MusicRoom(room), EventKind::Pressed(button)) => room.press(button, game),
            (Self::Browser(browser), EventKind::Pressed(button)) => browser.press(button, game),
            (Self::Rebinding(rebinding), EventKind::Pressed(button)) => rebinding.press(button, game),
            (Self::Seating(seating), EventKind::Pressed(button)) => seating.press(button, game),
            (Self::Calibration(calibration), EventKind::Pressed(button)) => {
                calibration.press(time, button, game)
            }
            (Self::Learning(learning), _) => learning.handle(time, event, game),
            (Self::Tester(tester), _) => tester.handle(time, event, game),
            _ => Next::Stay,
        }
    }

    pub(super) fn advance(&mut self, game: &mut Game) -> Next {
        match self {
            Self::Menu(menu) => menu.repeat(game),
            Self::Browser(browser) => browser.advance(game),
            Self::Rebinding(Rebinding { until, .. }) => Next::close_if(game.session.now >= *until),
            Self::Learning(learning) => learning.advance(game),
            _ => Next::Stay,
        }
    }
}

impl Game {
    pub fn open(&mut self, dialog: impl Into<Dialog>) {
        self.dialogs.push(dialog.into());
        self.settle();
    }

    /// Lets the top dialog act on the game, and then does with it what it asks.
    pub(super) fn on_top(&mut self, act: impl FnOnce(&mut Dialog, &mut Self) -> Next) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        match act(&mut dialog, self) {
            Next::Stay => self.dialogs.push(dialog),
            Next::Close => {}
            Next::Then(deed) => {
                self.dialogs.push(dialog);
                deed(self);
            }
            Next::Open(other) => self.dialogs.extend([dialog, other]),
            Next::Replace(other) => self.dialogs.push(other),
            Next::CloseAll => self.dialogs.truncate(usize::from(self.screen == Screen::Title)),
        }
        self.settle();
    }

    /// A stick or a d-pad that is pushed a little askew presses a second direction, and means only the first.
    pub(super) fn is_askew(&self, button: Button, context: Context) -> bool {
        let device = Device::of(button);
        let is_same_push = |&down: &Button| match [down, button].map(|it| self.action(it, context)) {
            _ if down == button || Device::of(down) != device => false,
            [Some(Action::Go(_)), Some(Action::Go(_))] => true,
            [Some(Action::Way(one, _)), Some(Action::Way(other, _))] => one == other,
            _ => false,
        };
        device != Device::Keyboard && !self.devices.is_mat(device) && self.down.iter().any(is_same_push)
    }

    /// Sees to it that play does not go on until the player says so.
    pub fn interrupt(&mut self) {
        if let Some(watching) = &mut self.watching {
            watching.is_paused = true;
        } else if self.screen == Screen::Room
            && !matches!(self.dialogs.first().and_then(Dialog::page), Some(Page::Pause | Page::Results(_)))
        {
            self.dialogs.retain(|dialog| !matches!(dialog, Dialog::Quick(_) | Dialog::Bomb(_)));
            self.dialogs.insert(0, Page::Pause.into());
        }
    }
}
