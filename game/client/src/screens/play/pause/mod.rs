//! The pause menu.

pub mod quit;
pub mod rules;

use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::Aspect;

use super::inventory::{InventoryScreen, has_charms};
use super::map::MapScreen;
use crate::GameState;
use crate::input::Action;
use crate::screens::menu::{MenuLayout, RowValue};
use crate::screens::options::OptionsMenu;
use crate::screens::{Next, Page, Row, ScreenInfo};
use crate::words::{HasTitle, Words, phrase, trios};

#[derive(Debug)]
pub struct PauseMenu;

impl Page for PauseMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Paused")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = vec![
            Row::close(words.tr("Resume")).with_help(
                words.tr(
                    "Hell crosses lava, Earth water, Moon holes. A sister raises a fallen body beside her.",
                ),
            ),
            Row::button(words.tr("Pack"), |cx| Next::open(InventoryScreen::new(cx.run))).with_help(words.tr(
                "Use provisions, wear trinkets, read each body's sheet, and shop where there is a stall.",
            )),
        ];
        rows[0].value =
            game.run_code().map(|code| RowValue::Fixed(phrase!(words, "Code {code}", code).to_string()));
        if has_charms(game.run.session.party()) {
            let row = Row::button(words.tr("Charms"), |cx| Next::open(InventoryScreen::on_charms(cx.run)));
            rows.push(row.with_help(
                words.tr("Read what each does. At a camp or a shop, swap them among the bodies."),
            ));
        }
        if let Some(map) = MapScreen::new(game.run) {
            let row = Row::button(words.tr("Map"), |_| Next::open(map));
            rows.push(
                row.with_help(
                    words.tr("What has been seen or scouted, and the food that a route will cost."),
                ),
            );
        }
        rows.extend(rules::row(game));
        if game.run.session.journey.as_ref().is_some_and(|journey| journey.past_the_garden().is_some()) {
            let row = Row::button(words.tr("Skip the garden"), |cx| {
                cx.run_with_chime(MenuCommand::SkipGarden);
                Next::CloseAll
            });
            rows.push(row.with_help(words.tr("Straight down the hole, with no more lessons.")));
        }
        if quit::can_restart(game.run) {
            let row =
                Row::button(words.tr("Start again"), quit::ask_to_restart).with_shortcut(Action::Restart);
            rows.push(row.with_help(words.tr("Back to the beginning, with a new pack.")));
        }
        let aspect = game.run.session.party().aspect();
        if aspect != Aspect::Usual {
            let title = RowValue::Fixed(aspect.title(words).to_owned());
            rows.push(Row::plain(words.tr("Trio")).with_value(title).with_help(trios::rule(aspect, words)));
        }
        rows.extend(OptionsMenu::common_rows(game));
        rows.push(
            Row::submenu(OptionsMenu, words)
                .with_help(words.tr("The picture, access and assists, and all of the above.")),
        );
        rows.push(Row::button(words.tr("Quit"), quit::ask_to_quit));
        rows
    }

    /// The list is tall so that Quit is never out of sight.
    fn layout(&self) -> MenuLayout {
        MenuLayout::TallList
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { trace_name: "pause", is_a_pause: true, ..ScreenInfo::DEFAULT }
    }
}
