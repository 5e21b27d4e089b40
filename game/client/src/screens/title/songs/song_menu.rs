//! The menu of what can be done with one song.

use std::path::PathBuf;

use crate::GameState;
use crate::screens::beat::BeatCorrectionMenu;
use crate::screens::{Next, Page, Row, RunCommand};
use crate::words::Words;

#[derive(Debug)]
pub struct SongMenu {
    pub path: PathBuf,
}

impl Page for SongMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("More")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let songs = &game.profile.songs;
        let path = self.path.clone();
        let is_playable = !songs.failed.contains(&path);
        let is_listed = is_playable && songs.preferences.playlist.contains(&path);
        let listing = if is_listed {
            words.tr("Take it off your playlist")
        } else {
            words.tr("Add it to your playlist")
        };
        vec![
            Row::button(words.tr("Play an expedition to it"), |_| {
                Next::Run(RunCommand::StartWithListedSongs)
            })
            .with_help(words.tr(
                "Its size and skill are set under Expedition. The next songs in the list follow this one.",
            )),
            Row::button(listing, move |cx| {
                if is_playable {
                    cx.profile.songs.toggle_in_playlist(path);
                }
                Next::Close
            })
            .with_help(words.tr("Expeditions can be played to your playlist, which is made under Parade.")),
            BeatCorrectionMenu::row(words),
            Row::back(words),
        ]
    }
}
