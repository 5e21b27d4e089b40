//! The menu of extras.

pub mod credits;
pub mod music_room;
pub mod replay_menu;
pub mod replays;
pub mod scores;

use hecatia_data::WorldSource;

use self::credits::CreditsScreen;
use self::music_room::MusicRoomScreen;
use self::replays::ReplaysMenu;
use self::scores::BestScoresMenu;
use crate::GameState;
use crate::screens::home::talk::TalkMenu;
use crate::screens::home::{daily, history};
use crate::screens::title::new_run::BossRushMenu;
use crate::screens::{Menu, Next, Page, Row, RunCommand, home};
use crate::words::Words;

#[derive(Debug)]
pub struct ExtrasMenu;

impl Page for ExtrasMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Extras")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        vec![
            Row::button(words.tr("The Pilgrimage"), |_| Next::Run(RunCommand::Start(WorldSource::Route(0))))
                .with_help(
                    words.tr("Nine rooms and nine hallways in the ruins, laid out to bring in every foe."),
                ),
            Row::button(words.tr("Music"), |_| Next::open(MusicRoomScreen::default())),
            Row::button(words.tr("The nursery…"), crate::screens::home::nursery::open),
            daily::row(game),
            Row::button(words.tr("Past runs…"), history::open)
                .with_help(words.tr("How each ended, and its build. Watch one, race it, or play it again.")),
            Row::button(words.tr("Replays…"), ReplaysMenu::open).with_help(
                words.tr("Every run is recorded. Drop a friend's replay on the window to race her ghost."),
            ),
            Row::submenu(BestScoresMenu, words),
            Row::submenu(TalkMenu, words),
            Row::button(words.tr("Feats…"), home::feats::open),
            Row::button(words.tr("Bestiary…"), home::bestiary::open),
            Row::button(words.tr("Wardrobe…"), home::wardrobe::open),
            Row::submenu(BossRushMenu, words),
            Row::button(words.tr("Credits…"), |_| Next::open(Menu::new(CreditsScreen))),
            Row::back(words),
        ]
    }
}
