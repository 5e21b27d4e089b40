//! The title screen.

pub mod extras;
pub mod new_run;
pub mod parade;
pub mod practice;
pub mod saves;
pub mod songs;

use std::fmt::Display;

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::vec2;

use self::extras::ExtrasMenu;
use self::new_run::{NewCampaignMenu, NewExpeditionMenu};
use self::practice::PracticeMenu;
use self::saves::ContinueMenu;
use self::songs::SongBrowser;
use super::home::garden;
use super::menu::{MenuLayout, RowList};
use super::options::OptionsMenu;
use super::play::pause::quit;
use super::{Menu, Next, Page, Row, ScreenInfo};
use crate::GameState;
use crate::input::Action;
use crate::views::palette;
use crate::views::pen::{Pen, SMALL};
use crate::views::space::SCREEN;
use crate::words::{Words, phrase};

#[derive(Debug)]
pub struct TitleMenu;

impl TitleMenu {
    /// The cursor starts past the garden, so that two presses begin or continue a run.
    pub fn menu() -> Menu<Self> {
        Menu::new(Self).with_cursor(1)
    }
}

impl Page for TitleMenu {
    fn heading<'a>(&self, _: &'a Words) -> &'a str {
        ""
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = vec![Row::button(words.tr("Garden"), garden::open)];
        if game.profile.saves.has_saves() {
            rows.push(link(Menu::new(ContinueMenu).with_cursor(game.profile.saves.latest), words));
        }
        rows.extend([
            link(Menu::new(NewCampaignMenu), words),
            link(Menu::new(NewExpeditionMenu), words).with_shortcut(Action::Restart),
            Row::button(PracticeMenu.heading(words), PracticeMenu::open),
            link(Menu::new(ExtrasMenu), words),
            Row::button(words.tr("Parade"), |cx| Next::open(SongBrowser::new(cx.profile, cx.assets))),
            link(Menu::new(OptionsMenu), words),
            Row::button(words.tr("Quit"), quit::close_game),
        ]);
        rows
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::Across
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { trace_name: "title", is_root: true, ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        // Over any row but the first two, the key would cover the name of the game.
        list.draw_across(pen, 190.0, list.cursor <= 1);
        if list.cursor != 0 {
            garden::draw_invitation(pen);
        }
        // With a save the cursor starts on Continue, which puts a new run a press further off.
        let GameState { profile, input, .. } = *pen.context.game;
        let key = input.devices.label_of(input.last_device, Action::Restart);
        if let Some(key) = key.filter(|_| profile.saves.has_saves()) {
            let hint = phrase!(pen.words(), "{key}: a new expedition", key);
            draw_tag(pen, hint, Align::Right, palette::STONE);
        }
    }
}

/// Draws a few small words in a box over the menu, at the left or the right edge.
pub fn draw_tag(pen: &mut Pen, text: impl Display, side: Align, color: Color) {
    let size = vec2(pen.width(&text) * SMALL + 8.0, 11.0);
    let corner = vec2(if side == Align::Left { 3.0 } else { SCREEN.x - 3.0 - size.x }, 163.0);
    pen.cut_box(corner, size, color, palette::NIGHT);
    pen.small(text, corner + vec2(4.0, 3.0), color, Align::Left);
}

/// Makes a row that opens `menu`. The title's labels have no ellipsis.
fn link(menu: Menu<impl Page>, words: &Words) -> Row {
    Row::button(menu.page.heading(words), |_| Next::open(menu))
}
