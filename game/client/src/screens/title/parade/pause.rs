//! The menu of a parade that is paused.

use crate::GameState;
use crate::input::Action;
use crate::profile::settings::SettingsPage;
use crate::screens::options::{OptionsMenu, setting_rows};
use crate::screens::{Next, Page, Row, ScreenInfo};
use crate::words::Words;

#[derive(Debug)]
pub struct ParadePauseMenu;

impl Page for ParadePauseMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Paused")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let again = Row::button(words.tr("Start again"), |cx| {
            super::restart(cx);
            Next::Close
        });
        let mut rows = vec![
            Row::close(words.tr("Resume"))
                .with_help(words.tr("The song goes back a few seconds, to lead you in.")),
            again.with_shortcut(Action::Restart),
            Row::button(words.tr("Choose a song"), |cx| {
                cx.run.parade = None;
                Next::Close
            }),
        ];
        rows.extend(setting_rows(SettingsPage::Scrolling, game));
        rows.push(Row::submenu(OptionsMenu, words));
        rows
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { trace_name: "parade-pause", ..ScreenInfo::DEFAULT }
    }
}
