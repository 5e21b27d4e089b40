//! The menu of extras.

pub mod credits;
pub mod music_room;
pub mod replays;
pub mod scores;

use hecatia_data::WorldSource;

use self::credits::Credits;
use self::music_room::MusicRoom;
use self::replays::Replays;
use self::scores::BestScores;
use crate::GameState;
use crate::screens::{Menu, Next, Page, Row, RunCommand};
use crate::words::Words;

#[derive(Debug)]
pub struct Extras;

impl Page for Extras {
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
            Row::button(words.tr("Music"), |_| Next::open(MusicRoom::default())),
            Row::submenu(Replays, words).with_help(words.tr("Every run is recorded.")),
            Row::submenu(BestScores, words),
            Row::button(words.tr("Credits…"), |_| Next::open(Menu::new(Credits))),
            Row::back(words),
        ]
    }
}
