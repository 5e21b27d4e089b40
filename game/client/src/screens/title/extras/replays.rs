//! The list of replays.

use std::path::{Path, PathBuf};

use super::replay_menu::ReplayMenu;
use crate::GameState;
use crate::screens::menu::MenuLayout;
use crate::screens::{Context, Menu, Next, Page, Row};
use crate::words::Words;

#[derive(Debug)]
pub struct ReplaysMenu;

impl ReplaysMenu {
    pub fn open(cx: &mut Context) -> Next {
        cx.profile.saves.find_replays();
        Next::open(Menu::new(Self))
    }
}

impl Page for ReplaysMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Replays")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let row = |path: &PathBuf| {
            let path = path.clone();
            Row::button(label(&path, words), move |cx| ReplayMenu::open(&path, cx))
        };
        game.profile.saves.replays.iter().map(row).chain([Row::back(words)]).collect()
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::LongList
    }
}

/// Gives the kind and time of a replay that the game named, and the file's name for any other.
fn label(path: &Path, words: &Words) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    match name.splitn(6, '-').collect::<Vec<_>>()[..] {
        [year, month, day, time, kind @ ("campaign" | "expedition" | "pilgrimage"), ..]
            if let Some((hour, minute)) = time.get(..2).zip(time.get(2..4)) =>
        {
            let kind = match kind {
                "campaign" => words.tr("Campaign"),
                "expedition" => words.tr("Expedition"),
                _ => words.tr("The Pilgrimage"),
            };
            format!("{kind}  ·  {year:.4}-{month:.2}-{day:.2}  {hour}:{minute} UTC")
        }
        _ => format!("{name:.38}"),
    }
}
