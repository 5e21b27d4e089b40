//! The options menu and its pages. The rows that are settings come from the table in `profile/settings/table.rs`.

mod adapter;
pub mod calibration;
pub mod controls;
mod setting_rows;

use self::adapter::AdapterMenu;
use self::calibration::CalibrationScreen;
use self::controls::ControlsMenu;
use super::beat::BeatCorrectionMenu;
use super::{Next, Page, Row, ScreenInfo};
use crate::GameState;
use crate::profile::settings::SettingsPage;
use crate::words::Words;

pub use setting_rows::setting_rows;

#[derive(Debug)]
pub struct OptionsMenu;

impl OptionsMenu {
    /// Lists the first rows of this menu, which the pause menu has too.
    pub fn common_rows(game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = setting_rows(SettingsPage::Options, game);
        rows.extend([
            Row::submenu(ControlsMenu, words)
                .with_help(words.tr("Buttons, co-op, diagonals, half steps and mats.")),
            Row::submenu(RhythmMenu, words).with_help(words.tr("Tempo, free mode and calibration.")),
            Row::submenu(SoundMenu, words)
                .with_help(words.tr("The volumes of the music, the effects and the metronome.")),
        ]);
        rows
    }
}

impl Page for OptionsMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Options")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = Self::common_rows(game);
        rows.extend([
            Row::submenu(DisplayMenu, words)
                .with_help(words.tr("Full screen, frame rate, shake and flashes.")),
            Row::submenu(AccessMenu, words).with_help(
                words.tr("Shapes, larger text, captions, a metronome to look at, and a gentler game."),
            ),
            Row::back(words),
        ]);
        rows
    }
}

#[derive(Debug)]
pub struct RhythmMenu;

impl Page for RhythmMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Rhythm")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = setting_rows(SettingsPage::Rhythm, game);
        let calibrate =
            Row::button(words.tr("Calibrate…"), |cx| Next::open(CalibrationScreen::new(&cx.state())))
                .with_help(words.tr("Tap along twice, to measure both lags."));
        // Calibration goes just above the two lags that it measures.
        rows.insert(2, calibrate);
        rows.push(Row::back(words));
        rows
    }
}

#[derive(Debug)]
pub struct SoundMenu;

impl Page for SoundMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Sound")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = setting_rows(SettingsPage::Sound, game);
        rows.extend(playlist_row(game));
        if game.profile.songs.playing.is_some() {
            rows.push(BeatCorrectionMenu::row(words));
        }
        rows.push(Row::back(words));
        rows
    }

    fn info(&self) -> ScreenInfo {
        // A volume is set by ear.
        ScreenInfo { muffles_music: false, ..ScreenInfo::DEFAULT }
    }
}

#[derive(Debug)]
pub struct DisplayMenu;

impl Page for DisplayMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Picture")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = setting_rows(SettingsPage::Picture, game);
        rows.extend([AdapterMenu::row(words), Row::back(words)]);
        rows
    }
}

#[derive(Debug)]
pub struct AccessMenu;

impl Page for AccessMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Access and assists")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = setting_rows(SettingsPage::Access, game);
        rows.push(Row::back(words));
        rows
    }
}

/// Makes the row that chooses between the soundtrack and the playlist, if the playlist has any songs.
pub fn playlist_row(game: &GameState) -> Option<Row> {
    let words = game.words();
    let preferences = &game.profile.songs.preferences;
    if preferences.playlist.is_empty() {
        return None;
    }
    let value = if preferences.plays_playlist { words.tr("Your playlist") } else { words.tr("Its own") };
    let row = Row::choice(words.tr("An expedition's music"), value, |_, cx| {
        cx.profile.songs.preferences.plays_playlist ^= true
    });
    Some(row.with_help(words.tr("Expeditions can be played to your playlist, which is made under Parade.")))
}
