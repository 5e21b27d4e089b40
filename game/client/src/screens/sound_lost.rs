//! Holds play while the sound device is gone. The game closes this when it is back.

use super::{Page, Row, ScreenInfo};
use crate::GameState;
use crate::words::Words;

#[derive(Debug)]
pub struct SoundLostMenu;

impl Page for SoundLostMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("The sound has gone")
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let words = game.words();
        Some(
            words
                .tr("Plug it in again, or choose another device,\nand you will be counted back in.")
                .to_owned(),
        )
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        vec![Row::close(words.tr("Play on in silence"))]
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { trace_name: "sound-lost", ..ScreenInfo::DEFAULT }
    }
}
